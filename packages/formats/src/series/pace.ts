import { setImmediate as yieldToEventLoop } from 'node:timers/promises';

const LONGEST_TURN_MS = 10;

/** Goes through a long list without holding the event loop. */
export async function* paced<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let turnEndsAt = performance.now() + LONGEST_TURN_MS;
  for (const item of items) {
    if (performance.now() > turnEndsAt) {
      await yieldToEventLoop();
      turnEndsAt = performance.now() + LONGEST_TURN_MS;
    }
    yield item;
  }
}
