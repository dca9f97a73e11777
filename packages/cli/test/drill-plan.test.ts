import { dispatcherOf, matchesWhole } from '@crossplane-cortex/formats';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { routingOf } from '../src/alerting/routing.ts';
import { samplesOf } from '../src/drill/pattern-samples.ts';
import { planDrill } from '../src/drill/plan.ts';
import { findTarget } from '../src/drill/target.ts';
import { ALWAYS, documentOf, NOWHERE, plainDocument } from './drill-support.ts';
import { composition, teamMonitoring } from './support.ts';

const ID = 'kxqtbw';
const NOW = Date.parse('2027-01-09T23:00:00Z');
const MARKS = { alertname: `Drill-${ID}`, cortexmetrics_drill: ID };

function plan(document, name, { firing = [], silences = [], given = {}, nowMs = NOW } = {}) {
  const routing = routingOf([], document);
  const dispatcher = dispatcherOf(routing.config);
  const situation = { id: ID, nowMs, routing, dispatcher, firing, silences };
  const planned = planDrill(findTarget(name, routing), given, situation);
  return {
    ...planned,
    told: planned.recipients?.map(({ notification }) => notification.name),
    codes: (planned.obstacles ?? planned.warnings).map(({ code }) => code),
  };
}

const routes = (list, more?) => plainDocument({ group_by: ['alertname'], routes: list }, more);
const to = (receiver, ...matchers) => ({ receiver, matchers });
const also = (...route) => ({ ...to(...route), continue: true });
const silence = (name, operator, value, fields = {}) => ({
  id: 's1',
  state: 'active',
  matchers: [{ name, operator, value }],
  startsAt: new Date(NOW - 1000),
  endsAt: new Date(NOW + 3_600_000),
  createdBy: 'on-call',
  ...fields,
});

describe('labels that reach one receiver alone', () => {
  test.each([
    ['a value that the other refuses', [also('a', 's=~"x|y"'), also('b', 's="x"')], { s: 'y' }],
    ['no value at all', [also('a'), also('b', 's=~".+"')], {}],
    ['any value', [also('a'), also('b', 's=""')], { s: `drill-${ID}` }],
    ["the other's exception", [also('a'), also('b', 's!="x"')], { s: 'x' }],
    ['past an earlier route', [to('b', 's!~"x.+"'), to('a')], { s: `xdrill-${ID}` }],
    ["past the route's child", [{ ...to('a'), routes: [to('b', 's!="x"')] }], { s: 'x' }],
    ['by its second route', [also('a', 's="x"'), to('b', 's="x"'), to('a', 't="y"')], { t: 'y' }],
    ['two patterns at once', [to('a', 's=~"db-[0-9].*"', 's=~".*-eu"')], { s: expect.any(String) }],
    [
      'the older syntax',
      [{ receiver: 'a', match: { s: 'x' }, match_re: { t: 'y|z' } }],
      { s: 'x', t: 'y' },
    ],
    ['a label named like a property', [to('a', 'constructor="x"')], { constructor: 'x' }],
  ])('%s', (_name, list, labels) => {
    const planned = plan(routes(list), 'a');
    expect(planned).toMatchObject({ told: ['a'], codes: [] });
    expect(planned.labels).toEqual({ ...MARKS, ...labels });
  });

  test('the root receiver', () => {
    const document = plainDocument({ receiver: 'a', routes: [to('b', 's!="x"')] });
    expect(plan(document, 'a')).toMatchObject({ told: ['a'], labels: { s: 'x' } });
  });

  test('where another cannot be avoided, it is named', () => {
    expect(plan(routes([also('b'), also('a', 's="x"'), also('null')]), 'a')).toMatchObject({
      told: ['a', 'b'],
      receivers: ['b', 'a', 'null'],
      codes: ['disturbs-other'],
    });
  });

  test('one that is muted is not disturbed', () => {
    const list = [{ ...also('b'), mute_time_intervals: ['always'] }, also('a')];
    expect(plan(routes(list, ALWAYS), 'a')).toMatchObject({ told: ['a'], codes: ['muted-other'] });
  });

  test('given labels stay, whatever they cost', () => {
    const document = routes([also('a', 's=~"x|y"'), also('b', 's="x"')]);
    expect(plan(document, 'a', { given: { s: 'x' } }).told).toEqual(['a', 'b']);
    expect(plan(document, 'a', { given: { s: 'z' } }).codes).toEqual(['no-route']);
  });

  test("a route that needs a real alert's name gets it, with a warning", () => {
    const list = [{ ...to('a', 'alertname="Down"'), group_by: ['alertname', 'job'] }];
    expect(plan(routes(list), 'a')).toMatchObject({
      labels: { alertname: 'Down', job: `drill-${ID}`, cortexmetrics_drill: ID },
      codes: ['real-name'],
    });
  });

  test('a receiver behind a route that takes everything cannot be reached', () => {
    expect(plan(routes([to('b'), to('a')]), 'a').codes).toEqual(['no-route']);
  });

  test('on generated routes, no labels disturb fewer receivers', () => {
    const matcher = fc
      .tuple(
        fc.constantFrom('p', 'q', 'r'),
        fc.constantFrom(
          '="x"',
          '="y"',
          '=""',
          '!="x"',
          '!=""',
          '=~"x|y"',
          '!~"x|y"',
          '=~"x.+"',
          '!~"x.*"',
        ),
      )
      .map((parts) => parts.join(''));
    const tree = (depth) =>
      fc.array(
        fc.record({
          receiver: fc.constantFrom('a', 'b', 'c', 'd', 'null'),
          matchers: fc.array(matcher, { maxLength: 2 }),
          continue: fc.constantFrom(true, true, false),
          routes: depth > 0 ? tree(depth - 1) : fc.constant([]),
        }),
        { maxLength: 4 },
      );
    const values = ['', 'x', 'y', 'xx', 'other'];
    const everyAlert = values.flatMap((p) =>
      values.flatMap((q) => values.map((r) => ({ p, q, r }))),
    );
    const property = fc.property(tree(1), (list) => {
      const document = routes([...list, to('a', 'p="x"')]);
      const dispatcher = dispatcherOf(routingOf([], document).config);
      const toldOf = (labels) =>
        dispatcher.receiversAt(labels, new Date(NOW), []).filter((name) => name !== 'null');
      const reaching = everyAlert.map(toldOf).filter((told) => told.includes('a'));
      const { told, labels } = plan(document, 'a');
      expect(told?.length ?? Number.POSITIVE_INFINITY).toBe(
        Math.min(...reaching.map(({ length }) => length)),
      );
      if (told) expect(toldOf(labels).sort()).toEqual(told.toSorted());
    });
    fc.assert(property, {
      seed: Number(process.env.SEED ?? 1),
      numRuns: Number(process.env.DRILL_CASES ?? 150),
    });
  });
});

