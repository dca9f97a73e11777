import { describe, expect, test } from '@jest/globals';
import { checkRuleGroup, formatPath } from '../src/index.ts';

const PLATFORM = {
  matchers: { ns: 'shop' },
  onRecords: { ns: 'shop', team: 'shop' },
  onAlerts: { ns: 'shop', team: 'shop', declared_by: 'main' },
};

const alert = (expr, fields = {}) => ({ alert: 'A', expr, ...fields });
const record = (expr, fields = {}) => ({ record: 'job:x', expr, ...fields });
const findingsOf = (rules, platform?, group = {}) =>
  checkRuleGroup({ name: 'g', rules: [rules].flat(), ...group }, { platform });
const codesOf = (...args) => findingsOf(...args).map(({ code }) => code);

/** The only finding of a rule is a warning that points at `pointedAt` in `text`. */
function expectOne(findings, code, text, pointedAt, message) {
  expect(findings).toMatchObject([
    { severity: 'warning', code, message: expect.stringContaining(message) },
  ]);
  const { offset } = findings[0].position;
  expect(text.slice(offset, offset + pointedAt.length)).toBe(pointedAt);
}

describe('label-dropped', () => {
  const reading = (expr, summary = '{{ $labels.pod }}', fields = {}) =>
    alert(expr, { annotations: { summary }, ...fields });

  test.each([
    ['sum by (job) (x) > 1', 'sum by (job) drops it; keep it with by (pod)'],
    ['max without (pod) (x) > 1', 'take pod out of without'],
    ['sum by (pods) (x) > 1', 'did you mean pods?'],
    ['absent(x{pod=~"a.*"})', 'absent returns only the labels that a plain selector matches'],
    ['absent(x{pod="a"} == 1)', 'matches with =; take it out of the text'],
    ['x / on (job) y > 1', 'the join with on (job) drops it; keep it with group_left'],
    ['sum by (job) (x) / on (job) y > 1', 'sum by (job) drops it'],
    ['sum by (job) (x) * on (job) group_left (node) y > 1', 'sum by (job) drops it'],
    ['x{pod=""} > 1', 'picks only series without it'],
    ['sum(x) > 1 or absent(x)', 'sum drops it'],
    [
      'x > 1 and absent(y) and z',
      'and matches only series without it, and perhaps none, since on its right absent',
    ],
    [
      'count(x) / y > 1',
      '/ matches only series without it, and perhaps none, since on its left count',
    ],
  ])('in %s', (expr, message) => {
    const summary = 'Pod {{ $labels.pod }}, again {{ $labels.pod }}';
    expectOne(findingsOf(reading(expr, summary)), 'label-dropped', summary, '$labels.pod', message);
  });

  test.each([
    'x > 1',
    'topk by (job) (3, x) > 1',
    'x > 1 or absent(x)',
    'x > scalar(sum(y))',
    'x > 1 and on () absent(y)',
    'x > 1 unless on (job) sum by (job) (y)',
    'absent_over_time(x{pod="a"}[5m])',
    'sum by (job) (x) * on (job) group_left (pod) y > 1',
    'sum by (job) (x) < on (job) group_right y',
    'label_replace(sum by (name) (x), "pod", "$1", "name", "(.*)-.*") > 1',
    'count_values("pod", x) > 1',
  ])('not in %s', (expr) => {
    expect(findingsOf(reading(expr))).toEqual([]);
  });

  test.each([
    ['{{ .Labels.pod }}', true],
    ['{{ index $labels "pod" }}', true],
    ['{{ printf "%s" $labels.pod | toUpper }}', true],
    ['{{ with $labels }}{{ .pod }}{{ end }}', true],
    ['{{ range query "x" }}{{ $.Labels.pod }}{{ end }}', true],
    ['{{ if $labels.job }}{{ $labels.pod }}{{ end }}', true],
    ['{{ if $labels.pod }}a{{ end }}{{ $labels.pod }}', true],
    ['{{ if $labels.pod }}{{ $labels.pod }}{{ end }}', false],
    ['{{ with $labels.pod }}{{ . }}{{ end }}', false],
    ['{{ or $labels.pod "all" }}', false],
    ['{{ range query "x" }}{{ .Labels.pod }}{{ end }}', false],
    ['{{ (query "x" | first).Labels.pod }}', false],
    ['{{ $labels := $externalLabels }}{{ $labels.pod }}', false],
    ['{{ $externalLabels.pod }} $labels.pod {{/* $labels.pod */}} {{ "$labels.pod" }}', false],
  ])('%s reads it: %s', (summary, isRead) => {
    expect(codesOf(reading('sum by (job) (x) > 1', summary))).toEqual(
      isRead ? ['label-dropped'] : [],
    );
  });

  test("labels are templates too, the group's included, and see none of each other", () => {
    const rule = alert('sum(x) > 1', { labels: { tier: '1', route: 't{{ $labels.tier }}' } });
    const findings = findingsOf(rule, undefined, { labels: { where: '{{ $labels.pod }}' } });
    expect(findings.map(({ path, message }) => `${formatPath(path)}: ${message}`)).toEqual([
      expect.stringMatching(/^labels\.where: .*sum drops it/),
      expect.stringMatching(/^rules\[0\]\.labels\.route: .*write the value itself/),
    ]);
  });

  test('a forced matcher gives absent a label, and an unknown platform may force any', () => {
    const rule = reading('absent(x)', '{{ $labels.ns }}');
    expect(codesOf(rule)).toEqual(['label-dropped']);
    expect(codesOf(rule, PLATFORM)).toEqual([]);
    expect(codesOf(rule, 'unknown')).toEqual([]);
    expect(codesOf(reading('sum(x) > 1'), 'unknown')).toEqual(['label-dropped']);
  });

  test('what the group records has the labels of its rules', () => {
    const recorded = record('sum by (job) (x)');
    expect(findingsOf([recorded, reading('job:x > 1')])).toMatchObject([
      { message: expect.stringContaining('keep pod in the rule that records them') },
    ]);
    const other = record('sum by (pod) (y)', { labels: { from: 'y' } });
    expect(codesOf([recorded, other, reading('job:x > 1')])).toEqual([]);
    expect(codesOf([recorded, reading('job:x{node="a"} > 1')])).toEqual([]);
    expect(codesOf([record('job:x + 1'), reading('job:x > 1')])).toEqual([]);
  });
});

