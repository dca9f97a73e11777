import { CortexError } from '@crossplane-cortex/cortex-client';
import { ReconcileError, timestampOf } from '@crossplane-cortex/provider-runtime';
import type { Operation } from '../ownership/situation.ts';
import { isUncertain, requestFailure } from '../session/failure.ts';

export type WriteResult = { readonly operation: Operation } & (
  | { readonly effect: 'Changed'; readonly at: string }
  /** Cortex turned out to hold the change already. */
  | { readonly effect: 'Unneeded' }
  /** `Rejected` certainly changed nothing. `Uncertain` may have, as after a timeout. */
  | { readonly effect: 'Rejected' | 'Uncertain'; readonly error: unknown }
);

export function acceptedWrite(operation: Operation): WriteResult {
  return { operation, effect: 'Changed', at: timestampOf(new Date()) };
}

/** A ReconcileError must mean that nothing was sent, or that Cortex refused it. */
export function failedWrite(operation: Operation, error: unknown): WriteResult {
  if (error instanceof CortexError) {
    const effect = isUncertain(error) ? 'Uncertain' : 'Rejected';
    return { operation, effect, error: requestFailure(error) };
  }
  return { operation, effect: error instanceof ReconcileError ? 'Rejected' : 'Uncertain', error };
}

/** Whether Cortex said no to the content, so that sending the same again soon is of no use. */
export function wasRefused(result: WriteResult): boolean {
  return (
    result.effect === 'Rejected' &&
    result.error instanceof ReconcileError &&
    result.error.options.retry === 'slowly'
  );
}
