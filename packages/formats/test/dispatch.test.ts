import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { dispatcherOf, oneOf, readConfigDocument, traceAlert } from '../src/index.ts';

const dispatcherFor = (config) =>
  dispatcherOf(
    readConfigDocument(typeof config === 'string' ? config : JSON.stringify(config)).root,
  );

describe('routes', () => {
  const dispatcher = dispatcherFor(`
route:
  receiver: root
  group_by: [alertname]
  repeat_interval: 1d
  routes:
    - receiver: team
      matchers: [team=a]
      group_wait: 0s
      group_by: ['...']
      mute_time_intervals: [always]
      continue: true
      routes:
        - {matchers: [severity=critical], group_interval: 1m}
        - {matchers: [severity=info], group_by: []}
    - {receiver: odd, matchers: [constructor!=""]}
time_intervals: [{name: always, time_intervals: [{}]}]
`);

  test('a child inherits the receiver, grouping and timings, but no time interval', () => {
    const labels = { team: 'a', severity: 'critical' };
    expect(dispatcher.routesFor(labels)).toMatchObject([
      {
        id: 'route.routes[0].routes[0]',
        receiver: 'team',
        groupBy: 'all',
        groupWaitMs: 0,
        groupIntervalMs: 60_000,
        repeatIntervalMs: 86_400_000,
        muteTimeIntervals: [],
      },
    ]);
    expect(dispatcher.receiversAt(labels, new Date(), [])).toEqual(['team']);
    expect(dispatcher.receiversAt({ team: 'a' }, new Date(), [])).toEqual([]);
  });

  test('an empty group_by is not an absent one', () => {
    expect(dispatcher.routesFor({ team: 'a', severity: 'info' })).toMatchObject([{ groupBy: [] }]);
  });

  test('the root has the defaults, and gets what no child takes', () => {
    expect(dispatcher.routesFor({})).toMatchObject([
      { id: 'route', groupBy: ['alertname'], groupWaitMs: 30_000, groupIntervalMs: 300_000 },
    ]);
  });
});

describe('time intervals', () => {
  const isIn = (interval, time, list = 'time_intervals') => {
    const dispatcher = dispatcherFor({
      route: {
        receiver: 'r',
        routes: [{ mute_time_intervals: ['i'] }, { active_time_intervals: ['i'] }],
      },
      [list]: [{ name: 'i', time_intervals: [interval] }],
    });
    const [muted, inactive] = dispatcher.root.routes.map((route) =>
      dispatcher.mutedBy(route, new Date(time)),
    );
    expect([...muted, ...inactive]).toEqual(['i']);
    return muted.length > 0;
  };
  const times = [{ start_time: '09:00', end_time: '17:00' }];
  const location = 'Europe/Berlin';

  test.each([
    [{ times }, '2027-01-11T09:00:00Z', true],
    [{ times }, '2027-01-11T16:59:59Z', true],
    [{ times }, '2027-01-11T17:00:00Z', false],
    [{ times, location }, '2027-03-27T07:30:00Z', false],
    [{ times, location }, '2027-03-28T07:30:00Z', true],
    [{ weekdays: ['Monday:friday'] }, '2027-01-10T20:00:00Z', false],
    [{ weekdays: ['Monday:friday'], location: 'Asia/Kathmandu' }, '2027-01-10T18:15:00Z', true],
    [{ years: ['2027'], months: ['january:2'], location }, '2026-12-31T23:00:00Z', true],
    [{ days_of_month: ['-1'] }, '2028-02-28T12:00:00Z', false],
    [{ days_of_month: ['-1'] }, '2028-02-29T12:00:00Z', true],
    [{ days_of_month: ['30:31'] }, '2027-02-28T12:00:00Z', false],
    // Alertmanager takes the month in which clocks go forward to be a day shorter.
    [{ days_of_month: ['-1'], location }, '2027-03-30T12:00:00Z', true],
    [{ days_of_month: ['1:31'], location }, '2027-03-31T12:00:00Z', false],
    [{ days_of_month: ['-1'], location }, '2027-10-31T12:00:00Z', true],
    [{ weekdays: [] }, '2027-01-11T12:00:00Z', false],
    [{ weekdays: null }, '2027-01-11T12:00:00Z', true],
  ])('%j at %s: %s', (interval, time, expected) => {
    expect(isIn(interval, time)).toBe(expected);
    expect(isIn(interval, time, 'mute_time_intervals')).toBe(expected);
  });
});

