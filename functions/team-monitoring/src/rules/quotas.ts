import type { Policy } from '@crossplane-cortex/api';
import type { PlannedGroup } from './planned.ts';

const QUOTAS = [
  { measure: 'groups', field: 'maxRuleGroups', unit: 'rule groups' },
  { measure: 'rules', field: 'maxRules', unit: 'rules' },
] as const;

/** What some groups take of the policy's quotas. */
export interface Usage {
  readonly groups: number;
  readonly rules: number;
}

export interface PassedQuota {
  readonly measure: keyof Usage;
  readonly unit: string;
  readonly count: number;
  readonly limit: number;
}

export function usageOf(
  groups: readonly Pick<PlannedGroup, 'group' | 'isExemptFromQuotas'>[],
): Usage {
  const counted = groups.filter(({ isExemptFromQuotas }) => !isExemptFromQuotas);
  const rules = counted.reduce((sum, { group }) => sum + group.rules.length, 0);
  return { groups: counted.length, rules };
}

export function passedQuotas(policy: Policy, usage: Usage): PassedQuota[] {
  return QUOTAS.flatMap(({ measure, field, unit }) => {
    const [count, limit = count] = [usage[measure], policy[field]];
    return count > limit ? { measure, unit, count, limit } : [];
  });
}
