import { parseDuration } from '@crossplane-cortex/formats';
import { describe, expect, test } from '@jest/globals';
import {
  DAY,
  evaluate,
  expansionOf,
  findingsOf,
  firing,
  gauge,
  gives,
  givesNothing,
  groupsOf,
  HOUR,
  lossyCounter,
  promtoolTest,
  selector,
} from './support/promtool.ts';
import { availability, checkout, PAGE, specOf, TICKET, traffic } from './support/slos.ts';

const LONG = 'slo.long-windows';
const latency = { name: 'fast', objective: 99, latency: { histogram: 'took', threshold: 1 } };
const spec = specOf(availability('checkout'), latency);

/** From and to how many minutes ago each range of a query reads. */
const rangesOf = (expr) =>
  [...expr.matchAll(/\[(\w+)(?::\w+)?\](?: offset (\w+))?/g)].map(([, range, offset = '0']) => {
    const [length, newest] = [range, offset].map((each) => parseDuration(each) / 60_000);
    return { oldest: newest + length, newest };
  });
const reach = ({ rules }) =>
  Math.max(...rules.flatMap(({ expr }) => rangesOf(expr).map(({ oldest }) => oldest)));

test('a group with an alert reads six hours at most', () => {
  const withAlerts = groupsOf(spec).filter(({ rules }) => rules.some(({ alert }) => alert));
  expect(withAlerts.map(reach)).toEqual([6 * HOUR, 6 * HOUR]);
});

test('no query spans more than six days, from its oldest sample to its newest', () => {
  const spans = groupsOf(spec)
    .flatMap(({ rules }) => rules.map(({ expr }) => rangesOf(expr)))
    .map(
      (ranges) =>
        Math.max(...ranges.map(({ oldest }) => oldest)) -
        Math.min(...ranges.map(({ newest }) => newest)),
    );
  expect(Math.max(...spans)).toBe(6 * DAY);
});

test('one group serves any number of SLOs, unchanged, and none is made without one', () => {
  const longOf = (each) => groupsOf(each).filter(({ groupName }) => groupName === LONG);
  const many = ['a', 'b'].map((name) => ({
    name,
    slos: [latency, availability(name, { period: '28d' })],
  }));
  expect(longOf(spec)).toHaveLength(1);
  expect(longOf({ services: many })).toEqual(longOf(spec));
  expect(longOf({ services: [{ name: 'a', slos: [], packs: [{ name: 'http' }] }] })).toEqual([]);
});

test("the policy counts an SLO's own group alone", () => {
  const under = (policy) => findingsOf(spec, { input: { policy } });
  expect(under({ maxRuleGroups: 2, maxRules: 40, maxRulesPerGroup: 20 })).toEqual([]);
  expect(under({ maxRules: 39 })).toEqual([expect.stringContaining('makes 40 rules')]);
});

/** A series as the SLO's group recorded it earlier. */
const recorded = (name) =>
  selector(name, {
    declared_by: 'TeamMonitoring.main',
    sloth_id: 'checkout-availability',
    sloth_service: 'checkout',
    sloth_slo: 'availability',
    team: 'payments',
  });

describe("the period's ratio", () => {
  const [, long] = checkout();
  const periodRatio = (window) => `slo:long_window_error:ratio{sloth_window="${window}"}`;
  const end = 31 * DAY;
  // One sample at noon of each day. That of `n` days ago has `n` errors in 1,000 events.
  const daily = (sampleOf) =>
    Array.from(
      { length: 31 },
      (_, day) => `_x${DAY / 2} ${sampleOf(31 - day)} _x${DAY / 2 - 1}`,
    ).join(' ');
  const series = {
    [recorded('slo:sli_errors:rate5m')]: daily((daysAgo) => daysAgo),
    [recorded('slo:sli_total:rate5m')]: daily(() => 1000),
  };

  promtoolTest('takes in each day once, from before the group existed too', async () => {
    await evaluate([long], {
      series,
      checks: [1, 3, 28, 30].map((days) => gives(end, periodRatio(`${days}d`), (days + 1) / 2000)),
    });
  });

  promtoolTest('is absent, not wrong, while a part of it fails', async () => {
    const rules = long.rules.filter(({ expr }) => !/errors.*offset 28d/.test(expr));
    await evaluate([{ ...long, rules }], {
      series,
      checks: [givesNothing(end, periodRatio('30d')), gives(end, periodRatio('28d'), 0.0145)],
    });
  });
});