describe('inhibitions', () => {
  const dispatcher = dispatcherFor(`
route: {receiver: r}
inhibit_rules:
  - {source_match: {a: x}, source_match_re: {b: y|z}, target_matchers: [c=t], equal: [site]}
`);
  const source = { a: 'x', b: 'y' };

  test.each([
    ['a label that both lack is equal', { c: 't' }, source, true],
    ['an empty label is an absent one', { c: 't', site: '' }, source, true],
    ['equal labels must agree', { c: 't', site: '1' }, { ...source, site: '2' }, false],
    ['a pattern is anchored', { c: 't' }, { a: 'x', b: 'yy' }, false],
    ['a source may also be a target', { c: 't' }, { ...source, c: 't' }, true],
    ['a target may also be a source', { ...source, c: 't' }, source, true],
    ['but not both at once', { ...source, c: 't' }, { a: 'x', b: 'z', c: 't' }, false],
  ])('%s', (_, labels, firing, expected) => {
    const sources = dispatcher.inhibitedBy(labels, [labels, firing]).map((each) => each.source);
    expect(sources).toEqual(expected ? [firing] : []);
  });
});

test('what a trace is sure of holds for every value of an unknown label', () => {
  const matchers = fc.array(
    fc.constantFrom('a=x', 'a!=x', 'a=~x|y', 'a=""', 'b=x', 'b!=x', 'b=~".+"'),
    { maxLength: 2 },
  );
  const routesOf = (depth) =>
    fc.array(
      fc.record({
        matchers,
        receiver: fc.constantFrom('one', 'two', 'silent', undefined),
        continue: fc.boolean(),
        mute_time_intervals: fc.constantFrom([], [], ['always']),
        routes: depth > 0 ? routesOf(depth - 1) : fc.constant([]),
      }),
      { maxLength: 3 },
    );
  const rule = fc.record({
    source_matchers: matchers,
    target_matchers: matchers,
    equal: fc.subarray(['a', 'b']),
  });
  const values = ['', 'x', 'y', 'z'];
  const firing = fc.record({ a: fc.constantFrom(...values), b: fc.constantFrom(...values) });
  const answerOf = (cases) => (cases.every(Boolean) ? 'yes' : cases.some(Boolean) ? 'maybe' : 'no');
  const time = new Date(0);
  fc.assert(
    fc.property(routesOf(2), rule, firing, (routes, inhibitRule, source) => {
      const dispatcher = dispatcherFor({
        route: { receiver: 'silent', routes },
        receivers: ['one', 'two'].map((name) => ({ name, webhook_configs: [{}] })),
        time_intervals: [{ name: 'always', time_intervals: [{}] }],
        inhibit_rules: [inhibitRule],
      });
      const trace = traceAlert(
        dispatcher,
        (name) => (name === 'a' ? { presence: 'maybe' } : oneOf(['x'])),
        time,
      );
      const alerts = values.map((a) => ({ a, b: 'x' }));
      const told = alerts.map((labels) =>
        dispatcher.receiversAt(labels, time, []).filter((name) => name !== 'silent'),
      );
      for (const name of ['one', 'two']) {
        expect(trace.receivers.get(name) ?? 'no').toBe(
          answerOf(told.map((each) => each.includes(name))),
        );
      }
      expect(trace.isSent).toBe(answerOf(told.map((each) => each.length > 0)));
      const inhibited = answerOf(
        alerts.map((labels) => dispatcher.inhibitedBy(labels, [source]).length > 0),
      );
      expect([inhibited, 'maybe']).toContain(trace.inhibitionsAmong([source])[0]?.matches ?? 'no');
    }),
    { seed: 1, numRuns: 200 },
  );
});
