import { describe, expect, test } from '@jest/globals';
import { checkAlertmanagerConfig, checkRuleGroup, receiverTemplateRisks } from '../src/index.ts';

const unmarked = (text: string) => text.replace('^', '');
const codes = (findings) => findings.map(({ code }) => code);

const inRule = (rule, labels = undefined) =>
  checkRuleGroup(
    { name: 'g', labels, rules: [{ alert: 'A', expr: 'a > 1', ...rule }] },
    { cortexMinor: 21 },
  );
const inAnnotation = (text: string, expr = 'a > 1') => inRule({ expr, annotations: { a: text } });

function inReceiver(texts: string[], templateFiles = {}, { scope, templates, ...options } = {}) {
  const slack_configs = texts.map((text) => ({ api_url: '$(URL)', text }));
  const config = { templates, route: { receiver: 'a' }, receivers: [{ name: 'a', slack_configs }] };
  const source = { alertmanagerConfig: JSON.stringify(config), variables: [{ name: 'URL' }] };
  return checkAlertmanagerConfig(
    { ...source, templateFiles, scope },
    { cortexMinor: 21, ...options },
  );
}

/** The text is the body of a template that the receiver calls with its data. */
const define = (body: string) => `{{ define "t" }}${body}{{ end }}`;
const CALL = '{{ template "t" . }}';

/** `^` marks where the one finding points. */
const failure = (marked: string, message: string) => [
  expect.objectContaining({
    code: 'template-fails',
    severity: 'warning',
    message: expect.stringContaining(message),
    position: expect.objectContaining({ offset: marked.indexOf('^') }),
  }),
];

