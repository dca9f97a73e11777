import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  canonicalRuleGroup,
  checkRuleGroup,
  checkRulerNamespace,
  formatDuration,
  hashRuleGroup,
  literalTemplate,
  matchesGlob,
  parseDuration,
} from '../src/index.ts';

test.each([
  ['90s', '1m30s'],
  ['168h', '1w'],
  ['8d', '8d'],
  ['1500ms', '1s500ms'],
  ['365d', '1y'],
  ['366d', '366d'],
  ['0', '0s'],
])('%s is spelt %s', (written, spelt) => {
  expect(formatDuration(parseDuration(written))).toBe(spelt);
});

test.each(['', '5', '1.5h', '30s1m', '5 m', '-1m', '1M', '293y'])('%j is no duration', (text) => {
  expect(parseDuration(text)).toBeUndefined();
});

const duration = fc.nat({ max: 1e9 }).map((seconds) => `${seconds}s`);
const labels = fc.dictionary(
  fc.constantFrom('a', 'b', 'c'),
  fc.string({ unit: fc.constantFrom('\n', ' ', 'x', '\u2028') }),
);
const rule = fc.record(
  {
    alert: fc.string(),
    expr: fc.string(),
    for: duration,
    keep_firing_for: duration,
    labels,
    annotations: labels,
  },
  { requiredKeys: ['alert', 'expr'] },
);
const group = fc.record(
  {
    name: fc.string(),
    interval: duration,
    query_offset: duration,
    limit: fc.nat(),
    labels,
    rules: fc.array(rule),
  },
  { requiredKeys: ['name', 'rules'] },
);

test('the canonical form is stable, and has the hash of its source', () => {
  fc.assert(
    fc.property(group, (written) => {
      const canonical = canonicalRuleGroup(written);
      expect(canonicalRuleGroup(canonical)).toEqual(canonical);
      expect(hashRuleGroup(canonical)).toBe(hashRuleGroup(written));
    }),
    { seed: 1 },
  );
});

test('a zero offset differs from none, and the order of labels does not matter', () => {
  const hash = (fields) =>
    hashRuleGroup({ name: 'g', rules: [{ record: 'r', expr: '1' }], ...fields });
  expect(hash({ query_offset: '0s' })).not.toBe(hash({}));
  expect(hash({ interval: '0s', limit: 0 })).toBe(hash({}));
  expect(hash({ labels: { a: '1', b: '2' } })).toBe(hash({ labels: { b: '2', a: '1' } }));
});

test.each([
  ['a'.repeat(255), true],
  ['a'.repeat(256), false],
  [':'.repeat(255), true],
  [' '.repeat(85), true],
  [' '.repeat(86), false],
  ['a/b', true],
  ['a/../b', false],
  ['..', false],
  ['//', false],
  [' a\nb', false],
])('namespace %#', (namespace, isUsable) => {
  expect(checkRulerNamespace(namespace).every(({ code }) => code === 'long-name')).toBe(isUsable);
});

test.each([
  ['a'.repeat(189), []],
  ['a'.repeat(190), ['warning long-name']],
  [`${'a'.repeat(188)}é`, ['warning long-name']],
])("the filesystem store's limit on name %#", (name, expected) => {
  const inGroup = checkRuleGroup({ name, rules: [{ record: 'a:b', expr: 'vector(1)' }] });
  for (const findings of [checkRulerNamespace(name), inGroup])
    expect(findings.map(({ severity, code }) => `${severity} ${code}`)).toEqual(expected);
});

test.each([
  ['team-*', 'team-a', true],
  ['team-*', 'team', false],
  ['*', '', true],
  ['', 'a', false],
  ['a?c', 'abc', true],
  ['a.c', 'abc', false],
  ['[a-c]x', 'bx', true],
  ['[^a-c]x', 'bx', false],
  ['\\*', '*', true],
  ['[', '[', false],
  [`${'*a'.repeat(40)}b`, 'a'.repeat(200), false],
])('glob %j on %j is %j', (pattern, name, matches) => {
  expect(matchesGlob(pattern, name)).toBe(matches);
});

test('literal text opens no template action', () => {
  expect(literalTemplate('a {b} {{ .X }} {{{')).toBe('a {b} {{ "{{" }} .X }} {{ "{{{" }}');
});

test('a query offset gets a warning only for the release that drops it', () => {
  const offset = { name: 'g', query_offset: '1m', rules: [{ record: 'r', expr: '1' }] };
  expect([17, 18].map((cortexMinor) => checkRuleGroup(offset, { cortexMinor }).length)).toEqual([
    1, 0,
  ]);
});
