import { describeFinding, formatPath, routerOf } from '@crossplane-cortex/formats';
import { describe, expect, test } from '@jest/globals';
import { load } from 'js-yaml';
import { checkInput } from '../src/index.ts';
import {
  annotated,
  conditionOf,
  errorsOf,
  faultsOf,
  HOOK,
  input,
  observe,
  ofKind,
  RULE,
  run,
  runUnder,
  specOf,
  withRules,
} from './support/expansion.ts';

const hook = (name: string, fields = {}) => ({ ...HOOK, name, ...fields });
const PAGER = hook('pager', { severities: ['critical'] });
const NOC = hook('noc', { severities: ['critical'] });
const UNCLAIMED = hook('unclaimed', { unrouted: true });
const alert = (name: string, labels = {}) => ({ ...RULE, alert: name, labels });
const fragmentOf = (expansion) => specOf(expansion, 'AlertmanagerConfig');
const configOf = (expansion) => load(fragmentOf(expansion).alertmanagerConfig);
const pathsOf = ({ findings }) => findings.map(({ path }) => formatPath(path));

function receiversOf(expansion, labels) {
  const route = routerOf(fragmentOf(expansion).alertmanagerConfig);
  return route(new Map(Object.entries(labels))).certain.filter((name) => name !== 'discard');
}

function withFault(spec, fault, fields = {}) {
  const first = runUnder(fields, spec);
  const observed = observe(first);
  const [{ key }] = ofKind(first, 'AlertmanagerConfig');
  observed[key].status.atProvider.receiverFaults = [{ message: 'no Secret', ...fault }];
  return runUnder(fields, spec, { observed });
}

describe('an alert that no notification takes', () => {
  const spec = { ...withRules(alert('A', { severity: 'critical' })), notifications: [PAGER] };

  test("goes to the base's receiver, and no other alert does", () => {
    const expansion = run(spec);
    expect(fragmentOf(expansion).baseReceiver).toBe('base');
    expect(receiversOf(expansion, { severity: 'page' })).toEqual(['base']);
    expect(receiversOf(expansion, { severity: 'critical' })).toEqual(['notify-pager']);
  });

  test('includes one whose only notification sends nothing', () => {
    const expansion = withFault(spec, { receiver: 'notify-pager', fallback: 'LeftOut' });
    expect(receiversOf(expansion, { severity: 'critical' })).toEqual(['notify-pager', 'base']);
    expect(conditionOf(expansion, 'AlertsRouted').status).toBe('False');
    expect(expansion.findings.map(describeFinding)).toEqual([
      expect.stringContaining('each notification that matches A sends nothing'),
    ]);
  });

  test('is not one whose notification runs its last good version', () => {
    const expansion = withFault(spec, { receiver: 'notify-pager', fallback: 'LastGood' });
    expect(receiversOf(expansion, { severity: 'critical' })).toEqual(['notify-pager']);
    expect(conditionOf(expansion, 'AlertsRouted').status).toBe('True');
  });
});

