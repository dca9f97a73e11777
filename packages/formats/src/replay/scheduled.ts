import { parseDuration } from '../duration.ts';
import type { Rule, RuleGroup } from '../rules/group.ts';

/** A rule, with what its group says of its evaluations. */
export interface ScheduledRule {
  readonly group: RuleGroup;
  readonly index: number;
  readonly rule: Rule;
  readonly intervalMs: number;
  readonly queryOffsetMs: number;
}

export function scheduledRules(
  groups: readonly RuleGroup[],
  defaultIntervalMs: number,
): ScheduledRule[] {
  return groups.flatMap((group) =>
    group.rules.map((rule, index) => ({
      group,
      index,
      rule,
      intervalMs: durationMs(group.interval) || defaultIntervalMs,
      queryOffsetMs: durationMs(group.query_offset),
    })),
  );
}

export function durationMs(text: string | undefined): number {
  return parseDuration(text ?? '0') ?? 0;
}
