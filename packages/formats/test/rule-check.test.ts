import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { formatPath } from '../src/finding.ts';
import { canonicalRuleGroup, checkRuleGroup, isError } from '../src/index.ts';

const alert = (fields = {}) => ({ alert: 'A', expr: 'up == 0', ...fields });
const record = (fields = {}) => ({ record: 'a:b', expr: 'up', ...fields });
const check = (rules, group = {}, options = {}) =>
  checkRuleGroup({ name: 'g', rules, ...group }, options);
const summary = (...input) =>
  check(...input).map(
    ({ severity, path, protectsTenant }) =>
      `${protectsTenant ? 'hazard' : severity} ${formatPath(path)}`,
  );

test.each([
  alert({ alert: 'Disk {is} full', for: '1h30m', keep_firing_for: '0' }),
  alert({ labels: { a: '{{ $labels.a }}{{ $value }}{{ $externalLabels.b }}{{ $externalURL }}' } }),
  alert({ annotations: { __name__: '{{ .Labels.a }}{{ .Value }}{{ .ExternalURL }}' } }),
  alert({ annotations: { a: '{{ range query "up" }}{{ .Labels.a }}{{ end }}' } }),
  alert({ annotations: { a: '{{ template "x" }}{{ define "x" }}{{ end }}' } }),
  alert({ expr: '\u00a0\n up\ufeff' }),
  record({ record: ':a:', for: '0s', annotations: {} }),
])('%j has no finding', (rule) => {
  expect(check([rule])).toEqual([]);
});

test.each([
  [{ expr: 'up' }, 'error rules[0]'],
  [alert({ record: 'a' }), 'error rules[0]'],
  [alert({ alert: ' a\nb' }), 'hazard rules[0].alert'],
  [alert({ expr: ' \n' }), 'error rules[0].expr'],
  [alert({ expr: 'rate(up)' }), 'error rules[0].expr'],
  [alert({ for: '5' }), 'error rules[0].for'],
  [alert({ keep_firing_for: '1.5h' }), 'error rules[0].keep_firing_for'],
  [alert({ labels: { __name__: 'a' } }), 'hazard rules[0].labels.__name__'],
  [alert({ labels: { '': 'a' } }), 'error rules[0].labels[""]'],
  [alert({ labels: { a: '\ud800' } }), 'error rules[0].labels.a'],
  [alert({ labels: { a: '{{ $x }}' } }), 'error rules[0].labels.a'],
  [alert({ annotations: { a: '{{ if 1 }}' } }), 'error rules[0].annotations.a'],
  [record({ record: ' a\nb' }), 'hazard rules[0].record'],
  [record({ record: 'a{b="c"}' }), 'error rules[0].record'],
  [record({ for: '1m' }), 'error rules[0].for'],
  [record({ keep_firing_for: '1m' }), 'error rules[0].keep_firing_for'],
  [record({ annotations: { a: '{{' } }), 'error rules[0].annotations'],
  [record({ labels: { a: '{{ broken' } }), 'warning rules[0].labels.a'],
])('%j gives %s', (rule, expected) => {
  expect(summary([rule])).toEqual([expected]);
});

test("a group's own fields are checked", () => {
  const group = { name: '..', interval: '1', query_offset: '', labels: { __name__: 'a' } };
  expect(summary([], group)).toEqual([
    'hazard name',
    'error interval',
    'error query_offset',
    'hazard labels.__name__',
    'error rules',
  ]);
});

test.each([
  ['{{ .labels.a }}', 'did you mean .Labels?'],
  ['{{ .Annotations.a }}', 'no field .Annotations'],
  ['{{ template "slack.default.title" . }}', 'define it in this same text'],
  ['{{ define "link" }}a{{ end }}{{ template "lnik" }}', 'did you mean link?'],
  ['{{ define "__alert_A" }}{{ end }}', 'choose another'],
])('%j is stored, with a warning', (text, advice) => {
  expect(check([alert({ annotations: { a: text } })])).toMatchObject([
    { severity: 'warning', message: expect.stringContaining(advice) },
  ]);
});

test.each([
  record({ record: 'a.b' }),
  record({ record: '1a' }),
  alert({ labels: { 'a:b': 'c' } }),
  alert({ annotations: { 'run-book': 'c' } }),
])('%j needs UTF-8 names', (rule) => {
  const message = expect.stringContaining('1.20 or later with the flag -name-validation-scheme');
  expect(check([rule])).toMatchObject([{ severity: 'warning', message }]);
  expect(check([rule], {}, { cortexMinor: 19 })).toMatchObject([{ severity: 'error' }]);
  expect(check([rule], {}, { cortexMinor: 20 })).toMatchObject([{ severity: 'warning' }]);
});

