import { NO_SUBSCRIBER } from '@crossplane-cortex/provider-runtime';
import { expect, test } from '@jest/globals';
import { Feed } from '../src/session/feed.ts';
import { FeedWatch } from '../src/session/feed-watch.ts';
import { readTarget } from '../src/target/read.ts';

/** A target that has been read as `old`, and then written as `new`. */
async function written() {
  const cortex = { stored: 'old', reads: 0 };
  const feed = new Feed<string>(async () => {
    const value = cortex.stored;
    return () => ({ value });
  });
  const read = (mode) =>
    readTarget(mode, {
      kind: 'RuleGroup',
      watch: new FeedWatch(feed, 'group', NO_SUBSCRIBER),
      read: async () => {
        cortex.reads++;
        return cortex.stored;
      },
      isUpToDate: (stored) => stored === 'new',
      showsWrite: (stored) => stored === 'new',
    });
  await read('fresh');
  Object.assign(cortex, { stored: 'new', reads: 0 });
  return { cortex, feed, read };
}

test('a write that no poll has shown yet is read back', async () => {
  const { cortex, read } = await written();
  expect(await read('afterWrite')).toMatchObject({ stored: 'new', upToDate: true });
  expect(cortex.reads).toBe(1);
});

test('a poll that shows a write stands for its read-back, but never for the read before one', async () => {
  const { cortex, feed, read } = await written();
  await feed.poll();
  expect(await read('afterWrite')).toMatchObject({ stored: 'new', upToDate: true });
  expect(cortex.reads).toBe(0);
  cortex.stored = 'foreign';
  expect(await read('fresh')).toMatchObject({ stored: 'foreign', upToDate: false });
});