describe("a rule's template", () => {
  test.each([
    ['{{ ^$value humanize }}', 'not a function'],
    ['{{ humanize 1 | ^$value }}', 'not a function'],
    ['{{ $labels^.job $value }}', 'not a function'],
    ['{{ ^$x = 1 }}', 'not declared'],
    ['{{ if $value }}{{ $x := 1 }}{{ else }}{{ ^$x }}{{ end }}', 'not set here'],
    ['{{ ^nil }}', 'not a command'],
    ['{{ ^.value }}', 'did you mean .Value?'],
    ['{{ ^.Values.cluster }}', "Helm's"],
    ['{{ $labels.app^.kubernetes.io }}', 'use index'],
    ['{{ with .Value }}{{ ^.Labels }}{{ end }}', 'did you mean $.Labels?'],
    ['{{ with .Value }}{{ else }}{{ ^.Other }}{{ end }}', 'no field .Other'],
    ['{{ range $labels }}{{ $^.Other }}{{ end }}', 'no field .Other'],
    ['{{ range query "up" }}{{ ^.labels.host }}{{ end }}', 'did you mean .Labels?'],
    ['{{ with query "up" }}{{ ^.Value }}{{ end }}', 'use range or first'],
    ['{{ range $i, $s := query "up" }}{{ $s.Value }}{{ $i^.Value }}{{ end }}', 'in an integer'],
    ['{{ ^value }} in use', 'did you mean $value?'],
    ['{{ $value | ^humanize 2 }}', 'takes 1 argument, and is given 2'],
    ['{{ ^printf $value }}', 'takes a text'],
    ['{{ $value | ^reReplaceAll "a" "b" }}', 'as argument 3'],
    ['{{ query "up" | ^value }}', 'put first before it'],
    ['{{ query "up" | first | ^humanize }}', 'put value before it'],
    ['{{ $value | humanizePercentage | ^humanize }}', 'more than digits'],
    ['{{ $value | humanizeDuration | ^humanize }}', 'more than digits'],
    ['{{ $q := "sum(" }}{{ $q | ^query }}', 'query is not valid'],
    ['{{ ^humanize "many" }}', 'takes a number'],
    ['{{ toDuration $value | ^humanizeDuration }}', 'leave toDuration out'],
    ['{{ if ^lt $value 21 }}{{ end }}', 'decimal point'],
    ['{{ if ^gt $labels.code 499 }}{{ end }}', 'a text with an integer'],
    ['{{ if ^gt (humanize $value) 1.0 }}{{ end }}', 'a text with a float'],
    ['{{ ^eq $labels.a }}', 'at least 2 arguments'],
    ['{{ ^len $value }}', 'no length'],
    ['{{ ^index $labels 0 }}', 'takes a text as the key'],
    ['{{ ^slice $labels.a 3 1 }}', 'end before its start'],
    ['{{ ^range $labels.SortedPairs }}{{ end }}', 'is given a text'],
    ['{{ ^match "(?!a)" $labels.a }}', 'not a valid regular expression'],
    ['{{ ^query "sum(" }}', 'query is not valid'],
    ['{{ ^parseDuration "1.5h" }}', 'no duration'],
    ['{{ (toTime $value)^.Format }}', '.Format takes 1 argument'],
    ['{{ template "^a" . }}', 'is not defined'],
    ['{{ define "a" }}{{ ^.Labels }}{{ end }}{{ template "a" $value }}', 'called with a float'],
    ['{{ define "a" }}{{ ^toUpper .arg1 }}{{ end }}{{ template "a" args "a" 1 }}', 'an integer'],
    ['{{ define "a" }}{{ template "^a" . }}{{ end }}{{ template "a" . }}', 'without end'],
  ])('%j fails', (marked, message) => {
    expect(inAnnotation(unmarked(marked))).toEqual(failure(marked, message));
  });

  test.each([
    '{{ $labels.le | humanize }} {{ "1e3" | humanize }} {{ $value | printf "%.1f" | humanize }}',
    '{{ if lt $value 21.0 }}{{ else if gt $value 1e3 }}{{ end }}{{ printf "%d" $value }}',
    '{{ $value.Count }} {{ .Value.Sum | humanize }}',
    '{{ with printf "up{a=%q}" $labels.a | query }}{{ . | first | value | humanize }}{{ end }}',
    '{{ range query "up" | sortByLabel "a" }}{{ .Labels.a }}{{ label "a" . }}{{ end }}',
    '{{ ((toTime $value).Add 28800e9).Format "15:04" }} {{ (toTime 1).Add (toDuration 1) }}',
    '{{ $x := 0 }}{{ range $labels }}{{ if $x }}{{ toUpper $x }}{{ end }}{{ $x = . }}{{ end }}',
    '{{ $x := "a" }}{{ with $x := 1 }}{{ lt $x 2 }}{{ end }}{{ toUpper $x }}',
    '{{ if false }}{{ .A }}{{ else if eq "a" "b" }}{{ .B }}{{ end }}{{ or "a" .C }}',
    '{{ range $labels }}{{ break }}{{ .A }}{{ end }}{{ range 3 }}{{ end }}',
    '{{ define "a" }}{{ .Any.Field }}{{ range . }}{{ .A }}{{ end }}{{ end }}{{ template "a" }}',
    '{{ define "a" }}{{ if eq (printf "%T" .) "string" }}{{ len . }}{{ end }}{{ end }}{{ template "a" 1 }}',
    '{{ define "a" }}{{ if . }}{{ template "a" slice . 1 }}{{ end }}{{ end }}{{ template "a" "ab" }}',
  ])('%j runs', (text) => {
    expect(inAnnotation(text)).toEqual([]);
  });

  test.each([
    ['sum by (job) (a{job="checkout"})', ['template-fails']],
    ['a{job=~"web|api"}', ['template-fails']],
    ['a{job="web"} or b{job="404"}', []],
    ['label_replace(a{job="web"}, "job", "$1", "port", "(.*)")', []],
    ['a', []],
  ])('a label of %s as a number gives %j', (expr, expected) => {
    expect(codes(inAnnotation('{{ $labels.job | humanize }}', `(${expr}) > 0`))).toEqual(expected);
  });

  test('what never runs is not said to fail', () => {
    expect(codes(inAnnotation(define('{{ humanize }}')))).toEqual(['template-may-fail']);
    expect(codes(inAnnotation(`{{ if false }}${CALL}{{ end }}`))).toEqual(['undefined-template']);
  });
});

