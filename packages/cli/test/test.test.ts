import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { requireTool, runCommand } from '@crossplane-cortex/testkit';
import { describe, expect, test } from '@jest/globals';
import {
  cli,
  composition,
  folder,
  manifest,
  ruleGroup,
  stream,
  teamMonitoring,
} from './support.ts';
import { describeWithPromtool, promtoolIsAtLeast, reportOf, runTests } from './test-support.ts';

const containing = expect.stringContaining;
const DOWN = {
  alert: 'Down',
  expr: 'up == 0',
  for: '2m',
  labels: { severity: 'critical' },
  annotations: { summary: '{{ $labels.job }} is down' },
};
const rules = (...each) => stream({ groups: [{ name: 'g', rules: each }] });
const down = (labels: string) => ({ series: `up{${labels}}`, values: '0+0x10' });
const testFile = (rule_files: string[], ...tests) => stream({ rule_files, tests });
const hook = (name: string, fields = {}) => ({
  name,
  webhook: { url: 'http://h.test' },
  ...fields,
});

describeWithPromtool('a file written for promtool', () => {
  const RULES = {
    'rules/a.yml': stream({
      groups: [
        {
          name: 'alerts',
          rules: [
            {
              alert: 'Low',
              expr: 'level < 1',
              annotations: { where: '{{ $externalLabels.site }}' },
            },
          ],
        },
      ],
    }),
    'rules/b.yml': stream({
      groups: [
        { name: 'records', rules: [{ record: 'level', expr: 'up' }] },
        { name: 'that Cortex would refuse', rules: [] },
      ],
    }),
  };
  const PASSING = `rule_files: ['../rule[s]/*.yml']
group_eval_order: [records, alerts]
tests:
  - &base
    interval: 1m
    external_labels: {site: 010}
    input_series: [{series: 'up{on="no"}', values: 0 1}]
    alert_rule_test:
      - alertname: Low
        exp_alerts: [{exp_labels: {on: no}, exp_annotations: {where: 010}}]
    promql_expr_test:
      - {expr: level, eval_time: 1m, exp_samples: [{labels: 'level{on="no"}', value: 1}]}
`;
  const edit = (from: string, to: string) => PASSING.replace(from, to);

  test.each([
    [
      'globs, an order, anchors and CRLF',
      `\ufeff${PASSING}  - <<: *base\n`.replaceAll('\n', '\r\n'),
      [],
    ],
    [
      'another order',
      edit('records, alerts', 'alerts, records'),
      [':9 error test-failed: at 0s, Low gives 0 alerts, not 1'],
    ],
    [
      'a label left out',
      edit('{on: no}', '{}'),
      [':9 error test-failed: at 0s, Low fires with other'],
    ],
    [
      'another sample',
      edit('value: 1', 'value: 2'),
      [':12 error test-failed: at 1m, the query gives other samples'],
    ],
    [
      'a misspelt field',
      edit('exp_labels', 'exp_lables'),
      [':10 error unknown-field: is not a known field; did you mean exp_labels?'],
    ],
    [
      'a broken series',
      edit('values: 0 1}', 'values: 0 1},\n      {series: x, values: 1 y}'),
      [':8 error test-not-run: promtool'],
    ],
    [
      'a field of promtool 3',
      `${PASSING}fuzzy_compare: true`,
      promtoolIsAtLeast(3, 5) ? [] : [':13 error unknown-field: needs promtool 3.5'],
    ],
    [
      'names that match nothing',
      'rule_files: [gone.yml]\ntests: [{interval: 1m, alert_rule_test: [{alertname: Low}]}]',
      [':1 warning unmatched-rule-file', ':2 warning unknown-alert'],
    ],
  ])('has its verdict with %s', async (_, text, lines) => {
    const cwd = folder({ ...RULES, 'tests/t.yml': text });
    const [ours, theirs] = await Promise.all([
      reportOf(['tests/t.yml'], { cwd }),
      runCommand(requireTool('promtool'), ['test', 'rules', 'tests/t.yml'], { cwd }),
    ]);
    expect(ours.code).toBe(theirs.code);
    expect(ours.lines).toEqual(lines.map((line) => containing(`tests/t.yml${line}`)));
  });

  test("is told of rules that promtool refuses, by their file's own name", async () => {
    const TMPDIR = folder();
    const files = {
      'r.yml': rules({ alert: 'A', expr: 'up ==' }),
      't.yml': testFile(['r.yml'], {}),
    };
    const { code, findings } = await reportOf(['t.yml'], { files, env: { TMPDIR } });
    expect([code, findings]).toMatchObject([1, [{ file: 't.yml', path: 'rule_files[0]' }]]);
    expect(findings[0].message).toMatch(/refuses the rules of r.yml\n.*\n {2}r.yml: 6:\d+: /);
    expect(readdirSync(TMPDIR)).toEqual([]);
  });
});

