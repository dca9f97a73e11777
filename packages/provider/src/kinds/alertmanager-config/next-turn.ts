import { setImmediate } from 'node:timers/promises';
import type { Steps } from '@crossplane-cortex/formats';

const SLICE_MS = 10;

let lastTurn: Promise<void> = Promise.resolve();

/**
 * Lets timers and I/O run before the next costly step. Callers go one to each turn of the event loop,
 * since Node would run all that wait for the same turn in a row.
 */
export function nextTurn(): Promise<void> {
  lastTurn = lastTurn.then(() => setImmediate());
  return lastTurn;
}

/** Runs the steps, with a turn for other work after each slice of time. */
export async function inSlices<Result>(steps: Steps<Result>): Promise<Result> {
  for (let sliceEndsAt = performance.now() + SLICE_MS; ; ) {
    const step = steps.next();
    if (performance.now() > sliceEndsAt) {
      await nextTurn();
      sliceEndsAt = performance.now() + SLICE_MS;
    }
    if (step.done) return step.value;
  }
}