describe('never-matches', () => {
  test.each([
    ['x{a="1", a="2"}', 'a="2"', 'contradicts a="1"'],
    ['x{a=~"4..", a=~"5.."}', 'a=~"5.."', 'write alternatives as =~"a|b"'],
    ['x{a="1", a!~"1|2"}', 'a!~', 'contradicts a="1"'],
    ['x{a!~".*"}', 'a!~', 'rules out every value'],
    ['x{a="hit"} + x{a="miss"}', '+', 'a is "hit" on the left, and "miss" on the right'],
    ['sum by (a) (x{a=~"5.."}) / sum(x)', '/', 'the label a is missing only on the right'],
    ['x / ignoring (a) y{a="1"} and y{a="1"}', 'and', 'missing only on the left'],
    ['x{a="1"} * on (a) group_left sum(y)', '*', 'take a out of on'],
    ['x{a="1"} unless count(y)', 'unless', 'it removes nothing'],
    // Neither ignoring (a) nor by (a) would do, since x has other labels too.
    ['x{a="1"} / sum(y)', '/', 'sum drops it; aggregate both sides alike, or match with on (…)'],
    ['x{a="1"} and hour() > 8', 'and', 'hour() returns no labels; match with on ()'],
    ['x{a="1"} / sum without (a) (y)', '/', 'out of without, or match with on (…) or ignoring (a)'],
    ['histogram_quantile(0.9, sum(x_bucket))', 'histogram', 'keep it with by (le)'],
    ['count(x == 1) == 0', '== 0', 'use absent'],
    ['rate(x[5m]) < 0', '<', 'is never negative'],
    ['x > 9 < 5', '<', 'never true'],
    ['x and on () day_of_week() == 7', '==', 'day_of_week() is from 0 to 6'],
  ])('in %s', (expr, pointedAt, message) => {
    expectOne(findingsOf(record(expr)), 'never-matches', expr, pointedAt, message);
  });

  test.each([
    'x{a=~"1|2", a!="1"}',
    'x{a="1"} / y',
    'x{a="1"} / ignoring (a) x{a="2"}',
    'x{a="1"} or x{a="2"}',
    'sum(x{a="1"}) / sum(x{a="2"})',
    'x{a!="1"} / sum(y)',
    'histogram_quantile(0.9, sum(native))',
    '(count(x) or vector(0)) == 0',
    'count(x) == 0 or absent(x)',
    'x and on () vector(0) == 1',
    'delta(x[5m]) < 0',
  ])('not in %s', (expr) => {
    expect(findingsOf(record(expr))).toEqual([]);
  });

  test('with a forced matcher', () => {
    const expr = 'x{job="a", ns=~"queue|db"}';
    const message = 'contradicts ns="shop", which the platform adds';
    expectOne(findingsOf(record(expr), PLATFORM), 'never-matches', expr, 'ns=~', message);
    expect(codesOf(record('x{ns=~"shop|db"}'), PLATFORM)).toEqual([]);
    expect(codesOf(record('x / sum(y)'), PLATFORM)).toEqual(['never-matches']);
  });

  test('points into the text as written, and names the cause alone', () => {
    const expr = '\n  sum(x{a="1",\n a="2"}) / y > 1';
    const rule = alert(expr, { annotations: { summary: '{{ $labels.pod }}' } });
    expectOne(findingsOf(rule), 'never-matches', expr, 'a="2"', 'contradicts');
  });
});

