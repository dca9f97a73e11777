import { CortexError } from '@crossplane-cortex/cortex-client';
import type { Assembly } from '@crossplane-cortex/formats';
import { applyChanges } from './parts.ts';
import type { DocumentPlan, Member } from './plan.ts';

export type ChangeResult =
  | { readonly type: 'Written' }
  /** `document` is what Cortex held, and took, without this change. */
  | { readonly type: 'Refused'; readonly error: CortexError; readonly document: Assembly }
  | { readonly type: 'NeedsBase' };

interface Writer<Planned> {
  /** Replaces the tenant's document. Throws CortexError where Cortex refuses it. */
  send(assembly: Assembly): Promise<void>;
  /** Called once for each change, as soon as its fate is known. */
  report(change: Planned, result: ChangeResult): void;
}

/**
 * Writes as many of the plan's changes as Cortex will take. Cortex refuses a document whole, without
 * saying whose part is at fault, so a refused write is halved until each refusal has one cause.
 * Any other failure is thrown, and the changes that were not reported by then have no result.
 */
export async function writePlan<Planned extends Member>(
  plan: DocumentPlan<Planned>,
  writer: Writer<Planned>,
): Promise<void> {
  let accepted = plan.start;
  const write = async (changes: readonly Planned[]): Promise<void> => {
    const assembly = applyChanges(accepted, changes);
    const reportAll = (result: ChangeResult): void => {
      for (const change of changes) writer.report(change, result);
    };
    if (plan.needsBase && assembly.parts.every(({ scope }) => scope)) {
      return reportAll({ type: 'NeedsBase' });
    }
    const error = await writer.send(assembly).catch(onlyRefusal);
    if (!error) {
      accepted = assembly;
      return reportAll({ type: 'Written' });
    }
    if (changes.length === 1) return reportAll({ type: 'Refused', error, document: accepted });
    const half = Math.ceil(changes.length / 2);
    await write(changes.slice(0, half));
    await write(changes.slice(half));
  };
  if (plan.changes.length > 0) await write(plan.changes);
}

/** A read-only store refuses too, but for no part's fault, so halving would not help. */
function onlyRefusal(error: unknown): CortexError {
  if (error instanceof CortexError && error.kind === 'Refused') return error;
  throw error;
}