test.each([
  'checkout-.*',
  '(?i)prod(uction)?-(eu|us)-\\d{2,3}',
  '^[A-Z][a-z]+Down$',
  '[^a-z]+\\.example\\.com',
  '(?P<kind>db|cache)_[[:alpha:]]{4}',
  '\\Qa.b\\E\\w*?\\p{Lu}',
  '(ab){3}[é]\\x41',
])('a sample of %s matches it', (pattern) => {
  expect(samplesOf(pattern, `drill-${ID}`).some((text) => matchesWhole(pattern, text))).toBe(true);
});

describe('what would swallow a drill', () => {
  const document = routes([to('a', 's=~"x|y"')]);

  test('a silence is avoided, and mentioned', () => {
    expect(plan(document, 'a', { silences: [silence('s', '=', 'x')] })).toMatchObject({
      labels: { s: 'y' },
      codes: ['real-alerts-held'],
    });
  });

  test.each([
    [{}, ['silenced']],
    [{ state: 'pending', startsAt: new Date(NOW + 10_000) }, ['silenced']],
    [{ state: 'pending', startsAt: new Date(NOW + 600_000) }, []],
  ])('a silence of everything, with %j, gives %j', (fields, codes) => {
    const silences = [silence('s', '=~', '.+', fields)];
    expect(plan(document, 'a', { silences }).codes).toEqual(codes);
  });

  test('an inhibition is avoided, or else stops it', () => {
    const inhibiting = (matcher) =>
      routes([to('a', 's=~"x|y"')], {
        inhibit_rules: [{ source_matchers: ['alertname="Outage"'], target_matchers: [matcher] }],
      });
    const firing = [{ alertname: 'Outage' }];
    expect(plan(inhibiting('s="x"'), 'a', { firing }).labels.s).toBe('y');
    expect(plan(inhibiting('s!=""'), 'a', { firing }).codes).toEqual(['inhibited']);
  });

  test.each([
    ['2027-01-09T22:59:00Z', []],
    ['2027-01-09T22:59:45Z', ['muted']],
    ['2027-01-09T23:30:00Z', ['muted']],
  ])('with working hours that end at 23:00, %s gives %j', (time, codes) => {
    const times = [{ start_time: '09:00', end_time: '23:00' }];
    const hours = routes([{ ...to('a'), active_time_intervals: ['day'] }], {
      time_intervals: [{ name: 'day', time_intervals: [{ times }] }],
    });
    expect(plan(hours, 'a', { nowMs: Date.parse(time) }).codes).toEqual(codes);
  });
});