describeWithPromtool('a failure', () => {
  const files = {
    'r.yml': rules(DOWN, { alert: 'Other', expr: 'up == 0' }),
    't.yml': `rule_files: [r.yml]
tests:
  - interval: 1m
    input_series: [{series: 'up{job="api"}', values: 0 0 0}]
    alert_rule_test:
      - {eval_time: 1m, alertname: Down, exp_alerts: [{}]}
      - eval_time: 2m
        alertname: Down
        exp_alerts: [{exp_labels_subset: {severity: page}}]
    promql_expr_test:
      - {expr: up + 250, exp_samples: []}
`,
  };

  test('is shown at its check, with what fired instead', async () => {
    expect(await runTests(['t.yml'], { files })).toEqual({
      code: 1,
      stdout: `t.yml:6:9: error: tests[0].alert_rule_test[0]: at 1m, Down gives 0 alerts, not 1 [test-failed]
    6 |       - {eval_time: 1m, alertname: Down, exp_alerts: [{}]}
      |         ^
    Expected, but not firing:
      - labels {}
    Firing then:
      Other{job="api"}

t.yml:7:9: error: tests[0].alert_rule_test[1]: at 2m, Down fires with other labels or annotations [test-failed]
    7 |       - eval_time: 2m
      |         ^
    Expected, but not firing:
      - labels {severity="page", ...}
    Firing, but not expected:
      - labels {job="api", severity="critical"}
        annotations {summary="api is down"}
    Differences:
      label severity is "critical", not "page"

t.yml:11:9: error: tests[0].promql_expr_test[0]: at 0s, the query gives other samples [test-failed]
   11 |       - {expr: up + 250, exp_samples: []}
      |         ^
    Expected:
      no sample
    Got:
      {job="api"} 250

Alerts that no test names:
  Other  r.yml:12:9

`,
      stderr: 'Passed 0 of 1 test, covering 1 of 2 alerts: 3 errors, 0 warnings.\n',
    });
  });

  test('is one annotation for GitHub, as is each untested alert at the gate', async () => {
    const { stdout } = await runTests(['-o', 'github', '--require-coverage', 't.yml'], { files });
    expect(stdout.trimEnd().split('\n')).toEqual([
      '::error file=r.yml,line=12,col=9::groups[0].rules[1]: no test names Other [untested-alert]',
      expect.stringMatching(/^::error file=t.yml,line=6,col=9::.*%0A {2}Other\{job="api"\}/),
      containing('::error file=t.yml,line=7,'),
      containing('::error file=t.yml,line=11,'),
    ]);
  });

  test('of a rule is never taken for silence', async () => {
    const clash = { alert: 'Clash', expr: 'up', labels: { job: 'one' } };
    const spec = { ruleGroups: [{ name: 'g', rules: [clash] }], notifications: [hook('chat')] };
    const check = { eval_time: '1m', alertname: 'Clash', exp_notifications: [] };
    const input_series = [down('job="a"'), down('job="b"')];
    const { code, findings } = await reportOf(['t.yml'], {
      files: {
        'xr.yaml': stream(teamMonitoring(spec)),
        't.yml': testFile(['xr.yaml'], {
          interval: '1m',
          input_series,
          notification_test: [check],
        }),
      },
    });
    expect([code, findings]).toMatchObject([
      1,
      [{ code: 'test-not-run', message: containing('rule: Clash') }],
    ]);
  });
});

