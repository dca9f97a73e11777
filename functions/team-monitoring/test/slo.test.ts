import { describe, expect, test } from '@jest/globals';
import {
  counter,
  DAY,
  evaluate,
  findingsOf,
  firing,
  firingInFull,
  gives,
  givesNothing,
  groupsOf,
  HOUR,
  promtoolTest,
} from './support/promtool.ts';
import {
  availability,
  checkout,
  MISSING,
  PAGE,
  REMAINING,
  specOf,
  TICKET,
  traffic,
} from './support/slos.ts';

promtoolTest('a wrong expectation fails', async () => {
  const series = traffic([[HOUR, 0.5]]);
  const checks = [
    firing(HOUR),
    gives(HOUR, 'slo:sli_error:ratio_rate5m', 0.4),
    gives(HOUR, 'vector(NaN)', 0),
    gives(HOUR, 'nothing', 0),
    gives(HOUR, 'requests_total * 0', 0),
    givesNothing(HOUR, 'sloth_slo_info'),
  ];
  const { message } = await evaluate(checkout(), { series, checks }).catch((error) => error);
  expect(message.match(/got:/g)).toHaveLength(checks.length);
});

describe('burn alerts', () => {
  promtoolTest.each([
    ['1h', HOUR, PAGE, { '30d': 14.4, '28d': 13.44 }],
    ['6h', 6 * HOUR, PAGE, { '30d': 6, '28d': 5.6 }],
    ['1d', DAY, TICKET, { '30d': 3, '28d': 2.8 }],
    ['3d', 3 * DAY, TICKET, { '30d': 1, '28d': 0.9333 }],
  ])('over %s, fire just above the factor and not below', async (_, long, alert, factors) => {
    const cases = Object.entries(factors).flatMap(([period, factor]) => [
      { name: `above-${period}`, period, bad: factor * 0.001 * 1.01 },
      { name: `below-${period}`, period, bad: factor * 0.001 * 0.99 },
    ]);
    const services = cases.map(({ name, period }) => ({
      name,
      slos: [availability(name, { period })],
    }));
    // The ticket's long windows are an evaluation behind, and need several to be recorded at all.
    const [lasts, every] = alert === TICKET ? [long + 2 * HOUR, HOUR] : [long];
    // A busy, healthy spell comes first, so that no longer window trips too.
    const series = cases.map(({ name, bad }) =>
      traffic(
        [
          [HOUR, 0, 1e9],
          [lasts, bad],
        ],
        { job: name },
      ),
    );
    await evaluate(groupsOf({ services }), {
      series: Object.assign({}, ...series),
      every,
      checks: [
        firing(
          HOUR + lasts,
          { ...alert, service: 'above-30d' },
          { ...alert, service: 'above-28d' },
        ),
      ],
    });
  });

  promtoolTest('healthy traffic raises nothing, even with a blip', async () => {
    const series = traffic([
      [DAY - 2, 0.0005],
      [2, 0.1],
    ]);
    await evaluate(checkout(), { series, checks: [firing(HOUR), firing(DAY)] });
  });

  promtoolTest('an outage pages within minutes, and its alerts clear in turn', async () => {
    const series = traffic([
      [5 * HOUR, 0],
      [HOUR, 0.5],
      [7 * HOUR, 0],
    ]);
    const end = 6 * HOUR;
    await evaluate(checkout(), {
      series,
      checks: [
        firing(5 * HOUR),
        firing(5 * HOUR + 5, PAGE),
        firing(5 * HOUR + 15, PAGE, TICKET),
        firing(end + 25, PAGE, TICKET),
        firing(end + 35, TICKET),
        firing(end + 6 * HOUR - 5, TICKET),
        firing(end + 6 * HOUR + 5),
      ],
    });
  });

  promtoolTest(
    'a page clears five minutes after a short burn, with the hour still bad',
    async () => {
      const series = traffic([
        [HOUR, 0, 1e9],
        [HOUR, 0.03],
        [5, 0],
      ]);
      const end = 2 * HOUR;
      await evaluate(checkout(), {
        series,
        checks: [
          firing(end, PAGE),
          firing(end + 5),
          gives(end + 5, 'slo:sli_error:ratio_rate1h', 0.0275, 1e-4),
        ],
      });
    },
  );

  promtoolTest('a page says what burns, and how fast', async () => {
    const groups = checkout({
      description: 'Pay {{ .Now }}.',
      runbookUrl: 'https://example.com/{{x}}',
      ticket: { enabled: false },
    });
    const labels = {
      severity: 'critical',
      service: 'checkout',
      team: 'payments',
      declared_by: 'TeamMonitoring.main',
      sloth_id: 'checkout-availability',
      sloth_service: 'checkout',
      sloth_slo: 'availability',
      sloth_severity: 'page',
    };
    const annotations = {
      summary: 'checkout is burning its availability error budget fast',
      description: '25% of events are bad. The objective is 99.9% good over 30d. Pay {{ .Now }}.',
      runbook_url: 'https://example.com/{{x}}',
    };
    await evaluate(groups, {
      series: traffic([[HOUR, 0.25]]),
      checks: [firingInFull(HOUR, 'ErrorBudgetBurn', [{ labels, annotations }])],
    });
  });

  promtoolTest.each([
    [{ page: { enabled: false } }, [TICKET], [MISSING]],
    [{ ticket: { enabled: false } }, [PAGE], [MISSING]],
    [{ missingData: { enabled: false } }, [PAGE, TICKET], []],
    [{ missingData: { for: '1d' } }, [PAGE, TICKET], []],
    [
      { page: { severity: 'p1' }, ticket: { severity: 'p3' }, missingData: { severity: 'p2' } },
      [
        { ...PAGE, severity: 'p1' },
        { ...TICKET, severity: 'p3' },
      ],
      [{ ...MISSING, severity: 'p2' }],
    ],
  ])('with %j', async (changes, inOutage, withoutData) => {
    await evaluate(checkout(changes), {
      series: traffic([[HOUR, 1]]),
      checks: [firing(HOUR, ...inOutage), firing(8 * HOUR, ...withoutData)],
    });
  });
});

