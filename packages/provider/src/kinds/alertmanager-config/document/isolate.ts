import { type Assembly, changedReceivers, isSafeToKeep } from '@crossplane-cortex/formats';
import type { Fault } from './fault.ts';
import { applyChanges, type Change, isSamePart, partAfter, partIn } from './parts.ts';
import { halves } from './subsets.ts';
import type { Trials } from './trials.ts';

/** Written without these receivers. If they are all that was new, the part has not changed. */
export interface ReceiversRefused {
  readonly type: 'ReceiversRefused';
  readonly faults: ReadonlyMap<string, Fault>;
  readonly isChanged: boolean;
}

interface Caller {
  report(result: ReceiversRefused): void;
  isAwaited(): boolean;
}

/** The search can take two writes for each. A TeamMonitoring has far fewer. */
const MOST_CHANGED_RECEIVERS = 128;

/**
 * Looks for a part's fault among its changed receivers, by halving them. Each write on the way has
 * the new routes, and each receiver in its old or its new version. If Cortex does not take the part
 * even with its old receivers, this reports nothing and returns false. If another change waits, it
 * stops at the next fault, and the resource asks again for the receivers that are left.
 */
export async function writeAcceptedReceivers(
  trials: Trials,
  change: Change,
  fault: Fault,
  { report, isAwaited }: Caller,
): Promise<boolean> {
  const document = trials.accepted;
  const stored = partIn(document, change);
  const wanted = partAfter(change, stored);
  const keeping = (keptReceivers: readonly string[]): Assembly =>
    applyChanges(document, [{ scope: change.scope, part: wanted, keptReceivers }]);

  let kept = wanted ? changedReceivers(wanted, stored) : [];
  if (!wanted || kept.length === 0 || kept.length > MOST_CHANGED_RECEIVERS) return false;
  if (!isSafeToKeep(wanted, kept, stored)) return false;
  if (await trials.prove(keeping(kept))) return false;

  const faults = new Map<string, Fault>();
  const add = async (names: readonly string[], known?: Fault): Promise<void> => {
    if (faults.size > 0 && isAwaited()) return;
    const others = kept.filter((name) => !names.includes(name));
    const only = names.length === 1 ? names[0] : undefined;
    const next = keeping(others);
    const found = known ?? (await (only === undefined ? trials.attempt(next) : trials.prove(next)));
    if (!found) kept = others;
    else if (only !== undefined) faults.set(only, found);
    else for (const half of halves(names)) await add(half);
  };
  try {
    await add(kept, fault);
    return true;
  } finally {
    // Also after an outage on the way: the part is in Cortex now, and its resource must know that.
    const isChanged = !isSamePart(stored, partIn(keeping(kept), change));
    report({ type: 'ReceiversRefused', faults, isChanged });
  }
}