describe('the ticket', () => {
  promtoolTest(
    'of a new SLO fires once a tenth of the budget is spent, and no sooner',
    async () => {
      // At twice the budget's rate, that takes a day and a half.
      await evaluate(checkout(), {
        series: traffic([[2 * DAY, 0.002]]),
        every: HOUR,
        checks: [firing(HOUR), firing(7 * HOUR), firing(35 * HOUR), firing(39 * HOUR, TICKET)],
      });
    },
  );

  promtoolTest('goes on while the long windows come only twice an hour', async () => {
    const [own] = checkout();
    const seldom = (value) => `${value} _x29 ${value}`;
    await evaluate([own], {
      series: {
        ...traffic([[HOUR, 0.002]]),
        [recorded('slo:age:seconds')]: seldom(3 * DAY * 60),
        [recorded('slo:long_window_error:ratio').replace('}', ',sloth_window="3d"}')]:
          seldom(0.002),
      },
      checks: [firing(55, TICKET)],
    });
  });

  promtoolTest('counts an outage during which the service could not be scraped', async () => {
    // No five-minute rate spans the gap, so only the raw counters know of these errors.
    const isOut = (minute: number): boolean => minute > 12 * HOUR && minute < 13 * HOUR;
    const requests = (code: string, during: number, otherwise: number) => ({
      [selector('requests_total', { job: 'checkout', code })]: lossyCounter(
        14 * HOUR,
        (minute) => (isOut(minute) ? during : otherwise),
        isOut,
      ),
    });
    const afterwards = (bad: number, ...alerts: object[]): Promise<void> =>
      evaluate(checkout(), {
        series: { ...requests('200', 1000 - bad, 1000), ...requests('500', bad, 0) },
        every: 5,
        checks: [firing(12 * HOUR), firing(13 * HOUR + 30, ...alerts)],
      });
    // A tenth of the budget is 7.3% of the events of those 59 minutes.
    await afterwards(80, TICKET);
    await afterwards(70);
  });

  promtoolTest('does not take a bad, quiet night for a bad day', async () => {
    await evaluate(checkout({ page: { enabled: false } }), {
      series: traffic([
        [8 * HOUR, 0],
        [8 * HOUR, 0.02, 1000],
      ]),
      every: 5,
      checks: [givesNothing(16 * HOUR, 'count_over_time(ALERTS{alertstate="firing"}[1d])')],
    });
  });

  promtoolTest('fires on a large burn with no long windows at all', async () => {
    await evaluate([checkout()[0]], {
      series: {
        ...traffic([[HOUR, 0.5]]),
        [recorded('slo:age:seconds')]: gauge([HOUR, 3 * DAY * 60]),
      },
      checks: [firing(HOUR, PAGE, TICKET)],
    });
  });
});

describe('an upgrade from groups that compute their own long windows', () => {
  const queue = { name: 'queue', rules: [{ alert: 'Stuck', expr: 'queue_length > 1' }] };
  const withQueue = { ...spec, ruleGroups: [queue] };
  const nameOf = ({ resource }) => resource.spec.forProvider.groupName;
  const state = (ready, status) => ({
    conditions: [{ type: 'Ready', status: ready }],
    atProvider: { status },
  });

  /** The children of the first release, and the new group if it has a status. */
  function observedWith(longStatus, rules = [{ expr: 'sum(rate(requests_total[3d]))' }]) {
    const entries = expansionOf(withQueue).children.flatMap((child) => {
      const { key, resource } = child;
      if (nameOf(child) === LONG)
        return longStatus ? [[key, { ...resource, status: longStatus }]] : [];
      const forProvider = {
        ...resource.spec.forProvider,
        ...(nameOf(child)?.includes('.slo.') && { rules }),
      };
      return [[key, { ...resource, spec: { forProvider }, status: state('True', 'Active') }]];
    });
    return JSON.parse(JSON.stringify(Object.fromEntries(entries)));
  }
  const sloGroups = (observed) =>
    groupsOf(spec, { observed }).filter(({ groupName }) => groupName.includes('.slo.'));

  test.each([
    ['does not exist', undefined, 30 * DAY],
    ['is refused', state('False'), 30 * DAY],
    ['is stored but not loaded', state('True', 'Pending'), 30 * DAY],
    ['runs', state('True', 'Active'), 6 * HOUR],
    ['runs and fails', state('True', 'Failing'), 6 * HOUR],
  ])('while the new group %s', (_, status, minutes) => {
    expect(sloGroups(observedWith(status)).map(reach)).toEqual([minutes, minutes]);
  });

  test('a group that has switched does not switch back', () => {
    const observed = observedWith(state('False'), checkout()[0].rules);
    expect(sloGroups(observed).map(reach)).toEqual([6 * HOUR, 6 * HOUR]);
  });

  test('every series and alert stays in its group, with its labels', () => {
    const identities = (groups) =>
      groups.map(({ key, rules }) => [key, rules.map(({ expr: _, ...rest }) => rest)]);
    expect(identities(sloGroups(observedWith()))).toEqual(identities(sloGroups()));
  });

  promtoolTest('until the switch, they need no other group', async () => {
    await evaluate(sloGroups(observedWith()).slice(0, 1), {
      series: traffic([[HOUR, 0.002]]),
      checks: [firing(HOUR, TICKET), gives(HOUR, 'slo:sli_error:ratio_rate30d', 0.002)],
    });
  });

  test('a group that is removed to make room goes at once', () => {
    const { children } = expansionOf(spec, { observed: observedWith(state('False')) });
    expect(children.map(nameOf)).toContain(LONG);
    expect(children.map(nameOf)).not.toContain('queue');
  });
});
