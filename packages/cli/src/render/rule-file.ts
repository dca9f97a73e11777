import { ruleGroupOf } from '@crossplane-cortex/api';
import { canonicalRuleGroup, type RuleGroup } from '@crossplane-cortex/formats';
import { parseDesired } from '../diff/desired.ts';
import type { Resource } from '../input/resources.ts';

/**
 * The RuleGroups among valid resources, spelt as the provider sends them. That spelling has a
 * group's labels on its rules, so older tools read it too.
 */
export function ruleFileOf(resources: readonly Resource[]): { groups: RuleGroup[] } {
  const specs = resources
    .flatMap((resource) => parseDesired(resource) ?? [])
    .filter((desired) => desired.kind === 'group')
    .map(({ spec }) => spec);
  const uses = new Map<string, number>();
  for (const { groupName } of specs.map(({ forProvider }) => forProvider)) {
    uses.set(groupName, (uses.get(groupName) ?? 0) + 1);
  }
  // Cortex tells groups apart by tenant and ruler namespace too. A rule file has only their names.
  const taken = new Set(uses.keys());
  const nameOf = (namespace: string, name: string): string => {
    if (uses.get(name) === 1) return name;
    let free = `${namespace}/${name}`;
    for (let number = 2; taken.has(free); number++) free = `${namespace}/${name}/${number}`;
    taken.add(free);
    return free;
  };
  return {
    groups: specs.map((spec) => ({
      ...canonicalRuleGroup(ruleGroupOf(spec)),
      name: nameOf(spec.forProvider.namespace, spec.forProvider.groupName),
    })),
  };
}
