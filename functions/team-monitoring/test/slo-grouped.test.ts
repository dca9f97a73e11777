import { checkRuleGroup, describeFinding } from '@crossplane-cortex/formats';
import { describe, expect, test } from '@jest/globals';
import { load } from 'js-yaml';
import { specOf as childSpec } from './support/expansion.ts';
import {
  counter,
  DAY,
  evaluate,
  expansionOf,
  findingsOf,
  firing,
  firingInFull,
  gives,
  givesNothing,
  groupsOf,
  HOUR,
  promtoolTest,
  selector,
} from './support/promtool.ts';
import { availability, MISSING, PAGE, REMAINING, specOf, TICKET, traffic } from './support/slos.ts';

const regional = (changes) => ({
  name: 'regional',
  objective: 99.9,
  groupBy: ['region'],
  errors: 'sum by (region, pod) (rate(requests_total{code="500"}[$window]))',
  total: 'rate(requests_total[$window])',
  ...changes,
});
const grouped = (changes, options) => groupsOf(specOf(regional(changes)), options);
const inRegion = (region, spells, more) => traffic(spells, { job: 'checkout', region, ...more });
const startingAt = (minute, series) =>
  Object.fromEntries(
    Object.entries(series).map(([name, values]) => [name, `_x${minute} ${values}`]),
  );
const [eu, us] = [{ region: 'eu' }, { region: 'us' }];

