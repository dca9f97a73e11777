import type { Operation } from '../ownership/situation.ts';
import { auditWrite } from './audit.ts';
import type { TargetObservation } from './kind.ts';
import type { TargetContext } from './resource.ts';
import { acceptedWrite, failedWrite, type WriteResult } from './write.ts';

interface Write {
  readonly operation: Operation;
  readonly seen: TargetObservation;
  /** The call to Cortex. */
  readonly send: () => Promise<void>;
}

/** Makes one write of a target, and audits it. Never rejects. */
export async function sendWrite(
  context: TargetContext,
  { operation, seen, send }: Write,
): Promise<WriteResult> {
  let result: WriteResult;
  try {
    await send();
    result = acceptedWrite(operation);
  } catch (error) {
    result = failedWrite(operation, error);
  }
  auditWrite(context, result, seen);
  return result;
}
