import { describeFinding, formatPath } from '@crossplane-cortex/formats';
import { describe, expect, test } from '@jest/globals';
import { conditionOf, HOOK, RULE, run, runUnder, withRules } from './support/expansion.ts';

const alert = (labels, expr = RULE.expr) => ({ alert: 'Down', expr, labels });
const pager = (filter) => ({ ...HOOK, name: 'pager', ...filter });
const described = ({ findings }, code: string) =>
  findings
    .filter((each) => each.code === code)
    .map(({ path, message }) => `${formatPath(path)}: ${message.split('; ').at(-1)}`);

describe('unused-notification', () => {
  const SHOP = [
    alert({ severity: 'critical', service: 'checkout' }, 'up{env="prod"} == 0'),
    alert({ severity: 'warning', service: 'search' }, 'sum(up) < 2'),
  ];
  const unused = (filter, rules = SHOP, rest = {}) =>
    described(
      run({ ...withRules(...rules), notifications: [pager(filter), HOOK], ...rest }),
      'unused-notification',
    ).map((line) => line.replace('spec.notifications[0]', ''));

  test("names each misspelt value, and does not blame a pack's alerts", () => {
    const { findings } = run({
      services: [{ name: 'checkout', packs: [{ name: 'http' }] }],
      notifications: [pager({ severities: ['critcal'], services: ['chekout'] }), HOOK],
    });
    expect(findings.map(describeFinding)).toEqual([
      'spec.notifications[0].severities[0]: the notification is never sent, since no alert of this resource has severity "critcal"; did you mean "critical"? [unused-notification]',
      'spec.notifications[0].services[0]: the notification is never sent, since no alert of this resource has service "chekout"; did you mean "checkout"? [unused-notification]',
    ]);
  });

  test.each([
    [{ severities: ['page'] }, ['.severities[0]: did you mean "critical"?']],
    [{ severities: ['p1', 'Critical'] }, ['.severities[1]: did you mean "critical"?']],
    [{ severities: ['info'] }, ['.severities[0]: they have "critical", "warning"']],
    [{ severities: ['critical'], services: ['search'] }, [': widen one']],
    [{ matchers: ['service!="a"', 'env="prd"'] }, ['.matchers[1]: did you mean "prod"?']],
    [{ matchers: ['alertname="Dwn"'] }, ['.matchers[0]: did you mean "Down"?']],
    [{ matchers: ['team="other"'] }, ['.matchers[0]: they have "payments"']],
    [{ severities: ['warning', 'critcal'] }, ['.severities[1]: did you mean "critical"?']],
    [{ services: ['search', 'check-out'] }, ['.services[1]: did you mean "checkout"?']],
    [{ severities: ['warning', 'info', 'page'] }, []],
    [{ services: ['search', 'billing', 'checkout2'] }, []],
    [{ matchers: ['region="eu"'] }, []],
    [{ workingHours: { timeZone: 'UTC' } }, []],
  ])('for %j is %j', (filter, expected) => {
    expect(unused(filter)).toEqual(expected);
  });

  test('is not claimed where series may bring the value, unless that is a near miss', () => {
    const rules = [...SHOP, alert({ severity: 'info' })];
    expect(unused({ services: ['billing'] }, rules)).toEqual([]);
    expect(unused({ services: ['chekout'] }, rules)).toEqual([
      '.services[0]: did you mean "checkout"?',
    ]);
    const templated = [...SHOP, alert({ severity: '{{ $labels.level }}' })];
    expect(unused({ severities: ['page'] }, templated)).toEqual([]);
  });

  test("is not claimed of others' alerts, of no alerts, or of the platform's notifications", () => {
    const filter = { severities: ['info'] };
    expect(unused(filter, SHOP, { routeTeamAlerts: true })).toEqual([]);
    expect(unused(filter, [{ record: 'job:up', expr: 'up' }])).toEqual([]);
    const spec = { ...withRules(...SHOP), notifications: [HOOK] };
    expect(runUnder({ notifications: [pager(filter)] }, spec).findings).toEqual([]);
  });
});

describe('unknown-severity', () => {
  const slips = (severity: string, filter, others = [HOOK], rest = {}) =>
    described(
      run({
        ...withRules(alert({ severity, service: 'a' })),
        notifications: [pager(filter), ...others],
        ...rest,
      }),
      'unknown-severity',
    );
  const CRITICAL = { severities: ['critical'] };
  const FOUND = ['spec.ruleGroups[0].rules[0]: did you mean "critical"?'];

  test.each(['page', 'Critical', 'CRITICAL', 'crit', 'critcal', 'critical '])(
    '%j is a slip for critical',
    (severity) => {
      expect(slips(severity, CRITICAL)).toEqual(FOUND);
      expect(slips(severity, { matchers: ['severity=~"critical|info"'] })).toEqual(FOUND);
    },
  );

  test.each([
    ['warning', ['critical']],
    ['info', ['critical', 'warning']],
    ['none', ['critical', 'page']],
    ['error', ['critical']],
    ['minor', ['major']],
    ['sev2', ['sev1']],
    ['P3', ['P1', 'P2']],
    ['page', ['critical', 'page']],
    ['{{ $labels.level }}', ['critical']],
  ])('%j is no slip for %j', (severity, severities) => {
    expect(slips(severity, { severities })).toEqual([]);
  });

  test('is quiet where a notification picks the alert, or the other severity would not help', () => {
    expect(slips('page', CRITICAL, [{ ...HOOK, matchers: ['alertname="Down"'] }])).toEqual([]);
    expect(slips('page', { ...CRITICAL, services: ['b'] })).toEqual([]);
  });

  test('shows a misspelt notification under routeTeamAlerts', () => {
    const found = slips('critical', { severities: ['critcal'] }, [HOOK], { routeTeamAlerts: true });
    expect(found).toHaveLength(1);
  });

  test('is a hint in unrouted-alert where nothing takes the alert', () => {
    const spec = { ...withRules(alert({ severity: 'page' })), notifications: [pager(CRITICAL)] };
    expect(described(run(spec), 'unknown-severity')).toEqual([]);
    expect(described(run(spec), 'unrouted-alert')).toEqual([
      'spec.ruleGroups[0].rules[0]: did you mean severity "critical"?',
    ]);
  });
});

test.each([
  ['up{env="prod"} == 0', ['env="prod"'], 'True'],
  ['sum(up{env="prod"}) == 0', ['env="prod"'], 'False'],
  ['up{env="prod"} == 0 or absent(up)', ['env="prod"'], 'False'],
  ['up == 0', ['env="prod"'], 'Unknown'],
  ['up == 0', ['env="prod"', 'env!="prod"'], 'True'],
])('AlertsRouted follows the labels of %s to %j', (expr, matchers, status) => {
  const notifications = matchers.map((each, index) =>
    pager({ name: `n${index}`, matchers: [each] }),
  );
  const expansion = run({ ...withRules(alert({}, expr)), notifications });
  expect(conditionOf(expansion, 'AlertsRouted').status).toBe(status);
});
