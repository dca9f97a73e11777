import { setImmediate as yieldToEventLoop } from 'node:timers/promises';

const LONGEST_TURN_MS = 10;

/** Works through a long list without blocking the event loop. */
export async function forEachYielding<Item>(
  items: Iterable<Item>,
  work: (item: Item) => void,
): Promise<void> {
  let turnEndsAt = performance.now() + LONGEST_TURN_MS;
  for (const item of items) {
    if (performance.now() > turnEndsAt) {
      await yieldToEventLoop();
      turnEndsAt = performance.now() + LONGEST_TURN_MS;
    }
    work(item);
  }
}