describe("the platform's notifications", () => {
  const platform = { notifications: [NOC, UNCLAIMED] };

  test.each([
    ['critical', ['platform-noc']],
    ['warning', ['notify-noc']],
    ['info', ['platform-unclaimed', 'base']],
  ])("share severity %s with a team's of the same name as %j", (severity, receivers) => {
    const notifications = [hook('noc', { severities: ['warning'] })];
    expect(receiversOf(runUnder(platform, { notifications }), { severity })).toEqual(receivers);
  });

  test("have a group key of their own, beside a team's with the same filter", () => {
    const { routes } = configOf(runUnder(platform, { notifications: [NOC] })).route;
    expect(routes.slice(0, 3).map(({ matchers }) => matchers)).toEqual([
      ['severity=~"critical"'],
      ['severity=~"critical"', 'cortexmetrics_notification!="platform-noc"'],
      ['cortexmetrics_notification!="platform-unclaimed"'],
    ]);
  });

  test('serve an XR with none, are outside policy, and a catch-all routes nothing', () => {
    const rules = withRules(alert('A', { severity: 'critical' }), alert('B'));
    const expansion = runUnder({ ...platform, policy: { receiverTypes: [] } }, rules);
    expect(receiversOf(expansion, { severity: 'critical' })).toEqual(['platform-noc']);
    expect(expansion.status.unroutedAlerts).toEqual(['g/B']);
  });

  test("keep their own Secrets, whose faults name the input's field", () => {
    const slack = (name: string) => ({ name: 'n', slack: { urlSecretRef: { name, key: 'k' } } });
    const [fields, spec] = [
      { notifications: [slack('theirs')] },
      { notifications: [slack('own')] },
    ];
    const [own, theirs] = fragmentOf(runUnder(fields, spec)).variables;
    expect(own.name).not.toBe(theirs.name);
    const fault = { receiver: 'platform-n', variable: theirs.name, fallback: 'LeftOut' };
    expect(withFault(spec, fault, fields).status.failures[0].message).toMatch(
      /^input\.notifications\[0\]\.slack\.urlSecretRef: /,
    );
  });

  test.each([
    [{ matchers: ['a =~ "("'] }, 'matchers[0]'],
    [{ name: 'noc' }, 'name'],
    [{ groupInterval: '0s' }, 'groupInterval'],
  ])('are refused for %j at the input, whatever the XR skips', (fields, field) => {
    const faulty = { ...input, notifications: [NOC, hook('other', fields)] };
    const expected = [`input.notifications[1].${field}`];
    expect(faultsOf(run({}, { input: faulty, xr: annotated('skip-validation', {}) }))).toEqual(
      expected,
    );
    expect(faultsOf({ findings: checkInput(faulty, {}) })).toEqual(expected);
  });

  test('need a channel', () => {
    expect(faultsOf(runUnder({ notifications: [{ name: 'n' }] }, {}))).toEqual([
      'input.notifications[0]',
    ]);
  });

  test('count towards the limit on Secrets', () => {
    const secretKeyRef = { name: 's', key: 'k' };
    const variables = Array.from({ length: 130 }, (_, i) => ({ name: `V${i}`, secretKeyRef }));
    const raw = { receiver: { discord_configs: [{ webhook_url: '$(V0)' }] }, variables };
    const notifications = [{ name: 'n', raw }];
    expect(errorsOf(runUnder({ notifications }, { notifications }))).toEqual([
      expect.stringContaining('260 times, with the 130 of input.notifications'),
    ]);
  });
});

test("an SLO's page inhibits only a ticket that names an SLO", () => {
  const [rule] = configOf(run({ notifications: [HOOK] })).inhibit_rules;
  expect(rule.target_matchers).toEqual(['sloth_severity="ticket"', 'sloth_slo!=""']);
  expect(rule.equal).toContain('sloth_slo');
});

describe('matchers', () => {
  test('narrow a notification, and coverage follows them', () => {
    const expansion = run({
      ...withRules(
        alert('Noisy', { env: 'prod' }),
        alert('Prod', { env: 'prod' }),
        alert('Dev', { env: 'dev' }),
        alert('Any'),
      ),
      notifications: [hook('chat', { matchers: ['alertname != "Noisy"', 'env=~prod|stage'] })],
    });
    expect(receiversOf(expansion, { alertname: 'Prod', env: 'prod' })).toEqual(['notify-chat']);
    expect(receiversOf(expansion, { alertname: 'Noisy', env: 'prod' })).toEqual(['base']);
    expect(expansion.status).toMatchObject({
      unroutedAlerts: ['g/Dev', 'g/Noisy'],
      unknownRoutingAlerts: ['g/Any'],
    });
  });

  test('keep text that looks like a variable', () => {
    const expansion = run({
      ...withRules(alert('A', { path: '$(URL)' })),
      notifications: [hook('chat', { matchers: ['path="$(URL)"'] })],
    });
    expect(expansion.findings).toEqual([]);
    expect(configOf(expansion).route.routes[0].matchers).toEqual(['path="$$(URL)"']);
  });

  test.each(['severity', 'a="b', 'a=~"("'])('%s is refused, once', (text) => {
    expect(faultsOf(run({ notifications: [hook('n', { matchers: ['a=b', text] })] }))).toEqual([
      'spec.notifications[0].matchers[1]',
    ]);
  });

  test.each([
    ['a=~"("', ['spec.notifications[0].matchers[0]']],
    ['"service.name"="a"', []],
  ])(
    '%s would hold up every notification, and under skip-validation fails at %j',
    (text, paths) => {
      const spec = { notifications: [hook('n', { matchers: [text] })] };
      expect(faultsOf(run(spec))).toEqual(['spec.notifications[0].matchers[0]']);
      expect(faultsOf(run(spec, { xr: annotated('skip-validation', spec) }))).toEqual(paths);
    },
  );
});

