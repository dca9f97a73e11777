import { expect, jest, test } from '@jest/globals';
import { Session } from '../src/session/session.ts';

const KEEPS_SUBSCRIPTIONS = { wake: () => {}, retain: () => {} };
const absent = () => ({ value: undefined });

test('rounds do not pile up behind a poll that hangs, and the other API is still polled', async () => {
  jest.useFakeTimers();
  const session = new Session(
    { endpoint: 'http://127.0.0.1:1', tenantId: 'team' },
    { pollMs: 1000, logger: { error: () => {} }, fence: () => {} },
  );
  let release: (result: typeof absent) => void;
  const answer = new Promise((resolve) => {
    release = resolve;
  });
  const hanging = session.feed('ruler', () => answer);
  const working = session.feed('alertmanager', async () => absent);
  for (const feed of [hanging, working]) feed.subscribe('key', KEEPS_SUBSCRIPTIONS, () => {});
  const [hangingTicks, workingTicks] = [hanging, working].map((feed) => jest.spyOn(feed, 'tick'));
  const endedRounds = jest.spyOn(working, 'endRound');
  try {
    await jest.advanceTimersByTimeAsync(20_000);
    expect(workingTicks.mock.calls.length).toBeGreaterThan(10);
    expect(hangingTicks).toHaveBeenCalledTimes(1);
    expect(endedRounds).not.toHaveBeenCalled();

    release(absent);
    await jest.advanceTimersByTimeAsync(0);
    expect(endedRounds).toHaveBeenCalledTimes(1);
    await jest.advanceTimersByTimeAsync(2000);
    expect(hangingTicks.mock.calls.length).toBeGreaterThan(1);
  } finally {
    session.close();
    jest.useRealTimers();
  }
});