test.each([
  ['\ta\nb', true],
  ['\ta\n', true],
  ['\n\ta\nb', true],
  ['\ta', false],
  ['\n\ta', false],
  [' a\n\tb', false],
  ['\ta \nb', false],
  ['\ta\nb ', false],
  ['\ta\r\nb', false],
  ['\ta\n😀', false],
])('whether the value %j is refused for its tab is %j', (a, isRefused) => {
  const rules = [alert({ annotations: { a } }), record({ labels: { a } })];
  const errors = ['error rules[0].annotations.a', 'error rules[1].labels.a'];
  expect(summary(rules)).toEqual(isRefused ? errors : []);
});

test('positions refer to the text as written', () => {
  const rule = alert({ expr: '\n\n  nope(up)\n', annotations: { a: '\n\n {{ nope }}' } });
  expect(check([rule]).map(({ position }) => position)).toEqual([
    { offset: 4, line: 3, column: 3 },
    { offset: 6, line: 3, column: 5 },
  ]);
});

describe("a group's label", () => {
  const group = { labels: { a: '{{ nope }}' } };

  test('is a template in alerts, and is reported once', () => {
    expect(summary([alert(), alert({ alert: 'B' })], group)).toEqual(['error labels.a']);
  });

  test('is plain text in recording rules', () => {
    expect(summary([record()], group)).toEqual(['warning labels.a']);
  });

  test('does not matter where every rule overrides it', () => {
    expect(summary([alert({ labels: { a: 'b' } })], group)).toEqual([]);
  });
});

test("rules are duplicates by kind, name and labels, the group's included", () => {
  const rules = [
    alert({ labels: { a: '1', b: '2' } }),
    alert({ labels: { b: '3' } }),
    record({ record: 'A', labels: { b: '2' } }),
    alert({ labels: { b: '2' } }),
  ];
  expect(check(rules, { labels: { a: '1' } })).toMatchObject([
    {
      severity: 'warning',
      path: ['rules', 3, 'alert'],
      message: expect.stringContaining('rules[0]'),
    },
  ]);
});

test("a query that is split by a matcher's value is no duplicate", () => {
  const exprs = ['up{job="a"}', 'up{job="b"}', 'up{job="b"}', 'up{ job="a" }'];
  expect(summary(exprs.map((expr) => record({ expr })))).toEqual([
    'warning rules[2].record',
    'warning rules[3].record',
  ]);
});

test('a group has an error exactly when what is sent has one', () => {
  const value = fc.string({
    unit: fc.constantFrom('a', '\n', '\t', ' ', '{{ $value }}', '{{ x }}', '\u2028'),
    maxLength: 3,
  });
  const labels = fc.dictionary(fc.constantFrom('a', 'b', 'a.b', '__proto__'), value, {
    maxKeys: 2,
  });
  const expr = fc.constantFrom('up', '\n up ', '\u00a0up', 'sum(up)', 'up{');
  const rule = fc.oneof(
    fc.record({ alert: fc.constant('A'), expr, labels, annotations: labels }),
    fc.record({ record: fc.constantFrom('a', 'a.b'), expr, labels }),
  );
  const rules = fc.array(rule, { minLength: 1, maxLength: 2 });
  const hasError = (group) => checkRuleGroup(group).some(isError);
  fc.assert(
    fc.property(fc.record({ name: fc.constant('g'), labels, rules }), (group) => {
      expect(hasError(group)).toBe(hasError(canonicalRuleGroup(group)));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('any text in any field gives messages of one line', () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string().map((rest) => `{{${rest}`),
  );
  const labels = fc.dictionary(text, text, { maxKeys: 2 });
  const fields = { alert: text, record: text, expr: text, for: text, labels, annotations: labels };
  const rules = fc.array(fc.record(fields, { requiredKeys: ['expr'] }), { maxLength: 2 });
  fc.assert(
    fc.property(fc.record({ name: text, interval: text, labels, rules }), (group) => {
      for (const { message } of checkRuleGroup(group)) expect(message).toMatch(/^[^\r\n]+$/);
    }),
    { seed: 1, numRuns: 200 },
  );
});