describe('always-fires', () => {
  test.each([
    ['up{job="a"}', 'up', 'add a condition'],
    ['sum(rate(x{code=~"5.."}[5m]))', 'sum', 'add a condition'],
    ['changes(x{role="main"}[5m])', 'changes', 'add a condition'],
    ['100 - avg(x) * 100', '100 -', 'the value of 100 - avg(x) * 100,'],
    ['x > 1 or time() - y', 'time', 'the value of time() - y,'],
    ['100 * (x > bool 1)', 'bool', 'remove bool'],
    ['sum(x > 1 or y)', 'y', 'the value of y,'],
    ['(x or vector(0)) / 2', '(x', 'add a condition'],
    ['failures_total / 60', 'failures', 'add a condition'],
    ['job:http_errors:rate5m', 'job:', 'add a condition'],
    ['x > 1 or y', 'y', 'nothing compares the value of y'],
    ['x > 1 or vector(0)', 'vector', 'put the comparison around the whole'],
    ['x > bool 1', 'bool', 'remove bool'],
    ['increase(x[5m]) >= 0', '>=', 'true of every value'],
  ])('in %s', (expr, pointedAt, message) => {
    expectOne(findingsOf(alert(expr)), 'always-fires', expr, pointedAt, message);
  });

  test.each([
    'count(up == 0)',
    'link_info{state="down"}',
    'pod_info{namespace="default"}',
    'count by (pod) (phase{is="Failed"}) * on (pod) group_left owner',
    'ALERTS{alertname="B"}',
    'disk_fault',
    'job:is_stuck',
    'absent(x) * absent(y)',
    'x unless y',
    'x and y',
    'count(x) > 0',
    '(x > bool 1) + (y > bool 1) == 2',
    'vector(1)',
  ])('not in %s', (expr) => {
    expect(findingsOf(alert(expr))).toEqual([]);
  });

  test('absent of what cannot exist', () => {
    const rule = alert('absent(up{ns="queue"})');
    expect(codesOf(rule)).toEqual([]);
    expect(codesOf(rule, PLATFORM)).toEqual(['never-matches', 'always-fires']);
  });

  test('not where it is meant', () => {
    const meant = [
      { alert: 'Watchdog', expr: 'up' },
      alert('up', { labels: { severity: 'none' } }),
    ];
    expect(findingsOf([...meant, record('up')])).toEqual([]);
  });
});

