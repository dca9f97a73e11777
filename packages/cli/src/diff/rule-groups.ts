import { ruleGroupOf } from '@crossplane-cortex/api';
import { type CortexClient, CortexError, type RuleGroup } from '@crossplane-cortex/cortex-client';
import { canonicalRuleGroup } from '@crossplane-cortex/formats';
import { mayBeOneBadGroup } from '@crossplane-cortex/settings';
import { toYaml } from '../yaml.ts';
import type { Comparison, DesiredGroup, DesiredXr } from './desired.ts';
import { droppedGroups } from './dropped.ts';

export async function compareGroups(
  items: readonly DesiredGroup[],
  xrs: readonly DesiredXr[],
  client: CortexClient,
): Promise<Comparison[]> {
  const needsList = items.length > 1 || xrs.length > 0;
  const list = needsList ? await tryToList(client) : undefined;
  const comparisons: Comparison[] = [];
  for (const desired of items) {
    const { namespace, groupName } = desired.spec.forProvider;
    const stored = list
      ? list.get(namespace)?.find(({ name }) => name === groupName)
      : await client.getRuleGroup(namespace, groupName);
    comparisons.push({
      desired,
      path: `rules/${namespace}/${groupName}`,
      before: stored && toYaml(canonicalRuleGroup(stored)),
      after: toYaml(canonicalRuleGroup(ruleGroupOf(desired.spec))),
      notes: [],
    });
  }
  return [...comparisons, ...xrs.flatMap((xr) => droppedGroups(xr, list))];
}

/** Undefined if the list fails in a way that leaves the groups readable one by one. */
async function tryToList(client: CortexClient): Promise<Map<string, RuleGroup[]> | undefined> {
  try {
    return await client.listRuleGroups();
  } catch (error) {
    if (error instanceof CortexError && mayBeOneBadGroup(error)) return undefined;
    throw error;
  }
}
