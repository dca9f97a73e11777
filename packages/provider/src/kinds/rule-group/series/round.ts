import type { SeriesResult } from './result.ts';
import type { RoundScope } from './schedule.ts';

/** What decides a group's place in a round. */
export interface Candidate {
  /** Its Kubernetes namespace, which stands for a team. */
  readonly namespace: string;
  readonly result?: SeriesResult;
  /** Whether it waits for the next round, and not only for the next full one. */
  readonly isDue: boolean;
  /** Whether it was edited, or asked for, since its last round. */
  readonly isEdited: boolean;
}

/**
 * The groups of a round, in the order in which the budget goes to them: first those just edited,
 * and then the teams that have the least amiss. So one team's many faults do not hide another's few.
 */
export function roundOf<Group extends Candidate>(
  groups: readonly Group[],
  scope: RoundScope,
): Group[] {
  const amiss = new Map<string, number>();
  for (const { namespace, result } of groups) {
    const own = result ? result.missing.length + result.postponed.length : 0;
    amiss.set(namespace, (amiss.get(namespace) ?? 0) + own);
  }
  const burdenOf = ({ namespace }: Group): number => amiss.get(namespace) ?? 0;
  return groups
    .filter(({ isDue, isEdited }) => isEdited || scope === 'All' || (scope === 'Due' && isDue))
    .sort(
      (left, right) =>
        Number(right.isEdited) - Number(left.isEdited) || burdenOf(left) - burdenOf(right),
    );
}