describe('labels-collide', () => {
  const labels = { kind: 'fixed' };

  test.each([
    ['sum by (kind) (x) > 1', labels, true],
    ['x{kind=~"a|b"} > 1', labels, true],
    ['count_values("kind", x) > 1', labels, true],
    ['x > 1', labels, false],
    ['sum by (kind) (x{kind="a"}) > 1', labels, false],
    ['max(sum by (kind) (x)) > 1', labels, false],
    ['topk(1, sum by (kind) (x)) > 1', labels, false],
    ['x * on (id) group_left (kind) sum by (id, kind) (y) > 1', labels, false],
    ['label_replace(sum by (kind) (x), "was", "$1", "kind", "(.*)") > 1', labels, false],
    ['sum by (kind) (x) > 1', { kind: 'of {{ $labels.kind }}' }, false],
    ['sum by (kind) (x) > 1', { ...labels, was: '{{ $labels.kind }}' }, false],
    ['sum by (instance, job) (x) > 1', { job: 'a' }, false],
  ])('%s under %j: %s', (expr, labels, collides) => {
    const findings = findingsOf(alert(expr, { labels }));
    expect(findings.map(({ code, path }) => `${code} ${formatPath(path)}`)).toEqual(
      collides ? ['labels-collide rules[0].labels.kind'] : [],
    );
  });

  test.each([
    ['max by (namespace, disk) (x{job="db"}) > 1', false],
    ['max by (namespace, disk) (x) > 1', true],
    ['max by (namespace) (x{job=~"db.*"}) > 1', true],
    ['max by (namespace) (x{job="db"} or y) > 1', true],
    ['max by (namespace) (x{job="db", namespace=~"a|b"}) > 1', true],
    ['max by (namespace) (kube_pod_info{job="kube-state-metrics"}) > 1', true],
  ])('a job runs in one namespace, so %s collides: %s', (expr, collides) => {
    expect(codesOf(alert(expr, { labels: { namespace: 'ops' } }))).toEqual(
      collides ? ['labels-collide'] : [],
    );
  });

  test('an unknown platform may force the label to one value', () => {
    const rule = alert('sum by (ns) (x) > 1', { labels: { ns: 'shop' } });
    expect(codesOf(rule)).toEqual(['labels-collide']);
    expect(codesOf(rule, PLATFORM)).toEqual([]);
    expect(codesOf(rule, 'unknown')).toEqual([]);
  });

  test("an alert's name is a label too", () => {
    expect(findingsOf(alert('count by (alertname) (ALERTS) > 5'))).toMatchObject([
      { code: 'labels-collide', path: ['rules', 0, 'alert'] },
    ]);
  });

  test("the platform's label is blamed in the query, unless its matcher leaves one value", () => {
    const expr = 'sum by (ns, team) (x)';
    const message = 'the platform overwrites the label team';
    expectOne(findingsOf(record(expr), PLATFORM), 'labels-collide', expr, 'team', message);
    expect(codesOf(record(expr), 'unknown')).toEqual([]);
  });
});

test.each([
  [alert('x > 1'), alert('x>1 # again'), true],
  [alert('x > 1'), alert('x > 5'), true],
  [record('sum(x)'), record('sum(y)'), true],
  [alert('x > 9'), alert('x < 1'), false],
  [alert('x > 1 <= 5'), alert('x > 5'), false],
  [alert('x{a="1"} < 1'), alert('x{a="2"} < 5'), false],
  [alert('x == 0'), alert('absent(x)'), false],
  [record('x'), record('y'), false],
  [record('sum by (a) (x{a="1"})'), record('sum by (a) (x{a="2"})'), false],
])('namesakes %j and %j can collide: %s', (one, other, collide) => {
  expect(codesOf([one, other])).toEqual(collide ? ['duplicate-rule'] : []);
});

test('a rule with an error is not judged, and its neighbour is', () => {
  expect(codesOf([alert('up', { for: 'soon' }), { alert: 'B', expr: 'up' }])).toEqual([
    'invalid-duration',
    'always-fires',
  ]);
});