describe('what a drill would do to real alerts', () => {
  const inhibiting = (equal) =>
    routes([to('a', 's="page"')], {
      inhibit_rules: [{ source_matchers: ['s="page"'], target_matchers: ['s="ticket"'], equal }],
    });
  const firing = [{ alertname: 'Slow', s: 'ticket' }];

  test("it gets a value of its own for one of an inhibition's equal labels", () => {
    expect(plan(inhibiting(['cluster']), 'a')).toMatchObject({
      labels: { cluster: `drill-${ID}` },
      codes: [],
    });
  });

  test('where it cannot, it is sent only while there is nothing to inhibit', () => {
    expect(plan(inhibiting([]), 'a').codes).toEqual(['may-inhibit']);
    expect(plan(inhibiting([]), 'a', { firing }).obstacles).toMatchObject([
      { code: 'inhibits-firing' },
    ]);
  });

  const grouped = (group_by, matcher = 's=~"x|y"') => routes([{ ...to('a', matcher), group_by }]);

  test.each([[['alertname']], [['s', 'job']], [['...']]])(
    'grouped by %j it has its own group, and waits for group_wait',
    (groupBy) => {
      expect(plan(grouped(groupBy), 'a')).toMatchObject({ firingMs: 35_000, codes: [] });
    },
  );

  test('in a shared group it waits for group_interval, and keeps away from an incident', () => {
    const firing = [{ alertname: 'Down', s: 'x' }];
    expect(plan(grouped(['s']), 'a', { firing })).toMatchObject({
      labels: { s: 'y' },
      firingMs: 332_000,
      codes: ['shares-group'],
    });
    expect(plan(grouped(['s'], 's="x"'), 'a', { firing }).codes).toEqual(['joins-firing']);
  });

  test('a pager that hears of no resolution is pointed out', () => {
    const receivers = [
      { name: 'a', pagerduty_configs: [{ routing_key: 'k', send_resolved: false }] },
    ];
    const document = plainDocument({ receiver: 'a', group_by: ['alertname'] }, { receivers });
    expect(plan(document, 'a').codes).toEqual(['no-resolved-message']);
  });
});

describe("an XR's notifications", () => {
  const hook = (name, fields = {}) => ({ name, webhook: { url: NOWHERE }, ...fields });
  const spec = {
    services: [{ name: 'api' }, { name: 'db' }],
    heartbeat: { url: NOWHERE },
    maintenance: [
      {
        name: 'move',
        start: '2027-01-09T22:00:00Z',
        end: '2027-01-10T02:00:00Z',
        services: ['api'],
      },
    ],
    notifications: [
      hook('oncall', { severities: ['critical'], services: ['api', 'db'] }),
      hook('chat', { severities: ['critical', 'warning'], matchers: ['env != "test"'] }),
      hook('api', { severities: ['info'], services: ['api'] }),
    ],
  };
  const notifications = [
    hook('noc', { severities: ['critical'] }),
    hook('rest', { unrouted: true }),
  ];
  const base = JSON.parse(plainDocument({ receiver: 'root', group_by: ['alertname'] }).config);
  let made: Promise<object>;
  const document = () => {
    made ??= documentOf([teamMonitoring(spec)], {
      composition: composition('payments', { notifications }),
      base,
    });
    return made;
  };

  test.each([
    ['oncall', { severity: 'critical', service: 'db', env: 'test' }],
    ['chat', { severity: 'warning' }],
    ['noc', { severity: 'critical', env: 'test' }],
    ['root', {}],
  ])('%s is reached alone, with %j', async (name, labels) => {
    expect(plan(await document(), name)).toMatchObject({ told: [name], labels });
  });

  test("the platform's catch-all shares its alerts with the base's root receiver", async () => {
    expect(plan(await document(), 'rest').told).toEqual(['rest', 'root']);
  });

  test('one whose services are all in maintenance is muted', async () => {
    expect(plan(await document(), 'api').obstacles).toEqual([
      { code: 'muted', message: expect.stringContaining('by the maintenance window move;') },
    ]);
  });

  test('the heartbeat takes no drill', async () => {
    const stored = await document();
    expect(() => plan(stored, 'heartbeat')).toThrow('false sign of life');
  });
});
