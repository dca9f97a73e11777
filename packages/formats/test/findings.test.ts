import { expect, test } from '@jest/globals';
import {
  checkAlertmanagerConfig,
  checkRuleGroup,
  describeFinding,
  parseIgnoreList,
} from '../src/index.ts';

const config = (fields) => ({
  alertmanagerConfig: `route: {receiver: a}\nreceivers: [{name: a, webhook_configs: [{${fields}}]}]`,
});
const WEBHOOK = ['receivers', 0, 'webhook_configs', 0];

test('a finding in a config has its inner path beside the message, and is described with both', () => {
  const [finding] = checkAlertmanagerConfig(config('url: hook'));
  expect(finding).toMatchObject({
    code: 'invalid-address',
    path: ['alertmanagerConfig'],
    innerPath: [...WEBHOOK, 'url'],
    target: 'value',
    message: 'must be a URL that starts with http:// or https://',
  });
  expect(describeFinding(finding)).toBe(
    'alertmanagerConfig (line 2, column 47): receivers[0].webhook_configs[0].url: must be a URL that starts with http:// or https:// [invalid-address]',
  );
});

test.each([
  ['url: "http://h", timeout: 1s', 'needs-newer-cortex', 'timeout', { since: 20 }],
  ['url: "http://h", retries: 1', 'unknown-field', 'retries', undefined],
])('%s is a fault of the key', (fields, code, key, versions) => {
  const findings = checkAlertmanagerConfig(config(fields));
  expect(findings).toMatchObject([{ code, innerPath: [...WEBHOOK, key], target: 'key' }]);
  expect(findings[0].versions).toEqual(versions);
});

test('a flood of one warning, which may be ignored, hides no other', () => {
  const flood = Array(150).fill('url: "http://h", timeout: 1s').join('}, {');
  const codes = checkAlertmanagerConfig(config(`${flood}}, {url: "http://h/$(A)"`)).map(
    ({ code }) => code,
  );
  expect(codes).toEqual([...Array(100).fill('needs-newer-cortex'), 'undefined-variable']);
});

test.each([
  [{ expr: 'rate(up[30]) > 0' }, 'needs-newer-cortex', { since: 18 }],
  [{ expr: '0x1e' }, 'needs-older-cortex', { since: 17, until: 17 }],
  [{ annotations: { a: '{{ now }}' } }, 'needs-newer-cortex', { since: 20 }],
  [
    { labels: { 'a.b': 'c' } },
    'needs-utf8-names',
    { since: 20, flag: '-name-validation-scheme=utf8' },
  ],
])('%j has one code and range, whether a warning or an error', (fields, code, versions) => {
  const group = { name: 'g', rules: [{ alert: 'A', expr: 'up == 0', ...fields }] };
  const refusing = { cortexMinor: versions.until ? versions.until + 1 : versions.since - 1 };
  expect([...checkRuleGroup(group), ...checkRuleGroup(group, refusing)]).toMatchObject([
    { severity: 'warning', code, versions, rule: 'A' },
    { severity: 'error', code, versions, rule: 'A' },
  ]);
});

test.each([
  ['', []],
  [
    ' duplicate-rule ,forced-label,\n null-value\r\n',
    [['duplicate-rule'], ['forced-label'], ['null-value']],
  ],
  [
    'duplicate-rule(job:up:sum), null-value ( A ) ',
    [
      ['duplicate-rule', 'job:up:sum'],
      ['null-value', 'A'],
    ],
  ],
  [
    'duplicate-rule(Disk (root) full, again),null-value',
    [['duplicate-rule', 'Disk (root) full, again'], ['null-value']],
  ],
])('the ignore list %j is read', (text, entries) => {
  expect(parseIgnoreList(text)).toEqual({
    entries: entries.map(([code, rule]) => ({ code, rule })),
    problems: [],
  });
});

test.each([
  ['duplicate-rules', '"duplicate-rules" is not a finding code; did you mean duplicate-rule?'],
  ['DuplicateRule(A)', 'did you mean duplicate-rule?'],
  ['duplicate-rule forced-label', 'with commas between several'],
  ['constructor', 'is not a finding code'],
  ['(A)', 'is not a finding code'],
  ['duplicate-rule()', 'write duplicate-rule(RuleName)'],
  ['duplicate-rule(A', 'write duplicate-rule(RuleName)'],
])('the entry %j is left out, and those before it stay', (text, problem) => {
  expect(parseIgnoreList(`null-value, ${text}`)).toEqual({
    entries: [{ code: 'null-value' }],
    problems: [expect.stringContaining(problem)],
  });
});

test('a list of nothing but mistakes gives a bounded answer', () => {
  const text = Array.from({ length: 1000 }, (_, index) => `${index}${'x'.repeat(200)}`).join();
  expect(parseIgnoreList(text).problems.join().length).toBeLessThan(2000);
});
