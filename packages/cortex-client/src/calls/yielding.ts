import { setImmediate as yieldToEventLoop } from 'node:timers/promises';

const LONGEST_TURN_MS = 10;

/** Works through a long list without blocking the event loop. */
export async function forEachYielding<Item>(
  items: Iterable<Item>,
  work: (item: Item) => unknown,
): Promise<void> {
  let turnEndsAt = performance.now() + LONGEST_TURN_MS;
  for (const item of items) {
    if (performance.now() > turnEndsAt) {
      await yieldToEventLoop();
      turnEndsAt = performance.now() + LONGEST_TURN_MS;
    }
    await work(item);
  }
}

/** Runs one step of reading an answer. If that was long, other work gets a turn before the next. */
export async function thenYield<Result>(step: () => Result): Promise<Result> {
  const turnEndsAt = performance.now() + LONGEST_TURN_MS;
  const result = step();
  if (performance.now() > turnEndsAt) await yieldToEventLoop();
  return result;
}