describe('a heartbeat', () => {
  const heartbeat = { url: 'https://switch.example/', interval: '2m' };
  const labelsOf = (expansion) => {
    const [{ alert: alertname, labels }] = specOf(expansion, 'RuleGroup').rules;
    return { alertname, ...labels };
  };

  test('goes to its URL alone, is never muted or resolved, and breaks no policy', () => {
    const policy = { severities: ['critical'], requiredAnnotations: ['x'], minInterval: '90s' };
    const maintenance = [{ name: 'w', start: '2027-01-01T00:00:00Z', end: '2027-01-02T00:00:00Z' }];
    const expansion = runUnder(
      { policy, notifications: [hook('all'), UNCLAIMED] },
      { heartbeat, maintenance, notifications: [HOOK] },
    );
    expect(expansion.findings).toEqual([]);
    expect(specOf(expansion, 'RuleGroup').interval).toBe('1m30s');
    expect(receiversOf(expansion, labelsOf(expansion))).toEqual(['heartbeat']);
    const { route, receivers } = configOf(expansion);
    expect(route.routes[0]).toMatchObject({ group_interval: '2m', repeat_interval: '1m' });
    expect(route.routes[0]).not.toHaveProperty('mute_time_intervals');
    expect(receivers.find(({ name }) => name === 'heartbeat').webhook_configs).toMatchObject([
      { url: heartbeat.url, send_resolved: false },
    ]);
  });

  test.each([
    [['slack'], ['spec.heartbeat']],
    [['webhook'], []],
    [['raw'], []],
  ])('under the receiverTypes %j fails at %j', (receiverTypes, paths) => {
    expect(faultsOf(runUnder({ policy: { receiverTypes } }, { heartbeat }))).toEqual(paths);
  });

  test("cannot be faked by a team's label without a finding", () => {
    const labels = { cortexmetrics_heartbeat: 'true' };
    const spec = { ...withRules(alert('Heartbeat', labels)), notifications: [HOOK] };
    expect(pathsOf(run(spec))).toEqual([
      'spec.ruleGroups[0].rules[0].labels.cortexmetrics_heartbeat',
    ]);
    expect(faultsOf(run({ services: [{ name: 'a', labels }] }))).toEqual([
      'spec.services[0].labels.cortexmetrics_heartbeat',
    ]);
  });

  test("is not unrouted, and leaves other alerts to the base's receiver", () => {
    const expansion = run({ heartbeat });
    expect(conditionOf(expansion, 'AlertsRouted').status).toBe('True');
    expect(receiversOf(expansion, { alertname: 'Heartbeat' })).toEqual(['base']);
  });

  test("of another XR reaches nothing under routeTeamAlerts, not even this XR's URL", () => {
    const expansion = run({ heartbeat, routeTeamAlerts: true, notifications: [HOOK] });
    const other = { ...labelsOf(expansion), declared_by: 'TeamMonitoring.other' };
    expect(receiversOf(expansion, other)).toEqual([]);
  });

  test.each([
    [{ heartbeat: {} }, 'spec.heartbeat'],
    [{ heartbeat: { ...heartbeat, interval: '0s' } }, 'spec.heartbeat.interval'],
    [{ heartbeat, ruleGroups: [{ name: 'heartbeat', rules: [RULE] }] }, 'spec.ruleGroups[0].name'],
  ])('%j is refused at %s', (spec, path) => {
    expect([...new Set(faultsOf(run(spec)))]).toEqual([path]);
  });
});

