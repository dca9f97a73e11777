import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { dump } from 'js-yaml';
import { readConfig } from '../src/alertmanager/config.ts';
import { checkAlertmanagerConfig } from '../src/index.ts';
import { writeYaml } from '../src/yaml/write.ts';

const CLEAN = 'route:\n  receiver: a\nreceivers:\n- name: a\n';
const check = (alertmanagerConfig, options = {}) =>
  checkAlertmanagerConfig({ alertmanagerConfig }, options);

function plainly(node) {
  if (node.kind === 'scalar') return node.text;
  if (node.kind === 'list') return node.items.map(plainly);
  return Object.fromEntries(node.entries.map(({ key, value }) => [key.text, plainly(value)]));
}

test.each([
  ['a: "one\ntwo"', 'one two'],
  ['a: "one\u0085two"', 'one two'],
  ['a: |\n  b', 'b'],
  ['a: [\nb,\n]', ['b']],
  ['a: "b"#c', 'b'],
  [String.raw`a: "\'\x41\U0001F600"`, "'A😀"],
  ["a:\t'it''s'", "it's"],
  ['a: b\n\n  c\n  d', 'b\nc d'],
  ['a: >\n  b\n  c\n\n   d\n', 'b c\n\n d\n'],
  ['a: |+\r\n  b\r\n\r\n', 'b\n\n'],
  ['a: |1\n  b', ' b'],
  ['b: &x\n  - c\na: *x', ['c']],
  ['a: [b: c, {d}]', [{ b: 'c' }, { d: '' }]],
  ['? a\n: b', 'b'],
  ['!!binary YQ==: b', 'b'],
])('reads %j as Go does', (source, value) => {
  expect(plainly(readConfig(source)).a).toEqual(value);
});

test.each([
  ['a:\n\tb: c', /tab/],
  ['a:\n-\tb', /tab/],
  ['a: "b"\n\t\nc: d', /tab/],
  ['a: {url: http://h/?b=c}', /quote a value/],
  ['a: &b.c d', /anchor's name/],
  ['a: &b [*b]', /no earlier anchor/],
  [String.raw`a: "\d"`, /unknown escape/],
  [String.raw`a: "\ud83d\ude00"`, /unknown escape/],
  ['a: b: c', /colon/],
  ['a: {{ .B }}', /quote a value that starts with/],
  ['a: b\na: c', /set twice/],
  ['a: \u0001', /control character/],
  ['%YAML 1.2\n---\na: b', /1\.1/],
  ['route: [', /not valid YAML/],
  ['', /must be a YAML map/],
])('refuses %j as Go does', (source, message) => {
  expect(check(source)).toMatchObject([
    { protectsTenant: true, message: expect.stringMatching(message) },
  ]);
});

test.each([
  CLEAN.replaceAll('\n', '\r\n'),
  `\ufeff${CLEAN}`,
  `# note\n---\n${CLEAN}...\n---\n# nothing\n`,
])('reads %j like a clean file', (source) => {
  expect(check(source)).toEqual([]);
  expect(plainly(readConfig(source))).toEqual(plainly(readConfig(CLEAN)));
});

test('an empty first document is an error only where Cortex would see it', () => {
  const source = `---\n---\n${CLEAN}`;
  expect(check(source)).toMatchObject([{ severity: 'warning' }]);
  expect(check(source, { listsTemplateFiles: false })).toMatchObject([{ severity: 'error' }]);
});

test.each([
  ['size', `a: ${'b'.repeat(2 * 1024 * 1024)}`],
  ['nodes', `a: [${'b,'.repeat(200_001)}]`],
  ['brackets', `a: ${'['.repeat(100_000)}`],
  ['indentation', `a:\n${'- '.repeat(100_000)}`],
  [
    'aliases',
    Array.from(
      { length: 40 },
      (_, n) => `k${n}: &k${n} ${n ? `[*k${n - 1}, *k${n - 1}]` : 'a'}`,
    ).join('\n'),
  ],
])('refuses input past the limit of %s', (_, source) => {
  expect(check(source)).toMatchObject([{ message: expect.stringMatching(/limit|longer than/) }]);
});

test('reads back what js-yaml and our own writer write', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab -:#?"\'\\\n\t[]{},&*!|>%é') });
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.array(tie('tree'), { maxLength: 3 }),
      fc.dictionary(text, tie('tree'), { maxKeys: 3, noNullPrototype: true }),
    ),
  }));
  fc.assert(
    fc.property(tree, (value) => {
      const read = readConfig(dump({ value }, { lineWidth: 8 }));
      expect(plainly(read)).toEqual({ value });
      expect(plainly(readConfig(writeYaml(read)))).toEqual({ value });
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('no text makes the checker throw, and each finding lies inside it', () => {
  const piece = fc.constantFrom(
    ...'\n|\n  |\t| |: |- |? |"|\'|[|]|{|}|,|&a |*a|<<: |!!int |>|\\|#|---\n|~|{{|$(A)|a'.split(
      '|',
    ),
    ...['|', 'route: ', 'matchers: ', '  slack_configs: ', 'text: ', 'templates: ', '\ud800'],
  );
  fc.assert(
    fc.property(fc.array(piece), fc.nat(CLEAN.length), fc.boolean(), (pieces, at, isFragment) => {
      const noise = pieces.join('');
      const alertmanagerConfig = CLEAN.slice(0, at) + noise + CLEAN.slice(at);
      const source = {
        alertmanagerConfig,
        templateFiles: { [noise]: noise },
        scope: isFragment ? { team: 'a' } : undefined,
      };
      for (const { position, message } of checkAlertmanagerConfig(source)) {
        expect(position.offset).toBeLessThanOrEqual(alertmanagerConfig.length);
        expect(message).not.toContain('\n');
      }
    }),
    { seed: 2, numRuns: 2000 },
  );
});