describe("a receiver's template", () => {
  test.each([
    ['{{ ^.Annotations.summary }}', 'use .CommonAnnotations'],
    ['{{ .Alerts^.Labels.a }}', 'use range'],
    ['{{ .Alerts.Firing^.Resolved }}', 'no field .Resolved'],
    ['{{ range .Alerts }}{{ ^.CommonLabels.a }}{{ end }}', 'did you mean $.CommonLabels?'],
    ['{{ range .Alerts.Firing }}{{ ^.Value }}{{ end }}', 'in an alert'],
    ['{{ range $a := .Alerts }}{{ $a.StartsAt^.format "15" }}{{ end }}', 'did you mean .Format?'],
    ['{{ range .CommonLabels }}{{ ^.Name }}{{ end }}', 'in a text'],
    ['{{ ^range . }}{{ end }}', 'give it .Alerts'],
    ['{{ .CommonLabels.SortedPairs | ^join "," }}', '.Names or .Values'],
    ['{{ .CommonLabels^.Remove "a" }}', 'stringSlice'],
    ['{{ .Status | safeHtml | ^toUpper }}', 'mark it as safe last'],
    ['{{ if ^gt .Alerts.Firing 0 }}{{ end }}', 'compare its len'],
    ['{{ if ^eq (len .Alerts) "1" }}{{ end }}', 'an integer with a text'],
    ['{{ range .Alerts }}{{ template "^slack.default.title" . }}{{ end }}', 'which is $'],
    ['{{ template "^__subject" }}', 'is given nothing'],
    ['{{ template "^pagerduty.default.instances" . }}', 'a list of alerts'],
    ['{{ template "^none" . }}', 'is not defined'],
  ])('%j fails, inline and in a file', (marked, message) => {
    expect(inReceiver([unmarked(marked)])).toMatchObject([
      {
        code: 'template-fails',
        message: expect.stringContaining(message),
        path: ['alertmanagerConfig'],
      },
    ]);
    const findings = inReceiver([CALL], { 'a.tmpl': define(unmarked(marked)) });
    expect(findings).toEqual(failure(define(marked), message));
    expect(findings[0].path).toEqual(['templateFiles', 'a.tmpl']);
  });

  test.each([
    '{{ with .CommonLabels.Remove .GroupLabels.Names }}{{ .Values | join " " }}{{ .a }}{{ end }}',
    '{{ range .Alerts }}{{ (.StartsAt.Add 3600e9).Format "15" }}{{ since .EndsAt | humanizeDuration }}{{ end }}',
    '{{ (index .Alerts 0).Labels.a }}{{ (slice .Alerts 0 1).Firing }}{{ index .CommonLabels "a-b" }}',
    '{{ template "__text_alert_list" .Alerts.Firing }}{{ template "slack.default.fallback" $ }}',
    '{{ range .Alerts }}{{ template "__alertmanager" . }}{{ else }}{{ .Never }}{{ end }}',
  ])('%j runs', (text) => {
    expect(inReceiver([text, CALL], { 'a.tmpl': define(text) })).toEqual([]);
  });

  test('a call passes the type of its dot, from file to file', () => {
    const files = {
      'a.tmpl': define('{{ range .Alerts }}{{ template "one" . }}{{ end }}'),
      'b.tmpl': '{{ define "one" }}{{ .Labels.a }}{{ end }}',
    };
    expect(inReceiver([CALL], files)).toEqual([]);
    expect(inReceiver([CALL, '{{ template "one" . }}'], files)).toMatchObject([
      { path: ['templateFiles', 'b.tmpl'], message: expect.stringContaining('"one" is called') },
    ]);
  });

  test("a template that replaces Alertmanager's own is run without a call", () => {
    const replace = (name) => ({ a: `{{ define "${name}" }}{{ len . }}{{ end }}` });
    expect(codes(inReceiver([], replace('slack.default.text')))).toEqual(['template-fails']);
    expect(inReceiver([], replace('__text_alert_list'))).toEqual([]);
    expect(inReceiver(['{{ template "slack.default.title" "a" }}'], replace('__subject'))).toEqual(
      [],
    );
  });

  test('nothing is said of a dot that is not known, or of a definition that may lose', () => {
    const broken = define('{{ .Labels }}');
    expect(inReceiver([], { a: broken })).toEqual([]);
    expect(inReceiver([CALL], { a: broken, b: define('fine') })).toEqual([]);
    expect(inReceiver([define('fine') + CALL], { a: broken })).toEqual([]);
    expect(codes(inReceiver([define(' ') + CALL], { a: broken }))).toEqual(['template-fails']);
    expect(codes(inReceiver([], { a: define('{{ toUpper }}') }))).toEqual(['template-may-fail']);
  });

  test('a call fails only if no other place can define its template', () => {
    expect(codes(inReceiver([CALL], {}, { scope: { team: 'a' } }))).toEqual(['undefined-template']);
    const asFile = { listsTemplateFiles: false, templates: ['*.tmpl'] };
    expect(codes(inReceiver([CALL], {}, asFile))).not.toContain('template-fails');
    expect(codes(inReceiver([CALL], { 'a.tmpl': '' }, asFile))).toContain('template-fails');
  });

  test('a field of a later Alertmanager is known there', () => {
    const text = '{{ .NotificationReason }}{{ (dict "a" .Alerts).a.Firing }}';
    expect(inReceiver([text], {}, { cortexMinor: 22 })).toEqual([]);
    expect(codes(inReceiver(['{{ .NotificationReason }}']))).toEqual(['template-fails']);
  });

  test.each([
    ['{{ index .Alerts.Firing 0 }}', 1],
    ['{{ if .Alerts.Firing }}{{ index .Alerts.Firing 0 }}{{ end }}{{ index .Alerts 0 }}', 0],
    ['{{ range .Alerts }}{{ slice .Labels.a 0 80 }}{{ end }}', 1],
  ])('%j has %d risks, which are no failures', (text, count) => {
    expect(receiverTemplateRisks(text, {})).toHaveLength(count);
    expect(inReceiver([text])).toEqual([]);
  });
});

