import { setImmediate } from 'node:timers/promises';

let lastTurn: Promise<void> = Promise.resolve();

/**
 * Lets timers and I/O run before the next costly step. Callers go one to each turn of the event loop,
 * since Node would run all that wait for the same turn in a row.
 */
export function nextTurn(): Promise<void> {
  lastTurn = lastTurn.then(() => setImmediate());
  return lastTurn;
}