describe('groupBy', () => {
  promtoolTest(
    'gives each value its budget and alerts, beside SLOs that group otherwise',
    async () => {
      const spec = specOf(
        regional(),
        regional({ name: 'weekly', period: '7d' }),
        regional({ name: 'pods', groupBy: ['region', 'pod'] }),
        availability('checkout'),
        availability('checkout', { name: 'fortnight', period: '14d' }),
      );
      const alerts = [PAGE, TICKET].flatMap((alert) => [
        { ...alert, ...eu, sloth_slo: 'regional', sloth_group: 'eu' },
        { ...alert, ...eu, sloth_slo: 'weekly', sloth_group: 'eu' },
        { ...alert, ...eu, sloth_slo: 'pods', sloth_group: 'a,eu' },
      ]);
      await evaluate(
        groupsOf(spec, { input: { matchers: { job: 'checkout' }, labels: { env: 'live' } } }),
        {
          series: {
            ...inRegion('eu', [[HOUR, 0.2, 1000]], { pod: 'a' }),
            ...inRegion('eu', [[HOUR, 0, 1000]], { pod: 'b' }),
            ...inRegion('us', [[HOUR, 0.0005, 998_000]], { pod: 'a' }),
          },
          every: 20,
          checks: [
            firing(HOUR, ...alerts),
            ...['regional', 'weekly'].flatMap((slo) => [
              gives(HOUR, `${REMAINING}{sloth_slo="${slo}", region="eu"}`, -99),
              gives(HOUR, `${REMAINING}{sloth_slo="${slo}", region="us"}`, 0.5),
            ]),
            gives(HOUR, `${REMAINING}{sloth_slo="pods", region="eu", pod="b"}`, 1),
            gives(HOUR, `${REMAINING}{sloth_slo="availability"}`, 0.301),
            gives(HOUR, `${REMAINING}{sloth_slo="fortnight"}`, 0.301),
          ],
        },
      );
    },
  );

  promtoolTest('takes a missing label for a value, and missing errors for none', async () => {
    const errors = `${regional().errors} or vector(0)`;
    const noErrors = { 'requests_total{region="us",code="200"}': counter([HOUR, 100]) };
    await evaluate(grouped({ errors }), {
      series: { ...traffic([[HOUR, 0.5]]), ...noErrors },
      every: 20,
      checks: [
        firing(HOUR, PAGE, TICKET),
        givesNothing(HOUR, 'ALERTS{region!=""}'),
        gives(HOUR, `${REMAINING}{region=""}`, -499),
        gives(HOUR, `${REMAINING}{region="us"}`, 1),
      ],
    });
    await evaluate(grouped({ errors }), { series: noErrors, every: 20, checks: [firing(HOUR)] });
  });

  promtoolTest('judges a value that appears by its own age', async () => {
    // At twice the budget's rate, a tenth of the budget takes a day and a half.
    await evaluate(grouped(), {
      series: {
        ...inRegion('eu', [[40 * HOUR, 0.002]]),
        ...startingAt(30 * HOUR, inRegion('us', [[10 * HOUR, 0.002]])),
      },
      every: HOUR,
      checks: [firing(35 * HOUR), firing(40 * HOUR, { ...TICKET, ...eu })],
    });
  });

  promtoolTest('reports a value that vanishes for six hours, and then forgets it', async () => {
    await evaluate(grouped({ budgetSpent: {} }), {
      series: { ...inRegion('eu', [[8 * HOUR, 0]]), ...inRegion('us', [[HOUR, 0.002]]) },
      every: 30,
      checks: [
        firing(
          2 * HOUR,
          { ...MISSING, ...us },
          { alertname: 'ErrorBudgetSpent', severity: 'warning', ...us },
        ),
        gives(6 * HOUR, `count(${REMAINING})`, 2),
        firing(8 * HOUR),
        gives(8 * HOUR, REMAINING, 1),
        // With every value gone, there is one alert, and it stays.
        firing(9 * HOUR, MISSING),
        givesNothing(9 * HOUR, 'ALERTS{region!=""} or ALERTS{sloth_group_by!=""}'),
        firing(16 * HOUR, MISSING),
      ],
    });
  });

  promtoolTest('reports errors that lack the label, since no ratio counts them', async () => {
    await evaluate(grouped({ errors: 'rate(failures_total[$window])' }), {
      series: { ...inRegion('eu', [[HOUR, 0]]), failures_total: counter([HOUR, 1e6]) },
      every: 20,
      checks: [firing(HOUR, MISSING)],
    });
  });

  promtoolTest('splits a latency SLO, in which one value may respell its bound', async () => {
    const slo = {
      name: 'fast',
      objective: 99,
      groupBy: ['region'],
      latency: { histogram: 'took', threshold: 1 },
    };
    const took = (kind, labels) => selector(`took_${kind}`, { job: 'checkout', ...labels });
    await evaluate(groupsOf(specOf(slo)), {
      series: {
        [took('count', eu)]: counter([HOUR, 100]),
        [took('bucket', { ...eu, le: '1' })]: counter([HOUR, 50]),
        [took('count', us)]: counter([HOUR, 100]),
        [took('bucket', { ...us, le: '1' })]: '0+100x20 stale',
        [took('bucket', { ...us, le: '1.0' })]: '_x21 2100+100x39',
      },
      every: 5,
      checks: [
        firing(HOUR, { ...PAGE, ...eu }, { ...TICKET, ...eu }),
        gives(HOUR, 'slo:sli_error:ratio_rate1h{region="eu"}', 0.5),
        gives(HOUR, 'slo:sli_error:ratio_rate1h{region="us"}', 0),
      ],
    });
  });

  promtoolTest(
    'leaves the budget whole when it is removed, though another SLO keeps it',
    async () => {
      const earlier = (name, region) =>
        selector(name, {
          declared_by: 'TeamMonitoring.main',
          team: 'payments',
          sloth_id: 'checkout-availability',
          sloth_service: 'checkout',
          sloth_slo: 'availability',
          sloth_group_by: 'region',
          sloth_group: region,
          region,
        });
      await evaluate(groupsOf(specOf(availability('checkout'), regional())), {
        series: {
          [earlier('slo:sli_errors:rate5m', 'eu')]: '1',
          [earlier('slo:sli_total:rate5m', 'eu')]: '1',
          [earlier('slo:sli_total:rate5m', 'us')]: '1999',
        },
        every: 20,
        checks: [gives(HOUR, `${REMAINING}{sloth_slo="availability"}`, 0.5)],
      });
    },
  );

  test('in another order is the same, and empty is none', () => {
    expect(grouped({ groupBy: ['pod', 'region', 'pod'] })).toEqual(
      grouped({ groupBy: ['region', 'pod'] }),
    );
    expect(grouped({ groupBy: [] })).toEqual(grouped({ groupBy: undefined }));
  });

  test.each([
    [specOf(regional()), true],
    [{ routeTeamAlerts: true }, true],
    [specOf(availability('checkout')), false],
  ])('keeps values apart in messages and inhibitions: %#', (spec, isApart) => {
    const config = load(childSpec(expansionOf(spec), 'AlertmanagerConfig').alertmanagerConfig);
    expect(config.route.group_by.includes('sloth_group')).toBe(isApart);
    expect(config.inhibit_rules.map(({ equal }) => equal.includes('sloth_group'))).toEqual([
      isApart,
    ]);
  });

  const input = { labels: { env: 'live' }, matchers: { cluster: 'a' } };
  const by = (name) => ({ groupBy: [name], errors: 'rate(bad[$window])' });
  test.each([
    [
      { errors: 'sum(rate(bad[$window]))' },
      /groupBy\[0\].*not on the results of errors;.*sum by \(region\)/,
    ],
    [{ total: 'sum without (region) (rate(all[$window]))' }, /groupBy\[0\].*results of total/],
    ...[
      'service',
      'severity',
      'alertname',
      '__name__',
      'declared_by',
      'sloth_id',
      'inf',
      'without',
    ].map((name) => [by(name), /groupBy\[0\].*reserved-name/]),
    [by('team'), /groupBy\[0\].*labels-collide/],
    [by('env'), /groupBy\[0\].*labels-collide/],
    [by('cluster'), /groupBy\[0\].*forced-label/],
    [by('a) or (b'), /groupBy\[0\].*label name/],
    [{ labels: eu }, /slos\[0\]\.labels\.region.*labels-collide/],
    [{ ticket: { labels: eu } }, /slos\[0\]\.ticket\.labels\.region.*labels-collide/],
  ])('%j is reported at its field', (changes, finding) => {
    expect(findingsOf(specOf(regional(changes)), { input })).toEqual([
      expect.stringMatching(finding),
    ]);
  });
});

