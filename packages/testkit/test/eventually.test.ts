import { expect, test } from '@jest/globals';
import { eventually } from '../src/index.ts';

test('returns the first result that does not throw', async () => {
  let attempts = 0;
  const result = await eventually(async () => {
    expect(++attempts).toBe(3);
    return 'done';
  });
  expect([result, attempts]).toEqual(['done', 3]);
});

test('rethrows the last error once time is up', async () => {
  let last: Error | undefined;
  const failure = await eventually(
    () => {
      last = new Error('not yet');
      throw last;
    },
    { timeoutMs: 50 },
  ).catch((error) => error);
  expect(failure).toBe(last);
});