describe('a maintenance window', () => {
  const MINUTE = 60_000;
  const window = (name: string, services?: string[]) => ({
    name,
    start: '2027-01-09T22:00:00Z',
    end: '2027-01-10T02:00:00Z',
    services,
  });

  /** As Alertmanager's ContainsTime. */
  function contains({ years, months, days_of_month, times }, ms: number) {
    const date = new Date(ms);
    const clock = date.toISOString().slice(11, 16);
    const within = (ranges, value: number) =>
      ranges?.some((range) => {
        const [first, last] = range.split(':').map(Number);
        return first <= value && value <= last;
      }) ?? true;
    return (
      within(years, date.getUTCFullYear()) &&
      within(months, date.getUTCMonth() + 1) &&
      within(days_of_month, date.getUTCDate()) &&
      (times?.some(({ start_time, end_time }) => start_time <= clock && clock < end_time) ?? true)
    );
  }

  test.each([
    ['2027-01-09T22:00:00Z', '2027-01-10T02:00:00Z'],
    ['2027-01-09T10:15:00+05:45', '2027-01-09T10:16:00+05:45'],
    ['2026-12-31T23:30:00Z', '2027-01-01T00:30:00Z'],
    ['2027-01-01T00:30:00+02:00', '2026-12-31T20:00:00-08:00'],
    ['2028-02-27T12:00:00Z', '2028-03-01T00:00:00Z'],
    ['2027-01-01T00:00:00Z', '2027-04-01T00:00:00Z'],
    ['2026-10-15T06:07:00Z', '2029-03-04T08:09:00Z'],
  ])('from %s to %s covers just that', (start, end) => {
    const expansion = run({ maintenance: [{ name: 'w', start, end }], notifications: [HOOK] });
    const [{ time_intervals: intervals }] = configOf(expansion).time_intervals;
    const [from, to] = [Date.parse(start), Date.parse(end)];
    const samples = [from - MINUTE, from, to - MINUTE, to];
    for (let ms = Date.UTC(2025, 11); ms < Date.UTC(2030, 1); ms += 181 * MINUTE) samples.push(ms);
    const isMuted = (ms: number) => intervals.some((interval) => contains(interval, ms));
    expect(samples.filter((ms) => isMuted(ms) !== (from <= ms && ms < to))).toEqual([]);
  });

  test.each([
    ['a', ['all', 'one', 'two']],
    ['b', ['all', 'two']],
    ['c', ['all']],
  ])('mutes service %s in %j, on a route with the usual key', (service, names) => {
    const maintenance = [window('all'), window('one', ['a']), window('two', ['a', 'b'])];
    for (const notification of [PAGER, { ...PAGER, services: ['a', 'b', 'c'] }]) {
      const [usual] = configOf(run({ notifications: [notification] })).route.routes;
      const spec = { maintenance, notifications: [notification] };
      const { routes } = configOf(runUnder({ notifications: [NOC] }, spec)).route;
      const delivering = routes.filter((route) => {
        const config = JSON.stringify({ route: { receiver: 'discard', routes: [route] } });
        const labels = new Map(Object.entries({ service, severity: 'critical' }));
        return routerOf(config)(labels).certain[0] !== 'discard';
      });
      expect(delivering.map(({ routes: _discarding, ...route }) => route)).toEqual([
        { ...usual, mute_time_intervals: names.map((name) => `maintenance-${name}`) },
        {
          receiver: 'platform-noc',
          matchers: ['severity=~"critical"', 'cortexmetrics_notification!="platform-noc"'],
          continue: true,
        },
      ]);
    }
  });

  test('never makes two groups of one key, and warns where that takes another grouping', () => {
    const notifications = [hook('n', { groupBy: ['alertname'] })];
    const expansion = run({
      services: [{ name: 'a' }],
      maintenance: [window('w', ['a'])],
      notifications,
    });
    expect(pathsOf(expansion)).toEqual(['spec.notifications[0].groupBy']);
    expect(configOf(expansion).route.routes.map((route) => route.group_by)).toEqual([
      ['alertname'],
      ['alertname', 'service'],
    ]);
  });

  test.each([
    ['a known service', {}, []],
    [
      'a misspelt service',
      { maintenance: [window('w', ['a', 'b'])] },
      ['maintenance[0].services[1]'],
    ],
    ['a templated service', withRules(alert('A', { service: '{{ $labels.job }}' })), []],
    ["another resource's service", { ruleGroups: [], routeTeamAlerts: true }, []],
    [
      'no notifications',
      { ruleGroups: [], services: [{ name: 'a' }], notifications: [] },
      ['maintenance'],
    ],
    ['a week', { maintenance: [{ ...window('w'), end: '2027-01-16T22:00:00Z' }] }, []],
    [
      'a slip in the year',
      { maintenance: [{ ...window('w'), end: '2028-01-10T02:00:00Z' }] },
      ['maintenance[0].end'],
    ],
  ])('with %s warns only where it should', (_name, fields, paths) => {
    const expansion = run({
      ...withRules(alert('A', { service: 'a' })),
      notifications: [HOOK],
      maintenance: [window('w', ['a'])],
      ...fields,
    });
    expect(pathsOf(expansion)).toEqual(paths.map((path) => `spec.${path}`));
    expect(faultsOf(expansion)).toEqual([]);
  });

  test.each([
    [{ end: '2027-01-09T23:00:00+01:00' }, 'end'],
    [{ start: '2027-01-09 22:00' }, 'start'],
    [{ end: '2027-02-30T00:00:00Z' }, 'end'],
  ])('with %j is refused at %s', (fields, field) => {
    expect(faultsOf(run({ maintenance: [{ ...window('w'), ...fields }] }))).toEqual([
      `spec.maintenance[0].${field}`,
    ]);
  });
});