describe('errorRatio', () => {
  const probes = (changes) =>
    specOf({
      name: 'up',
      objective: 99.9,
      errorRatio: '1 - avg_over_time(probe_success[$window]) # down',
      ...changes,
    });
  const series = { 'probe_success{instance="a"}': '1x60', 'probe_success{instance="b"}': '0x60' };

  promtoolTest('takes the mean of several series, or with groupBy each', async () => {
    await evaluate(groupsOf(probes()), {
      series,
      every: 20,
      checks: [
        firing(HOUR, PAGE, TICKET),
        gives(HOUR, 'slo:sli_error:ratio_rate1h', 0.5),
        gives(HOUR, REMAINING, -499),
      ],
    });
    await evaluate(groupsOf(probes({ groupBy: ['instance'] })), {
      series,
      every: 20,
      checks: [
        firing(HOUR, { ...PAGE, instance: 'b' }, { ...TICKET, instance: 'b' }),
        gives(HOUR, `${REMAINING}{instance="a"}`, 1),
        gives(HOUR, `${REMAINING}{instance="b"}`, -999),
      ],
    });
  });

  promtoolTest('takes NaN for idle, holds to 0 and 1, and reports an empty result', async () => {
    const errorRatio = 'last_over_time(bad[$window]) and bad';
    const recent = 'slo:sli_error:ratio_rate5m';
    await evaluate(
      groupsOf(probes({ errorRatio, page: { enabled: false }, ticket: { enabled: false } })),
      {
        series: {
          'bad{pod="a"}': `0.5 Inf -0.1 ${'NaN '.repeat(15)}stale`,
          'bad{pod="b"}': 'NaN NaN NaN stale',
        },
        every: 1,
        checks: [
          ...[0.5, 1, 0, 0].map((value, minute) => gives(minute, recent, value)),
          gives(17, 'slo:sli_error:ratio_rate30d', 0.5),
          firing(17),
          firing(30, MISSING),
        ],
      },
    );
  });

  test.each([
    [{ errorRatio: 'probe_success' }, /errorRatio.*must use \$window/],
    [{ minEventsPerHour: 1 }, /minEventsPerHour.*errorRatio/],
    [
      { latency: { histogram: 'took', threshold: 1 } },
      /exactly one of errors, latency, errorRatio/,
    ],
  ])('%j is reported', (changes, finding) => {
    expect(findingsOf(probes(changes))).toEqual([expect.stringMatching(finding)]);
  });
});

describe('other periods', () => {
  const PERIODS = [7, 12, 29, 31, 90];
  const spec = specOf(
    ...PERIODS.map((days) => availability('checkout', { name: `d${days}`, period: `${days}d` })),
  );
  const shared = groupsOf(spec).filter(({ groupName }) => groupName.startsWith('slo.'));
  const ratioOver = (days) => `slo:long_window_error:ratio{sloth_window="${days}d"}`;
  // One sample at noon of each day. That of `n` days ago has `n` errors in 1,000 events.
  const daily = (name, sampleOf) => ({
    [`${name}{declared_by="TeamMonitoring.main",team="payments",sloth_id="a"}`]: Array.from(
      { length: 91 },
      (_, day) => `_x${DAY / 2} ${sampleOf(91 - day)} _x${DAY / 2 - 1}`,
    ).join(' '),
  });
  const series = {
    ...daily('slo:sli_errors:rate5m', (daysAgo) => daysAgo),
    ...daily('slo:sli_total:rate5m', () => 1000),
  };

  promtoolTest('take in each day once, and are absent while a part fails', async () => {
    const without = shared.map((group) => ({
      ...group,
      rules: group.rules.filter(({ expr }) => !expr.includes('[1d] offset 30d')),
    }));
    await evaluate(without, {
      series,
      checks: PERIODS.map((days) =>
        days === 31
          ? givesNothing(91 * DAY, ratioOver(days))
          : gives(91 * DAY, ratioOver(days), (days + 1) / 2000),
      ),
    });
  });

  test('alert at the burn rates of 30 days', () => {
    const factors = groupsOf(spec)
      .filter(({ groupName }) => groupName.startsWith('checkout.'))
      .map(
        ({ rules }) =>
          new Set(
            Array.from(
              JSON.stringify(rules).matchAll(/\(([\d.]+) \* 0.001\)/g),
              ([, factor]) => factor,
            ),
          ),
      );
    expect(factors).toEqual(PERIODS.map(() => new Set(['14.4', '6', '3', '1'])));
  });
});

