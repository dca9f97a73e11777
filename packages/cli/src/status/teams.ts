import type { RuleGroupHealth } from '@crossplane-cortex/cortex-client';
import {
  groupBy,
  type Labels,
  type Rule,
  type RuleGroup,
  scopeKey,
} from '@crossplane-cortex/formats';
import type { InputPart } from '../alerting/parts.ts';
import type { TenantInput } from '../alerting/tenants.ts';
import type { Rendering } from '../xr/pipeline.ts';

/** A group that should be running. A rule file may name no namespace. */
export interface WantedGroup {
  readonly namespace?: string;
  readonly group: RuleGroup;
}

/** The inputs that share a screen, and what tells their part of a tenant from the rest. */
export interface Team {
  readonly name: string;
  readonly xrs: readonly Rendering[];
  readonly groups: readonly WantedGroup[];
  readonly parts: readonly InputPart[];
  /** The ruler namespaces of its XRs. */
  readonly namespaces: ReadonlySet<string>;
  /** An alert that has all the labels of one of these is the team's, wherever it comes from. */
  readonly scopes: readonly Labels[];
  /** No input narrows it. */
  readonly isWholeTenant: boolean;
}

/** One for the XRs of each team label, and one named after the tenant for all other inputs. */
export function teamsOf({ tenantId = '', xrs, groups, parts }: TenantInput): Team[] {
  const teamLabelsOf = ({ runs }: Rendering): Labels => runs[0]?.plan?.teamLabels ?? {};
  const keyOf = (xr: Rendering | undefined): string => (xr ? scopeKey(teamLabelsOf(xr)) : '');
  const xrsByTeam = groupBy(xrs, keyOf);
  const groupsByTeam = groupBy(groups, ({ madeBy }) => keyOf(madeBy?.rendering));
  const partsByTeam = groupBy(parts, ({ rendering }) => keyOf(rendering));
  const keys = new Set([...xrsByTeam.keys(), ...groupsByTeam.keys(), ...partsByTeam.keys()]);

  return (keys.size > 0 ? [...keys] : ['']).map((key) => {
    const ownXrs = xrsByTeam.get(key) ?? [];
    const ownGroups = groupsByTeam.get(key) ?? [];
    const ownParts = partsByTeam.get(key) ?? [];
    const plans = ownXrs.flatMap(({ runs }) => runs.flatMap(({ plan }) => plan ?? []));
    const scopes = [
      ...plans.map(({ identityLabels }) => identityLabels),
      ...ownParts.flatMap(({ scope }) => (scope ? [scope] : [])),
    ];
    return {
      name: Object.values(plans[0]?.teamLabels ?? {})[0] ?? tenantId,
      xrs: ownXrs,
      // Cortex cannot hold a group without rules.
      groups: ownGroups.filter(({ group }) => group.rules.length > 0),
      parts: ownParts,
      namespaces: new Set(plans.map(({ rulerNamespace }) => rulerNamespace)),
      scopes: [...new Map(scopes.map((scope) => [scopeKey(scope), scope])).values()],
      isWholeTenant: scopes.length === 0 && ownGroups.length === 0,
    };
  });
}

export function ruleName({ alert, record }: Rule): string {
  return alert || record || '';
}

export function isLoadedAs({ namespace, group }: WantedGroup, loaded: RuleGroupHealth): boolean {
  if (group.name !== loaded.name) return false;
  if (namespace !== undefined) return namespace === loaded.namespace;
  // The name alone may be that of another team's group.
  return group.rules.some((rule) => loaded.rules.some(({ name }) => name === ruleName(rule)));
}

export function ownGroups(team: Team, loaded: readonly RuleGroupHealth[]): RuleGroupHealth[] {
  const wanted = groupBy(team.groups, ({ group }) => group.name);
  return loaded.filter(
    (each) =>
      team.isWholeTenant ||
      team.namespaces.has(each.namespace) ||
      wanted.get(each.name)?.some((group) => isLoadedAs(group, each)),
  );
}

export function rulesOf({ rules }: RuleGroupHealth): Rule[] {
  return rules.map(({ name, type, query = '', labels }) => ({
    ...(type === 'alerting' ? { alert: name } : { record: name }),
    expr: query,
    labels: labels ?? {},
  }));
}

/** The rules that run for a team, and those of its inputs that the ruler does not have. */
export function ownRules(team: Team, loaded: readonly RuleGroupHealth[]): Rule[] {
  const running = ownGroups(team, loaded);
  const absent = team.groups.flatMap((wanted) =>
    unloadedRules(
      wanted,
      running.filter((each) => isLoadedAs(wanted, each)),
    ).map((rule) => ({ ...rule, labels: { ...wanted.group.labels, ...rule.labels } })),
  );
  return [...running.flatMap(rulesOf), ...absent];
}

/** Goes by names, since the ruler reprints queries. Several rules may have the same name. */
export function unloadedRules({ group }: WantedGroup, loaded: readonly RuleGroupHealth[]): Rule[] {
  const left = groupBy(
    loaded.flatMap(({ rules }) => rules),
    ({ name }) => name,
  );
  return group.rules.filter((rule) => !left.get(ruleName(rule))?.pop());
}
