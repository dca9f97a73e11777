import { ReconcileError } from '@crossplane-cortex/provider-runtime';
import {
  acceptedWrite,
  failedWrite,
  refusedWrite,
  type WriteResult,
} from '../../../target/write.ts';
import type { Contribution, Sequel } from './mailbox.ts';
import { describeRefusal, describeWait, type Reader } from './messages.ts';
import type { ChangeResult } from './write.ts';

/** What the member's resource is told. Its refused receivers go to it directly. */
export function toWriteResult(
  member: Contribution,
  result: ChangeResult,
  reader: () => Reader,
): WriteResult {
  const { operation } = member;
  switch (result.type) {
    case 'Written':
      return acceptedWrite(operation);
    case 'NeedsBase': {
      const message = "only a base may replace the tenant's hand-made Alertmanager config";
      return failedWrite(operation, new ReconcileError(message));
    }
    case 'Refused':
      return refusedWrite(
        operation,
        describeRefusal(result.fault, reader(), 'the Alertmanager config'),
      );
    case 'Blocked':
      return refusedWrite(operation, describeWait(result.fault, result.blockers, reader()));
    case 'ReceiversRefused':
      member.onReceiversRefused(
        new Map(
          [...result.faults].map(([name, fault]) => [name, describeRefusal(fault, reader(), 'it')]),
        ),
      );
      return result.isChanged ? acceptedWrite(operation) : { operation, effect: 'Unneeded' };
  }
}

export function sequelOf(result: ChangeResult): Sequel | undefined {
  if (result.type === 'Blocked') return 'Waits';
  const faults = result.type === 'ReceiversRefused' ? [...result.faults.values()] : [];
  if (result.type === 'Refused') faults.push(result.fault);
  return faults.some(({ type }) => type === 'Failed') ? 'Suspect' : undefined;
}