describeWithPromtool('a subset', () => {
  const subset = (exp_labels_subset, more = {}) => ({ exp_labels_subset, ...more });

  test('needs an entry for each alert, and leaves whole maps exact', async () => {
    const [a, b] = [subset({ job: 'a' }), subset({ job: 'b' })];
    const cases = [
      [true, subset({ severity: 'critical' }), a],
      [true, subset({ job: 'a', zone: '' }), { exp_annotations_subset: { summary: 'b is down' } }],
      [true, a, subset({}, { exp_annotations: { summary: 'b is down' } })],
      [false, a],
      [false, a, a],
      [false, a, b, b],
      [false, a, subset({ job: 'b', zone: '' })],
      [false, a, subset({}, { exp_annotations: {} })],
      [false, a, { exp_labels: { job: 'b' }, exp_annotations_subset: {} }],
    ];
    const alert_rule_test = cases.map(([, ...exp_alerts]) => ({
      eval_time: '2m',
      alertname: 'Down',
      exp_alerts,
    }));
    const input_series = [down('job="a"'), down('job="b", zone="z"')];
    const files = {
      'r.yml': rules(DOWN),
      't.yml': testFile(['r.yml'], { interval: '1m', input_series, alert_rule_test }),
    };
    const failed = new Set((await reportOf(['t.yml'], { files })).findings.map(({ path }) => path));
    expect(cases.map((_, index) => !failed.has(`tests[0].alert_rule_test[${index}]`))).toEqual(
      cases.map(([passes]) => passes),
    );
  });

  test("reads any text back, even such as promtool's own", async () => {
    const text = '"}\n        got:[]\n  FAILED:\n], a="b\\" \u001b[31m\u2028 é😀\u{e0001}\t\\x41';
    const rule = { alert: 'got:[] "x"', expr: 'up', annotations: { note: '{{ $labels.job }}' } };
    const exp_alerts = [subset({ job: text }, { exp_annotations: { note: text } })];
    const files = {
      'r.yml': rules(rule),
      't.yml': testFile(['r.yml'], {
        name: text,
        interval: '1m',
        input_series: [down(`job=${JSON.stringify(text)}`)],
        alert_rule_test: [exp_alerts, [subset({ job: 'x' })]].map((exp_alerts) => ({
          alertname: rule.alert,
          exp_alerts,
        })),
      }),
    };
    const { stdout } = await runTests(['t.yml'], { files });
    expect(stdout.match(/^t.yml.*?\]:/gm)).toEqual([containing('alert_rule_test[1]')]);
    expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u2028/u);
  });
});

