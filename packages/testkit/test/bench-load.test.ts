import { expect, test } from '@jest/globals';
import { costOf } from '../src/bench/crossplane/load.ts';

test.each([0, 7])(
  "a call's cost is told from the rest, with %i calls in the calm window",
  (calls) => {
    const window = (seconds, calls) => ({
      seconds,
      calls,
      requests: 9 * calls + seconds,
      writes: 0,
    });
    const { eachCall, eachMinute } = costOf('requests', window(70, 200), window(30, calls));
    expect(eachCall).toBeCloseTo(9);
    expect(eachMinute).toBeCloseTo(60);
  },
);
