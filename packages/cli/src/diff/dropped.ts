import { tenantConfigKind } from '@crossplane-cortex/api';
import {
  canonicalRuleGroup,
  type Labels,
  literalTemplate,
  type RuleGroup,
  type StoredDocument,
  scopeKey,
  slug,
} from '@crossplane-cortex/formats';
import {
  identityOf,
  parseSetting,
  rulerNamespace,
} from '@crossplane-cortex/function-team-monitoring';
import type { Rendering } from '../xr/pipeline.ts';
import { toYaml } from '../yaml.ts';
import type { Comparison, Subject, XrSubject } from './subjects.ts';

/** One for each place that the XR writes to. `all` are the subjects among the inputs. */
export function xrSubjectsOf({ xr, runs }: Rendering, all: readonly Subject[]): XrSubject[] {
  const keepers = all.filter(({ resource }) => (resource.composedBy ?? xr) === xr);
  const groups = keepers.flatMap((each) => (each.kind === 'group' ? each.spec.forProvider : []));
  const configs = keepers.flatMap((each) => (each.kind === 'config' ? each.spec.forProvider : []));
  const subjects = new Map<string, XrSubject>();
  for (const { request, children } of runs) {
    const setting = parseSetting(request, []);
    const tenant = children?.find(({ resource }) => resource.kind === tenantConfigKind.kind);
    if (!setting || !tenant) continue;
    const namespace = rulerNamespace(setting.xr, setting.team);
    const own = groups.filter((each) => each.namespace === namespace);
    subjects.set(tenant.key, {
      kind: 'xr',
      resource: xr,
      spec: { forProvider: { tenantConfigRef: { name: tenant.resource.metadata.name } } },
      rulerNamespace: namespace,
      team: { [setting.team.label]: setting.team.value },
      identity: identityOf(setting),
      keptGroups: new Set(own.map(({ groupName }) => groupName)),
      keptScopes: new Set(configs.map(({ scope }) => scopeKey(scope))),
    });
  }
  return [...subjects.values()];
}

/** `list` is absent if Cortex could not give it. */
export function droppedGroups(
  subject: XrSubject,
  list: ReadonlyMap<string, readonly RuleGroup[]> | undefined,
): Comparison[] {
  const { rulerNamespace: namespace, keptGroups } = subject;
  if (!list) {
    const notes = ["Cortex cannot list the tenant's rules, so removed groups are not shown"];
    return [{ subject, target: `rules/${namespace}`, notes }];
  }
  return (list.get(namespace) ?? [])
    .filter(({ name }) => !keptGroups.has(name))
    .map((group) => {
      const target = `rules/${namespace}/${group.name}`;
      return isMadeBy(subject, group)
        ? { subject, target, before: toYaml(canonicalRuleGroup(group)), notes: [] }
        : { subject, target, notes: [`${target} lacks its labels, so is another's and stays`] };
    });
}

/** The provider deletes only what it owns, and the forced labels show what that is. */
function isMadeBy({ team, identity }: XrSubject, { rules }: RuleGroup): boolean {
  const carries = (labels: Labels | undefined, forced: Labels): boolean =>
    Object.entries(forced).every(([name, value]) =>
      [value, literalTemplate(value)].includes(labels?.[name] ?? ''),
    );
  return rules.some(({ alert, labels }) => carries(labels, alert ? identity : team));
}

/** Shown by scope alone, since nothing tells which of their values came from Secrets. */
export function droppedFragments(
  subject: XrSubject,
  document: StoredDocument | undefined,
): Comparison[] {
  if (document?.kind !== 'ours') return [];
  const { resource, team, identity, keptScopes } = subject;
  // A team's scope names no XR, but the name of the child that owns it does.
  const ownName = new RegExp(`/${slug(`${resource.metadata.name}-routing`, 54)}-[0-9a-f]{8}$`);
  return document.parts.flatMap(({ scope, owner }) => {
    const key = scopeKey(scope);
    const isOwn = key === scopeKey(identity) || (key === scopeKey(team) && ownName.test(owner));
    if (!isOwn || keptScopes.has(key)) return [];
    return { subject, target: `alertmanager/{${key}}`, before: toYaml({ scope }), notes: [] };
  });
}
