import { describe } from '@jest/globals';
import {
  counter,
  evaluate,
  firing,
  gives,
  givesNothing,
  groupsOf,
  HOUR,
  lossyCounter,
  promtoolTest,
  selector,
} from './support/promtool.ts';
import { MISSING, PAGE, REMAINING, specOf, TICKET } from './support/slos.ts';

const latency = (threshold, more) =>
  groupsOf(
    specOf({ name: 'fast', objective: 99, latency: { histogram: 'took', threshold, ...more } }),
  );
const histogram = (le, fast, more) => {
  const labels = { job: 'checkout', ...more };
  return {
    [selector('took_bucket', { ...labels, le })]: counter([HOUR, fast]),
    [selector('took_bucket', { ...labels, le: '+Inf' })]: counter([HOUR, 100]),
    [selector('took_count', labels)]: counter([HOUR, 100]),
  };
};
const isSlow = (share) => gives(HOUR, 'slo:sli_error:ratio_rate1h', share);

promtoolTest.each([
  [1, ['1', '1.0'], '100'],
  [0.25, ['0.25'], '0.255'],
  [0.0005, ['0.0005', '5.0E-4'], '0.005'],
  [0.00005, ['0.00005', '5e-05', '5.0E-5'], '5e-06'],
  [25e6, ['25000000', '25000000.0', '2.5e+07', '2.5E7'], '2.5e+08'],
])('a threshold of %d finds the bound %j', async (threshold, spellings, other) => {
  // Each pod has its own share of slow events, so that missing any one changes the mean.
  const pods = spellings.map((le, index) => histogram(le, 50 - index ** 2, { pod: le }));
  const slow = spellings.reduce((sum, _, index) => sum + 50 + index ** 2, 0);
  const decoy = selector('took_bucket', { job: 'checkout', pod: spellings[0], le: other });
  await evaluate(latency(threshold), {
    series: Object.assign({ [decoy]: counter([HOUR, 7]) }, ...pods),
    checks: [isSlow(slow / spellings.length / 100), firing(HOUR, PAGE, TICKET)],
  });
});

promtoolTest('a threshold that is no bound shows as missing data, and does not page', async () => {
  await evaluate(latency(0.3), {
    series: histogram('0.25', 100),
    checks: [firing(HOUR, MISSING), givesNothing(HOUR, REMAINING)],
  });
});

promtoolTest('a pod with other bounds does not count as slow', async () => {
  await evaluate(latency(1), {
    series: { ...histogram('1', 100, { pod: 'new' }), ...histogram('2', 100, { pod: 'old' }) },
    checks: [isSlow(0), firing(HOUR)],
  });
});

describe('when a target changes its bounds', () => {
  // The target keeps its labels, so its count spans the change and the bucket does not.
  const withBucket = (values) => ({
    'took_count{job="checkout"}': counter([30, 100]),
    'took_bucket{job="checkout",le="1"}': values,
  });
  const neverBurned = givesNothing(30, 'count_over_time(ALERTS{alertname="ErrorBudgetBurn"}[1h])');

  promtoolTest.each([
    ['added', `_x15 ${counter([15, 100])}`],
    ['removed', `${counter([15, 100])} stale`],
    ['removed with no staleness marker', counter([15, 100])],
  ])('a bound that is %s neither pages nor spends the budget', async (_, values) => {
    await evaluate(latency(1), {
      series: withBucket(values),
      every: 1,
      checks: [neverBurned, gives(30, REMAINING, 1)],
    });
  });

  promtoolTest('an outage soon after a bound is added pages', async () => {
    await evaluate(latency(1), {
      series: withBucket(`_x10 ${counter([10, 100], [10, 0])}`),
      every: 1,
      checks: [firing(20), firing(25, PAGE, TICKET)],
    });
  });
});

describe('at an objective of 99.9', () => {
  const groups = groupsOf(
    specOf({ name: 'fast', objective: 99.9, latency: { histogram: 'took', threshold: 1 } }),
  );
  const [COUNT, BUCKET] = ['took_count{job="checkout"}', 'took_bucket{job="checkout",le="1"}'];
  const END = 2 * HOUR;
  const isCalm = [
    givesNothing(END, 'count_over_time(ALERTS{alertstate="firing"}[2h])'),
    gives(END, REMAINING, 1),
  ];

  promtoolTest.each([
    ['once', (minute: number) => minute === 100],
    ['every third minute', (minute: number) => minute > 80 && minute % 3 === 0],
  ])('an outage pages without a break though the bucket loses a sample %s', async (_, isLost) => {
    await evaluate(groups, {
      series: {
        [COUNT]: counter([END, 100]),
        [BUCKET]: lossyCounter(END, (minute) => (minute > 101 ? 0 : 100), isLost),
      },
      every: 1,
      checks: [gives(110, 'count_over_time(ALERTS{sloth_severity="page"}[7m30s])', 8)],
    });
  });

  promtoolTest('a bound that a rollback takes away for a while does not page', async () => {
    await evaluate(groups, {
      series: {
        [COUNT]: `${counter([70, 100])} ${counter([2, 100])} ${counter([46, 100])}`,
        [BUCKET]: `${counter([70, 100])} stale _ _ ${counter([46, 100])}`,
      },
      every: 1,
      checks: isCalm,
    });
  });

  promtoolTest.each([0, 2])(
    'a bound that a new scraper spells anew, after %d minutes away, does not page',
    async (away) => {
      const served = (isLost: (minute: number) => boolean) => lossyCounter(END, () => 100, isLost);
      await evaluate(groups, {
        series: {
          [COUNT]: served((minute) => minute > 90 && minute <= 90 + away),
          [BUCKET]: served((minute) => minute > 90),
          [BUCKET.replace('"1"', '"1.0"')]: served((minute) => minute <= 90 + away),
        },
        every: 1,
        checks: isCalm,
      });
    },
  );
});

promtoolTest("its selector narrows the service's", async () => {
  await evaluate(latency(1, { selector: { path: '/pay' } }), {
    series: {
      ...histogram('1', 90, { path: '/pay' }),
      ...histogram('1', 0, { path: '/export' }),
      ...histogram('1', 0, { path: '/pay', job: 'other' }),
    },
    checks: [isSlow(0.1)],
  });
});