describeWithPromtool('notification_test', () => {
  const reaches = (exp_notifications, fields = {}) => ({
    eval_time: '5m',
    alertname: 'Down',
    exp_notifications,
    ...fields,
  });
  const xr = stream(
    teamMonitoring({
      ruleGroups: [{ name: 'g', rules: [DOWN] }],
      maintenance: [{ name: 'move', start: '2027-01-09T22:00:00Z', end: '2027-01-10T02:00:00Z' }],
      notifications: [
        hook('oncall', { matchers: ['job = "api"'] }),
        hook('office', {
          workingHours: { start: '09:00', end: '17:00', timeZone: 'Europe/Berlin' },
        }),
      ],
    }),
  );
  const testOf = (notification_test, fields = {}) => ({
    interval: '1m',
    input_series: [down('job="api"'), down('job="db"')],
    notification_test,
    ...fields,
  });
  const NOON = '2027-01-08T12:00:00+01:00';

  test("follows an XR's filters, working hours and maintenance", async () => {
    const files = {
      'xr.yaml': xr,
      't.yaml': testFile(
        ['*.yaml'],
        testOf([
          reaches([], { eval_time: '1m', at: NOON }),
          reaches(['oncall']),
          reaches(['oncall', 'office'], { at: NOON }),
          reaches(['office'], { at: NOON, labels: { job: 'db' } }),
          reaches([], { at: '2027-01-09T23:00:00Z' }),
          reaches([], { at: '2027-01-09 21:30:00-01:00' }),
        ]),
        testOf([reaches(['oncall'], { eval_time: '4m' }), reaches(['oncall', 'office'])], {
          start_timestamp: '2027-01-08T07:55:00Z',
        }),
        testOf([
          reaches(['oncall', 'office']),
          reaches([]),
          reaches(['oncall'], { eval_time: '1m' }),
        ]),
      ),
    };
    const { passed, findings } = await reportOf(['--ignore=needs-newer-promtool', 't.yaml'], {
      files,
    });
    expect(passed).toEqual([true, true, false]);
    expect(findings.map(({ message }) => message)).toEqual([
      expect.stringMatching(
        /^at 5m, Down reaches oncall, but should reach office, oncall\n.*office is muted at 1970-01-01T00:05:00Z/s,
      ),
      containing('reaches oncall, but should reach nobody'),
      'at 1m, Down does not fire, so it does not reach oncall\nNo alert fires then.',
    ]);
  });

  test("follows an Alertmanager file's inhibitions and external labels, and shows no secret", async () => {
    const files = {
      'r.yml': rules(DOWN, { alert: 'Outage', expr: 'outage' }),
      'am.yml': `route:
  receiver: nobody
  routes: [{matchers: [site="eu"], receiver: pager}]
receivers: [{name: nobody}, {name: pager, webhook_configs: [{url: 'http://h.test/hunter2'}]}]
inhibit_rules:
  - {source_matchers: [alertname="Outage"], target_matchers: [alertname="Down"], equal: [job]}
`,
      't.yml': testFile(
        ['r.yml', 'am.yml'],
        testOf([reaches([])]),
        testOf(
          [
            reaches(['pager'], { labels: { job: 'api' } }),
            reaches(['pager'], { labels: { job: 'db' } }),
          ],
          {
            external_labels: { site: 'eu' },
            input_series: [
              down('job="api"'),
              down('job="db"'),
              { series: 'outage{job="db"}', values: '1+0x9' },
            ],
          },
        ),
      ),
    };
    const { passed, findings } = await reportOf(['t.yml'], { files });
    expect(passed).toEqual([true, false]);
    expect(findings).toMatchObject([
      {
        path: 'tests[1].notification_test[1]',
        message: containing('is inhibited by Outage{job="db"'),
      },
    ]);
    expect(JSON.stringify(findings)).not.toContain('hunter2');
  });

  test("routes each tenant's alerts by its own config, though their groups have one name", async () => {
    const team = (namespace: string) =>
      teamMonitoring(
        {
          ruleGroups: [{ name: 'g', rules: [{ ...DOWN, expr: `up{job="${namespace}"} == 0` }] }],
          notifications: [hook(`${namespace}-chat`)],
        },
        { namespace },
      );
    const checks = [
      reaches(['api-chat', 'db-chat']),
      reaches(['db-chat'], { labels: { job: 'db' } }),
    ];
    const files = {
      'xrs.yaml': stream(team('api'), team('db')),
      't.yml': testFile(['xrs.yaml'], testOf(checks)),
    };
    expect(await reportOf(['t.yml'], { files })).toMatchObject({ code: 0, lines: [] });
  });

  test.each([
    [
      'route',
      { route: { receiver: 'pager', routes: [{ matchers: ['job="$(JOB)"'], receiver: 'none' }] } },
    ],
    [
      'inhibit rule',
      { inhibit_rules: [{ source_matchers: ['job="db"'], target_matchers: ['job="$(JOB)"'] }] },
    ],
  ])('does not guess at a variable in the matcher of a %s', async (_, fields) => {
    const config = manifest('AlertmanagerConfig', 'base', {
      tenantConfigRef: { name: 'tenant' },
      variables: [{ name: 'JOB', secretKeyRef: { name: 's', key: 'job' } }],
      alertmanagerConfig: JSON.stringify({
        route: { receiver: 'pager' },
        receivers: [
          { name: 'none' },
          { name: 'pager', webhook_configs: [{ url: 'http://h.test' }] },
        ],
        ...fields,
      }),
    });
    const secret = {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 's' },
      stringData: { job: 'api' },
    };
    const expecting = (names: string[]) => testOf([reaches(names, { labels: { job: 'api' } })]);
    const files = {
      'r.yml': rules(DOWN),
      'config.yaml': stream(config),
      'secret.yaml': stream(secret),
      'a.yml': testFile(['r.yml', 'config.yaml'], expecting(['pager'])),
      'b.yml': testFile(['r.yml', 'config.yaml', 'secret.yaml'], expecting([])),
    };
    expect(await reportOf(['a.yml', 'b.yml'], { files })).toMatchObject({
      passed: [false, true],
      lines: [expect.stringMatching(/^a.* error test-not-run: a matcher holds the variable JOB/)],
    });
  });

  test('lets no slip pass for silence', async () => {
    const slips = [
      reaches([], { alertname: 'Dwon' }),
      reaches(['oncal']),
      reaches([], { labels: { jbo: 'api' } }),
    ];
    const files = {
      'xr.yaml': xr,
      'r.yml': rules(DOWN),
      'a.yml': testFile(['xr.yaml'], testOf(slips)),
      'b.yml': testFile(
        ['xr.yaml'],
        testOf([
          { eval_time: '5m', alertname: 'Down', exp_notification: [] },
          reaches([], { at: '12:00' }),
        ]),
      ),
      'c.yml': testFile(['r.yml'], testOf([reaches([])])),
    };
    const { lines, passed } = await reportOf(['.'], { files });
    expect(passed).toEqual([false, false, false]);
    expect(lines).toEqual([
      expect.stringMatching(/^a.* error unknown-alert: .*did you mean Down\?/),
      expect.stringMatching(/^a.* error unknown-notification: .*did you mean oncall\?/),
      expect.stringMatching(/^a.* error test-failed: .*did you mean job\?/),
      expect.stringMatching(/^b.* error missing-field/),
      expect.stringMatching(/^b.* error unknown-field: .*did you mean exp_notifications\?/),
      expect.stringMatching(/^b.* error invalid-value: must be a time with its zone/),
      expect.stringMatching(/^c.* error test-not-run: needs routes/),
    ]);
  });
});