describe('the budget', () => {
  promtoolTest('is finite during and after ten idle minutes', async () => {
    const series = traffic([
      [20, 0.0005],
      [10, 0, 0],
      [20, 0.0005],
    ]);
    await evaluate(checkout(), {
      series,
      every: 1,
      checks: [
        gives(30, 'slo:sli_error:ratio_rate5m', 0),
        gives(30, 'slo:current_burn_rate:ratio', 0),
        gives(30, REMAINING, 0.5),
        gives(50, REMAINING, 0.5),
        givesNothing(50, 'count_over_time(ALERTS{alertstate="firing"}[1h])'),
      ],
    });
  });

  promtoolTest('is whole when there has never been a request', async () => {
    await evaluate(checkout(), {
      series: traffic([[20, 0, 0]]),
      every: 5,
      checks: [gives(20, REMAINING, 1), firing(20)],
    });
  });

  promtoolTest('is whole, with every ratio 0, when no error series exists', async () => {
    const windows = ['5m', '30m', '1h', '2h', '6h', '1d', '3d', '30d'];
    await evaluate(checkout(), {
      series: { 'requests_total{job="checkout",code="200"}': counter([HOUR, 100]) },
      every: 20,
      checks: [
        ...windows.map((window) =>
          gives(HOUR, `slo:sli_error:ratio_rate${window}{sloth_window="${window}"}`, 0),
        ),
        gives(HOUR, REMAINING, 1),
        firing(HOUR),
      ],
    });
  });

  promtoolTest('is unknown without a total, which raises an alert until data comes', async () => {
    await evaluate(checkout(), {
      series: { 'requests_total{job="checkout",code="200"}': `_x20 ${counter([10, 100])}` },
      checks: [firing(5), firing(10, MISSING), givesNothing(10, REMAINING), firing(25)],
    });
  });

  promtoolTest('survives a moment when the queries give NaN', async () => {
    const queries = {
      errors: 'last_over_time(bad[$window])',
      total: 'last_over_time(all[$window])',
    };
    await evaluate(checkout(queries), {
      series: { bad: '1 1 NaN 1 1', all: '2000 2000 NaN 2000 2000' },
      every: 1,
      checks: [gives(4, REMAINING, 0.5)],
    });
  });

  promtoolTest('weighs each minute by its traffic', async () => {
    // A mean of ratios would be 25%. Of all requests, 60 in 120,120 fail.
    const series = traffic([
      [HOUR, 0, 2000],
      [HOUR + 5, 0.5, 2],
    ]);
    await evaluate(checkout({ period: '28d' }), {
      series,
      every: 5,
      checks: [
        gives(2 * HOUR + 5, 'slo:sli_error:ratio_rate28d', 60 / 120_120, 1e-6),
        gives(2 * HOUR + 5, 'slo:period_burn_rate:ratio', 0.4995, 1e-3),
        gives(2 * HOUR + 5, REMAINING, 0.5005, 1e-3),
        gives(2 * HOUR, 'slo:current_burn_rate:ratio', 500, 1e-6),
        gives(2 * HOUR, 'slo:time_period:days', 28),
      ],
    });
  });

  test.each([
    [99.9, '0.999', '0.001'],
    [99.95, '0.9995', '0.0005'],
    [99.99, '0.9999', '0.0001'],
    [99.999, '0.99999', '0.00001'],
    [99.3, '0.993', '0.007'],
    [95, '0.95', '0.05'],
  ])('of %d%% is written without float noise', (objective, ratio, budget) => {
    const [{ rules }] = checkout({ objective });
    const exprOf = (name) => rules.find(({ record }) => record === name).expr;
    expect(exprOf('slo:objective:ratio')).toBe(`vector(${ratio})`);
    expect(exprOf('slo:error_budget:ratio')).toBe(`vector(${budget})`);
    expect(JSON.stringify(rules)).toContain(`(14.4 * ${budget})`);
    expect(JSON.stringify(rules)).not.toMatch(/\d{8}/);
  });
});

describe('queries', () => {
  promtoolTest('may differ in their labels, and end in a comment', async () => {
    const groups = checkout({
      errors: 'rate(requests_total{code="500", note!="$window"}[$window]) # the "bad ones',
      total: 'sum by (job) (rate(requests_total[$window]))\n',
    });
    expect(groups[0].rules[0].expr).toContain('note!="$window"}[5m]');
    await evaluate(groups, {
      series: traffic([[HOUR, 0.25]]),
      checks: [gives(HOUR, 'slo:sli_error:ratio_rate1h', 0.25)],
    });
  });

  test.each([
    [{ errors: 'sum(rate(bad[5m])) # $window' }, /errors.*must use \$window/],
    [{ total: 'all[$window]' }, /total.*instant vector/],
    [{ total: 'scalar(rate(all[$window]))' }, /total.*instant vector/],
    [{ errors: 'rate(a[$window])) or (vector(1)' }, /errors/],
    [{ objective: 0.999 }, /objective.*is a percentage/],
    [{ objective: 100 }, /objective/],
    [{ period: '6d' }, /period.*7d to 90d/],
    [{ period: '91d' }, /period/],
    [{ period: '2w' }, /period/],
    [{ period: '99999999d' }, /period/],
  ])('%j is reported at its field', (changes, finding) => {
    expect(findingsOf(specOf(availability('checkout', changes)))).toEqual([
      expect.stringMatching(finding),
    ]);
  });
});
