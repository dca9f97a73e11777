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
import type { Comparison, Desired, DesiredXr } from './desired.ts';

/** One for each place that the XR writes to. `all` are the items among the inputs. */
export function desiredByXr({ xr, runs }: Rendering, all: readonly Desired[]): DesiredXr[] {
  const keepers = all.filter(({ resource }) => (resource.composedBy ?? xr) === xr);
  const groups = keepers.flatMap((each) => (each.kind === 'group' ? each.spec.forProvider : []));
  const configs = keepers.flatMap((each) => (each.kind === 'config' ? each.spec.forProvider : []));
  const items = new Map<string, DesiredXr>();
  for (const { request, children } of runs) {
    const setting = parseSetting(request, []);
    const tenant = children?.find(({ resource }) => resource.kind === tenantConfigKind.kind);
    if (!setting || !tenant) continue;
    const namespace = rulerNamespace(setting.xr, setting.team);
    const own = groups.filter((each) => each.namespace === namespace);
    items.set(tenant.key, {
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
  return [...items.values()];
}

/** `list` is absent if Cortex could not give it. */
export function droppedGroups(
  desired: DesiredXr,
  list: ReadonlyMap<string, readonly RuleGroup[]> | undefined,
): Comparison[] {
  const { rulerNamespace: namespace, keptGroups } = desired;
  if (!list) {
    const notes = ["Cortex cannot list the tenant's rules, so removed groups are not shown"];
    return [{ desired, path: `rules/${namespace}`, notes }];
  }
  return (list.get(namespace) ?? [])
    .filter(({ name }) => !keptGroups.has(name))
    .map((group) => {
      const path = `rules/${namespace}/${group.name}`;
      return isMadeBy(desired, group)
        ? { desired, path, before: toYaml(canonicalRuleGroup(group)), notes: [] }
        : { desired, path, notes: [`${path} lacks its labels, so is another's and stays`] };
    });
}

/** The provider deletes only what it owns, and the forced labels show what that is. */
function isMadeBy({ team, identity }: DesiredXr, { rules }: RuleGroup): boolean {
  const carries = (labels: Labels | undefined, forced: Labels): boolean =>
    Object.entries(forced).every(([name, value]) =>
      [value, literalTemplate(value)].includes(labels?.[name] ?? ''),
    );
  return rules.some(({ alert, labels }) => carries(labels, alert ? identity : team));
}

/** Shown by scope alone, since nothing tells which of their values came from Secrets. */
export function droppedFragments(
  desired: DesiredXr,
  document: StoredDocument | undefined,
): Comparison[] {
  if (document?.kind !== 'ours') return [];
  const { resource, team, identity, keptScopes } = desired;
  // A team's scope names no XR, but the name of the child that owns it does.
  const ownName = new RegExp(`/${slug(`${resource.metadata.name}-routing`, 54)}-[0-9a-f]{8}$`);
  return document.parts.flatMap(({ scope, owner }) => {
    const key = scopeKey(scope);
    const isOwn = key === scopeKey(identity) || (key === scopeKey(team) && ownName.test(owner));
    if (!isOwn || keptScopes.has(key)) return [];
    return { desired, path: `alertmanager/{${key}}`, before: toYaml({ scope }), notes: [] };
  });
}