test.each([
  ['sum by (region) (increase(requests_total[$window]))', 'increase'],
  ['count_over_time(probe_success[$window])', 'count_over_time'],
  ['rate(requests_total[$window]) + sum_over_time(jobs_done[$window])', 'sum_over_time'],
])('minEventsPerHour warns that %s is no rate', (total, name) => {
  expect(findingsOf(specOf(regional({ total })))).toEqual([]);
  expect(findingsOf(specOf(regional({ total, minEventsPerHour: 100 })))).toEqual([
    expect.stringMatching(`minEventsPerHour: .*per second.* ${name} `),
  ]);
});

test('minEventsPerHour takes a mean of recorded rates', () => {
  const total =
    'sum_over_time(requests:rate1m[$window]) / count_over_time(requests:rate1m[$window])';
  expect(findingsOf(specOf(regional({ total, minEventsPerHour: 100 })))).toEqual([]);
});

promtoolTest('minEventsPerHour holds back the page of a quiet value, and no ticket', async () => {
  await evaluate(grouped({ minEventsPerHour: 180 }), {
    series: { ...inRegion('eu', [[2 * HOUR, 1, 3]]), ...inRegion('us', [[2 * HOUR, 1, 2]]) },
    checks: [firing(2 * HOUR, { ...PAGE, ...eu }, { ...TICKET, ...eu }, { ...TICKET, ...us })],
  });
});

promtoolTest('alertName names the page and the ticket alone', async () => {
  const alertname = 'checkout-errors';
  await evaluate(groupsOf(specOf(availability('checkout', { alertName: alertname }))), {
    series: traffic([[HOUR, 1]]),
    checks: [
      firing(HOUR, { ...PAGE, alertname }, { ...TICKET, alertname }),
      firing(8 * HOUR, MISSING),
    ],
  });
});

promtoolTest('budgetSpent fires while no budget is left', async () => {
  const budgetSpent = { severity: 'info', labels: { freeze: 'yes' } };
  const labels = {
    severity: 'info',
    freeze: 'yes',
    service: 'checkout',
    team: 'payments',
    declared_by: 'TeamMonitoring.main',
    sloth_id: 'checkout-availability',
    sloth_service: 'checkout',
    sloth_slo: 'availability',
  };
  const annotations = {
    summary: 'checkout has spent its availability error budget',
    description: '150% of the budget is spent. The objective is 99.9% good over 30d.',
  };
  const spec = specOf(
    availability('checkout', { budgetSpent }),
    availability('checkout', { name: 'off', budgetSpent: { enabled: false } }),
  );
  await evaluate(groupsOf(spec), {
    series: traffic([
      [HOUR, 0.0015],
      [2 * HOUR, 0],
    ]),
    every: 20,
    checks: [firingInFull(HOUR, 'ErrorBudgetSpent', [{ labels, annotations }]), firing(3 * HOUR)],
  });
});

test('every group has at most 20 rules, reads at most six days at once, and draws no warning', () => {
  const all = { period: '90d', budgetSpent: {}, groupBy: ['region'] };
  const groups = groupsOf(
    specOf(
      regional({ ...all, minEventsPerHour: 10 }),
      { ...all, name: 'fast', objective: 99, latency: { histogram: 'took', threshold: 1 } },
      {
        ...all,
        name: 'up',
        objective: 99,
        period: '89d',
        groupBy: [],
        errorRatio: 'avg_over_time(down[$window])',
      },
    ),
  );
  expect(Math.max(...groups.map(({ rules }) => rules.length))).toBe(20);
  expect(JSON.stringify(groups)).not.toMatch(/\[([7-9]|\d\d)d/);
  const findings = groups.flatMap(({ groupName, rules }) =>
    checkRuleGroup({ name: groupName, rules }),
  );
  expect(findings.map(describeFinding)).toEqual([]);
});
