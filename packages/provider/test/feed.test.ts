import { expect, jest, test } from '@jest/globals';
import { Feed } from '../src/session/feed.ts';
import { FeedWatch } from '../src/session/feed-watch.ts';
import { AwaitingPoll, readTarget } from '../src/target/read.ts';
import { cortexError, countingSubscriber } from './support.ts';

/** A poll takes its answer when it starts, and ends when `cortex.delay` does. */
function feedOver(values: Record<string, string>) {
  const cortex = { values, polls: 0, error: undefined, delay: undefined };
  const feed = new Feed(async () => {
    const { values: answer, error } = { ...cortex, values: { ...cortex.values } };
    cortex.polls++;
    await cortex.delay;
    return (key) => (error ? { error } : { value: answer[key] });
  });
  const watch = (key: string) => {
    const subscriber = countingSubscriber();
    return { subscriber, watch: new FeedWatch(feed, key, subscriber, (value) => value) };
  };
  const round = async (error = undefined) => {
    cortex.error = error;
    await feed.tick();
    feed.endRound(feed.hasDueFault);
  };
  return { cortex, feed, watch, round };
}

test('one poll serves every watch, and wakes only those whose key has changed', async () => {
  const { cortex, feed, watch } = feedOver({ a: '1', b: '1' });
  const [a, b] = [watch('a'), watch('b')];
  await Promise.all([a.watch.polled(), b.watch.polled()]);
  cortex.values.a = '2';
  await feed.tick();
  expect([cortex.polls, a.subscriber.wakes, b.subscriber.wakes]).toEqual([2, 1, 0]);
});

test('nothing is polled, or remembered, once nobody watches', async () => {
  const { cortex, feed, watch } = feedOver({ a: '1' });
  const a = watch('a');
  await a.watch.polled();
  a.subscriber.release();
  await feed.tick();
  expect([cortex.polls, feed.peek('a')]).toEqual([1, undefined]);
});

test('a slow poll does not hide a later read, but the next poll counts', async () => {
  const { cortex, feed, watch } = feedOver({ a: 'old' });
  const a = watch('a');
  let answer: () => void;
  cortex.delay = new Promise((resolve) => {
    answer = resolve;
  });
  const slowPoll = feed.poll();
  await a.watch.read(async () => 'written');
  answer();
  await slowPoll;
  expect([feed.peek('a'), a.subscriber.wakes]).toEqual([{ value: 'written' }, 0]);
  await feed.poll();
  expect([feed.peek('a'), a.subscriber.wakes]).toEqual([{ value: 'old' }, 1]);
});

test('what is invalidated counts as absent until the next poll, and wakes only others', async () => {
  const { feed, watch } = feedOver({ a: '1' });
  const [writer, other] = [watch('a'), watch('a')];
  await Promise.all([writer.watch.polled(), other.watch.polled()]);
  writer.watch.invalidate();
  expect([feed.peek('a'), writer.subscriber.wakes, other.subscriber.wakes]).toEqual([
    { value: undefined },
    0,
    1,
  ]);
  await feed.poll();
  expect([feed.peek('a'), writer.subscriber.wakes]).toEqual([{ value: '1' }, 1]);
});

test.each([
  ['atRest', 'wanted', 0],
  ['atRest', 'drifted', 1],
  ['fresh', 'wanted', 1],
])('in mode %s, a poll that shows %s leads to %d single reads', async (mode, polled, expected) => {
  const { watch } = feedOver({ a: polled }).watch('a');
  let reads = 0;
  const read = async () => {
    reads++;
    return 'wanted';
  };
  const { upToDate } = await readTarget(mode, {
    kind: 'Kind',
    watch,
    read,
    isUpToDate: (value) => value === 'wanted',
  });
  expect([upToDate, reads]).toEqual([true, expected]);
});

test('a resource at rest leaves a failed poll for the next poll to mend', async () => {
  const { cortex, watch, round } = feedOver({});
  cortex.error = cortexError('ServerError');
  const first = watch('a');
  await expect(readTarget('atRest', first)).rejects.toBeInstanceOf(AwaitingPoll);
  await round(cortex.error);
  await round(cortex.error);
  expect(first.subscriber.wakes).toBe(1);
  // It subscribes after the poll, as most do after a restart.
  await expect(readTarget('atRest', watch('b'))).rejects.toMatchObject({
    options: { retry: 'onChange' },
    cause: cortex.error,
  });
});

test('settings that are wrong from the first poll are reported at once', async () => {
  const { cortex, watch } = feedOver({});
  cortex.error = cortexError('Unauthorized');
  expect(await watch('a').watch.polled()).toEqual({ error: cortex.error });
});

test.each(['ServerError', 'Unauthorized', 'WrongUrl'])(
  'one poll that ends in %s wakes nobody, however often',
  async (kind) => {
    const { watch, round } = feedOver({ a: '1' });
    const a = watch('a');
    await a.watch.polled();
    for (const error of [cortexError(kind), undefined, cortexError(kind), undefined])
      await round(error);
    expect(a.subscriber.wakes).toBe(0);
  },
);

test.each([
  ['ServerError', 5000, 3],
  ['ServerError', 60_000, 2],
  ['Unauthorized', 5000, 2],
])('polls that end in %s every %i ms are reported after %i', async (kind, pollMs, polls) => {
  const clock = jest.spyOn(Date, 'now');
  const { watch, round } = feedOver({ a: '1' });
  const a = watch('a');
  await a.watch.polled();
  let failed = 0;
  for (; a.subscriber.wakes === 0 && failed < 10; failed++) {
    clock.mockReturnValue(failed * pollMs);
    await round(cortexError(kind));
  }
  clock.mockRestore();
  expect(failed).toBe(polls);
});

test('an outage keeps its first error until it ends, or becomes a fault of another kind', async () => {
  const { feed, watch, round } = feedOver({ a: '1' });
  await watch('a').watch.polled();
  const errors = [
    cortexError('ServerError', { status: 502 }),
    cortexError('Unreachable', { failure: 'Timeout' }),
    cortexError('RateLimited'),
  ];
  for (const error of errors) await round(error);
  expect(feed.peek('a')).toEqual({ error: errors[0] });
  await round(cortexError('Unauthorized'));
  expect(feed.peek('a').error.kind).toBe('Unauthorized');
  await round();
  expect(feed.peek('a')).toEqual({ value: '1' });
});

test("a failed single read is its reader's alone", async () => {
  const { feed, watch } = feedOver({ a: '1' });
  const [reader, other] = [watch('a'), watch('a')];
  await other.watch.polled();
  const error = cortexError('ServerError');
  expect(await reader.watch.read(() => Promise.reject(error))).toEqual({ error });
  expect([feed.peek('a'), other.subscriber.wakes]).toEqual([{ value: '1' }, 0]);
});