describeWithPromtool('rule_files', () => {
  const fires = (eval_time: string, alertname: string, ...labels) => ({
    eval_time,
    alertname,
    exp_alerts: labels.map((exp_labels_subset) => ({ exp_labels_subset })),
  });

  test('take RuleGroups and PrometheusRules, with fields that an old promtool lacks', async () => {
    const kept = { alert: 'Kept', expr: 'up == 0', keep_firing_for: '5m' };
    const files = {
      'm.yaml': stream(
        ruleGroup('g', { labels: { tier: '1' }, queryOffset: '1m' }),
        {
          apiVersion: 'monitoring.coreos.com/v1',
          kind: 'PrometheusRule',
          metadata: { name: 'p' },
          spec: { groups: [{ name: 'g', rules: [kept] }] },
        },
        { apiVersion: 'v1', kind: 'Service', metadata: { name: 's' } },
      ),
      't.yml': testFile(['m.yaml'], {
        interval: '1m',
        input_series: [{ series: 'up', values: '0 0 1 1 1' }],
        alert_rule_test: [
          fires('1m', 'Down', { tier: '1' }),
          fires('4m', 'Down'),
          fires('4m', 'Kept', {}),
          fires('2m', 'Down', ...(promtoolIsAtLeast(2, 53) ? [{}] : [])),
        ],
      }),
    };
    const lines = promtoolIsAtLeast(2, 53) ? [] : [containing('warning needs-newer-promtool')];
    expect(await reportOf(['t.yml'], { files })).toMatchObject({ code: 0, lines });
  });

  test("take an XR through the platform's own pack, and run nothing without it", async () => {
    const files = {
      'c.yaml': stream(
        composition('c', {
          packs: { own: { rules: [{ alert: 'Own', expr: 'up{$selector} == 0' }] } },
        }),
      ),
      'xr.yaml': stream(teamMonitoring({ services: [{ name: 'api', packs: [{ name: 'own' }] }] })),
      't.yml': testFile(['xr.yaml'], {
        interval: '1m',
        input_series: [down('job="api"')],
        alert_rule_test: [fires('0s', 'Own', { service: 'api' })],
      }),
    };
    expect(await reportOf(['--composition=c.yaml', 't.yml'], { files })).toMatchObject({
      code: 0,
      lines: [],
    });
    expect(await reportOf(['t.yml'], { files })).toMatchObject({
      code: 1,
      passed: [false],
      lines: [expect.stringMatching(/^xr.yaml:\d+ error unknown-pack/)],
    });
  });

  test('do not pass over an XR that no Composition takes', async () => {
    const files = {
      'xr.yaml': stream({ apiVersion: 'example.org/v1', kind: 'Shop', metadata: { name: 's' } }),
      't.yml': testFile(['xr.yaml'], { alert_rule_test: [fires('0s', 'Down')] }),
    };
    expect(await reportOf(['t.yml'], { files })).toMatchObject({
      code: 1,
      lines: [containing('needs its Composition')],
    });
  });
});

