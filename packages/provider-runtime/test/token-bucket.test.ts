import { expect, test } from '@jest/globals';
import { TokenBucket } from '../src/token-bucket.ts';

test('a bucket gives its burst, then one for each interval, and saves up no more than the burst', () => {
  const bucket = new TokenBucket({ burst: 2, intervalMs: 100 });
  const times = [0, 0, 0, 40, 100, 100, 9000, 9000, 9000];
  expect(times.map((now) => bucket.take(now))).toEqual([0, 0, 100, 60, 0, 100, 0, 0, 100]);
});
