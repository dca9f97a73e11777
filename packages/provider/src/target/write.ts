import { CortexError } from '@crossplane-cortex/cortex-client';
import { ReconcileError, timestampOf } from '@crossplane-cortex/provider-runtime';
import type { Operation } from '../ownership/situation.ts';
import { isRefusal, requestFailure } from '../session/failure.ts';

export type WriteResult = { readonly operation: Operation } & (
  | { readonly effect: 'Changed'; readonly at: string }
  /** Cortex turned out to hold the change already. */
  | { readonly effect: 'Unneeded' }
  /** `Rejected` certainly changed nothing. `Uncertain` may have, as after a timeout. */
  | {
      readonly effect: 'Rejected' | 'Uncertain';
      readonly error: unknown;
      /** Cortex understood and said no, so sending the same again soon is of no use. */
      readonly isRefused?: boolean;
    }
);

export function acceptedWrite(operation: Operation): WriteResult {
  return { operation, effect: 'Changed', at: timestampOf(new Date()) };
}

/** A ReconcileError must mean that nothing was sent, or that Cortex refused it. */
export function failedWrite(operation: Operation, error: unknown): WriteResult {
  if (error instanceof CortexError) {
    const effect = error.mayHaveWritten ? 'Uncertain' : 'Rejected';
    return { operation, effect, error: requestFailure(error), isRefused: isRefusal(error) };
  }
  return { operation, effect: error instanceof ReconcileError ? 'Rejected' : 'Uncertain', error };
}

/** How long to remember a refusal: just short of the slow retry, which must find it forgotten. */
export const REFUSAL_MEMORY_MS = 55_000;

/** For a refusal whose reason the caller has had to reword. */
export function refusedWrite(operation: Operation, message: string): WriteResult {
  const error = new ReconcileError(message, { retry: 'slowly' });
  return { operation, effect: 'Rejected', error, isRefused: true };
}

export function wasRefused(result: WriteResult): boolean {
  return result.effect === 'Rejected' && result.isRefused === true;
}
