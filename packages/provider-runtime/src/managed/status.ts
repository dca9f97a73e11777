import { isDeepStrictEqual } from 'node:util';
import type { Condition, StoredCondition } from './resource.ts';

const MAX_MESSAGE_LENGTH = 4096;

/** Lays `changes` over `stored`. A condition that says the same keeps its time; undefined removes. */
export function mergeConditions(
  stored: readonly StoredCondition[],
  changes: ReadonlyMap<string, Condition | undefined>,
  observedGeneration: number | undefined,
  now: string,
): StoredCondition[] {
  const merged = new Map(stored.map((condition) => [condition.type, condition]));
  for (const [type, change] of changes) {
    if (!change) {
      merged.delete(type);
      continue;
    }
    const old = merged.get(type);
    const next = {
      ...change,
      // Through UTF-8, as in the API server, since a cut can leave half a surrogate pair.
      message:
        change.message && Buffer.from(change.message.slice(0, MAX_MESSAGE_LENGTH)).toString(),
      observedGeneration,
    };
    if (!old || !isSameJson(old, { ...next, lastTransitionTime: old.lastTransitionTime })) {
      merged.set(type, { ...next, lastTransitionTime: now });
    }
  }
  return [...merged.values()];
}

/** Compares as the API server would store them, so that undefined equals absent. */
export function isSameJson(left: object, right: object): boolean {
  const stored = (value: object): unknown => JSON.parse(JSON.stringify(value));
  return isDeepStrictEqual(stored(left), stored(right));
}