describeWithPromtool('a directory', () => {
  const files = {
    'a/r.yml': rules(DOWN, { alert: 'Queried', expr: 'x' }, { alert: 'Forgotten', expr: 'x' }),
    'a/one.yml': testFile(['r.yml'], { interval: '1m', alert_rule_test: [{ alertname: 'Down' }] }),
    'a/two.yml': testFile(['r.yml'], {
      interval: '1m',
      promql_expr_test: [{ expr: 'ALERTS{alertname="Queried"}' }],
    }),
    'b/untested.yaml': stream(ruleGroup('g')),
    'prometheus.yml': 'rule_files: [a/r.yml]\n',
    'chart_test.yaml': 'suite: chart\ntests: [{it: works}]\n',
  };

  test('is searched for tests, and for alerts that none of them names', async () => {
    const cwd = folder(files);
    expect(await reportOf(['.'], { cwd })).toMatchObject({
      code: 0,
      tests: [{ file: 'a/one.yml', line: 5, passed: true }, { file: 'a/two.yml' }],
      untested: [
        { file: 'a/r.yml', alert: 'Forgotten', group: 'g', path: 'groups[0].rules[2]' },
        { file: 'b/untested.yaml', alert: 'Down' },
      ],
    });
    const gate = ['--require-coverage', '--ignore=untested-alert(Forgotten)', '.'];
    expect(await reportOf(gate, { cwd })).toMatchObject({
      code: 1,
      lines: [expect.stringMatching(/^b.* error untested-alert: no test names Down/)],
    });
  });

  test('fails for a test file that is not YAML', async () => {
    const files = { 't.yml': 'tests:\n  - alert_rule_test: [\n', 'other.yml': 'a: [\n' };
    expect(await reportOf(['.'], { files })).toMatchObject({
      code: 1,
      lines: [expect.stringMatching(/^t.yml:\d error invalid-yaml/)],
    });
  });
});

describe('a wrong call', () => {
  const files = { 't.yml': testFile([], {}), 'r.yml': rules(DOWN) };

  test.each([
    [['t.yml'], /found no promtool.*https:\/\/prometheus.io\/download.*--promtool/],
    [['--promtool=bin/promtool', 't.yml'], /cannot run bin\/promtool: no such file/],
    [['--promtool', process.execPath, 't.yml'], /is not promtool/],
    [['r.yml'], /found no test file/],
  ])('%j exits 2', async (argv, message) => {
    const result = await cli(['test', ...argv], { files, env: { PATH: folder() } });
    expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
  });
});

test('validate passes over test files, named or not', async () => {
  const check = { expr: 'up', exp_labels: { alert: 'yes' } };
  const cwd = folder({
    't.yml': testFile(['r.yml'], { promql_expr_test: [check] }),
    'r.yml': rules(DOWN),
  });
  for (const paths of [['.'], [join(cwd, 't.yml'), 'r.yml']])
    expect(await cli(['validate', '--strict', ...paths], { cwd })).toMatchObject({
      code: 0,
      stdout: '',
    });
});