describe('the value in a label', () => {
  test.each([
    '{{ $value }}',
    'at {{ .Value | humanize }}',
    '{{ $v := printf "%.1f" $.Value }}{{ $v }}',
    '{{ with $value }}{{ (toTime .).Unix }}{{ end }}',
    '{{ define "a" }}{{ .Value }}{{ end }}{{ template "a" . }}',
  ])('%j is reported', (text) => {
    expect(inRule({ for: '5m', labels: { a: text } })).toMatchObject([
      { code: 'value-in-label', severity: 'warning', path: ['rules', 0, 'labels', 'a'] },
    ]);
    expect(inRule({}, { a: text })).toMatchObject([
      { code: 'value-in-label', path: ['labels', 'a'] },
    ]);
    expect(inAnnotation(text)).toEqual([]);
  });

  test.each([
    '{{ if gt $value 9.0 }}critical{{ else }}warning{{ end }}',
    '{{ gt $value 9.0 }}',
    '{{ $v := $value }}{{ $labels.value }}',
  ])('%j is not', (text) => {
    expect(inRule({ labels: { a: text } })).toEqual([]);
  });

  test.each([
    ['a == 0', false],
    ['(0 == a) and b > 1', false],
    ['absent(a) or max(up) < 1', false],
    ['count by (a, b) (sum by (a) (c) > 9)', false],
    ['count by (a) (sum by (a, b) (c) > 9)', true],
    ['count by (a) (sum without (a) (c) > 9)', true],
    ['count by (a) (topk by (a) (3, c))', true],
    ['a == b', true],
    ['1 < a', true],
    ['count(up == 0) > 1', true],
    ['absent(a) or a > 1', true],
  ])('that the value of %s changes is %j', (expr, changes) => {
    const findings = inRule({ expr, labels: { a: '{{ $value }}' } });
    expect(codes(findings).includes('value-in-label')).toBe(changes);
  });
});

describe('a Helm escape', () => {
  test.each([
    'Probe of ^{{`{{ $labels.instance }}`}} failed',
    '^{{ "{{" }} $value | humanize {{ "}}" }}',
    'a ^{{`{{`}} .Labels.pod }}',
    '^{{ printf "{{ $labels.a }}" }}',
  ])('%j is reported', (marked) => {
    expect(inAnnotation(unmarked(marked))).toMatchObject([
      { code: 'helm-escape', severity: 'warning', position: { offset: marked.indexOf('^') } },
    ]);
  });

  test('it is reported in a receiver, and in a file', () => {
    const files = { a: '{{`{{ define "a" }}`}}' };
    expect(codes(inReceiver(['{{`{{ .Status }}`}}'], files))).toEqual([
      'helm-escape',
      'helm-escape',
    ]);
  });

  test.each(['legend={{ "{{pod}}" }}', '{{ "{{" }} .Values.x }}', '{{ "{{" }} {{ $value }} }}'])(
    '%j is not',
    (text) => {
      expect(inAnnotation(text)).toEqual([]);
    },
  );
});

test('calls that double at each level, or go on and on, are followed only so far', () => {
  const chain = (levels: number, calls: number) =>
    `${Array.from({ length: levels }, (_, level) => {
      const call = `{{ template "${level + 1}" "a" }}`;
      return `{{ define "${level}" }}${call.repeat(calls)}{{ end }}`;
    }).join('')}{{ define "${levels}" }}{{ end }}{{ template "0" . }}{{ .Wrong }}`;
  for (const text of [chain(60, 2), chain(5000, 1)]) {
    expect(codes(inAnnotation(text))).toEqual(['template-fails']);
    expect(codes(inReceiver([text]))).toEqual(['template-fails']);
  }
});

// Parsing it at each use would take minutes.
test('a long query is parsed once, however many calls it is handed to', () => {
  const text = `{{ $q := "${'a+'.repeat(990)}" }}${'{{ query $q }}'.repeat(20_000)}`;
  expect(new Set(codes(inAnnotation(text)))).toEqual(new Set(['template-fails']));
});
