import { CortexError } from '@crossplane-cortex/cortex-client';
import {
  type Assembly,
  changedReceivers,
  isSafeToKeep,
  type Part,
  scopeKey,
} from '@crossplane-cortex/formats';
import { applyChanges, isSamePart, partAfter } from './parts.ts';
import type { DocumentPlan, Member } from './plan.ts';

export type ChangeResult =
  | { readonly type: 'Written' }
  /** `document` is what Cortex held, and took, without this change. */
  | { readonly type: 'Refused'; readonly error: CortexError; readonly document: Assembly }
  | { readonly type: 'NeedsBase' }
  /** Written without these receivers. If they are all that was new, the part has not changed. */
  | {
      readonly type: 'ReceiversRefused';
      readonly refusals: ReadonlyMap<string, CortexError>;
      readonly isChanged: boolean;
      readonly document: Assembly;
    };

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
    const [only] = changes;
    if (!only || changes.length > 1) {
      for (const half of halves(changes)) await write(half);
      return;
    }
    // What someone else wrote works, and must not be replaced by a part that lacks a receiver.
    const stored = partIn(accepted, only);
    const replacesAnother = stored
      ? stored.owner !== only.part?.owner
      : plan.needsBase && !only.scope;
    const rest =
      only.isolatesReceivers && !replacesAnother
        ? await writeAcceptedReceivers(accepted, only, error, writer)
        : undefined;
    if (rest) accepted = rest;
    else reportAll({ type: 'Refused', error, document: accepted });
  };
  if (plan.changes.length > 0) await write(plan.changes);
}

/**
 * Looks for the fault among the changed receivers of a refused part, by halving again. Each write on
 * the way has the new routes, and each receiver in its old or its new version. Returns what Cortex
 * then holds. If it refuses the part even with its old receivers, this reports nothing.
 */
async function writeAcceptedReceivers<Planned extends Member>(
  document: Assembly,
  change: Planned,
  refusal: CortexError,
  writer: Writer<Planned>,
): Promise<Assembly | undefined> {
  const stored = partIn(document, change);
  const wanted = partAfter(change, stored);
  const keeping = (keptReceivers: readonly string[]): Assembly =>
    applyChanges(document, [{ scope: change.scope, part: wanted, keptReceivers }]);
  const tryKeeping = async (names: readonly string[]): Promise<CortexError | undefined> =>
    (await writer.send(keeping(names)).catch(onlyRefusal)) ?? undefined;

  let kept = wanted ? changedReceivers(wanted, stored) : [];
  if (!wanted || kept.length === 0 || !isSafeToKeep(wanted, kept, stored)) return undefined;
  if (await tryKeeping(kept)) return undefined;

  const refusals = new Map<string, CortexError>();
  const add = async (names: readonly string[], known?: CortexError): Promise<void> => {
    const others = kept.filter((name) => !names.includes(name));
    const error = known ?? (await tryKeeping(others));
    const [only] = names;
    if (!error) kept = others;
    else if (only !== undefined && names.length === 1) refusals.set(only, error);
    else for (const half of halves(names)) await add(half);
  };
  try {
    await add(kept, refusal);
    return keeping(kept);
  } finally {
    // Also after an outage on the way: the part is in Cortex now, and its resource must know that.
    const isChanged = !isSamePart(stored, partIn(keeping(kept), change));
    writer.report(change, { type: 'ReceiversRefused', refusals, isChanged, document });
  }
}

function partIn({ parts }: Assembly, { scope }: Member): Part | undefined {
  return parts.find((part) => scopeKey(part.scope) === scopeKey(scope));
}

function halves<Item>(items: readonly Item[]): Item[][] {
  const half = Math.ceil(items.length / 2);
  return [items.slice(0, half), items.slice(half)];
}

/** A read-only store refuses too, but for no part's fault, so halving would not help. */
function onlyRefusal(error: unknown): CortexError {
  if (error instanceof CortexError && error.kind === 'Refused') return error;
  throw error;
}
