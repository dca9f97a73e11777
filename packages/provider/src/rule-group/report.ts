import type { RuleGroupSpec } from '@crossplane-cortex/api';
import { conditionOf, type Pass } from '@crossplane-cortex/provider-runtime';
import type { RuleGroupObservation } from '../caches.ts';
import type { View } from '../connection/polled.ts';
import type { GroupHealth, GroupSummary } from '../connection/tenant-reads.ts';
import { judgeHealth, RULES_HEALTHY } from './health.ts';
import type { Contest } from './reverts.ts';

export type RuleGroupPass = Pass<RuleGroupSpec, RuleGroupObservation>;

const DROPPED_OFFSET =
  'spec.forProvider.queryOffset: Cortex did not store query_offset, which needs 1.18 or later. ' +
  'Remove the field, or upgrade Cortex and set the annotation crossplane.io/reconcile-requested-at';

export const CONTESTED_MESSAGE =
  'something else keeps changing this group in Cortex, so repairs are slowed; ' +
  'stop the other writer, such as another cluster or cortextool';

export function reportStored(
  pass: RuleGroupPass,
  configHash: string,
  isOffsetDropped: boolean,
): void {
  if (isOffsetDropped) {
    if (!pass.atProvider.droppedFields) pass.recordEvent('Warning', 'FieldDropped', DROPPED_OFFSET);
    pass.setCondition({
      type: 'Degraded',
      status: 'True',
      reason: 'FieldDropped',
      message: DROPPED_OFFSET,
    });
  } else {
    pass.removeCondition('Degraded');
  }
  pass.report({ configHash, droppedFields: isOffsetDropped ? ['queryOffset'] : undefined });
}

export function reportHealth(
  pass: RuleGroupPass,
  stored: GroupSummary | undefined,
  view: View<GroupHealth>,
): void {
  if (!stored) {
    pass.report({ status: undefined });
    pass.removeCondition(RULES_HEALTHY);
    return;
  }
  const reading = view.peek();
  // Until the first poll answers, as after a restart, the last report stands.
  if (!reading && pass.atProvider.status) return;
  const previous = conditionOf(pass.resource, RULES_HEALTHY);
  const { status, condition } = judgeHealth(stored, reading ?? { value: undefined }, previous);
  pass.report({ status });
  pass.setCondition(condition);
}

export function reportContest(pass: RuleGroupPass, contest: Contest | undefined): void {
  const type = 'Contested';
  if (!contest) {
    pass.removeCondition(type);
    return;
  }
  pass.setCondition({
    type,
    status: 'True',
    reason: 'RepeatedlyReverted',
    message: CONTESTED_MESSAGE,
  });
  const timer = setTimeout(pass.subscriber.wake, contest.endsInMs);
  pass.subscriber.retain(() => clearTimeout(timer));
}
