import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { checkTemplate } from '../src/template/check.ts';
import {
  ALERTMANAGER_TEMPLATE_FUNCTIONS,
  BUILT_IN_ALERTMANAGER_TEMPLATES,
  RULE_TEMPLATE_FUNCTIONS,
} from '../src/template/functions.ts';
import { tokenize } from '../src/template/lexer.ts';
import { literalTemplate } from '../src/template/literal.ts';
import { prefixTemplateNames } from '../src/template/names.ts';

const defaults = { functions: RULE_TEMPLATE_FUNCTIONS, variables: ['$labels', '$value'] };
const check = (text, options = {}) => checkTemplate(text, { ...defaults, ...options }).findings;
const severities = (text, options = {}) => check(text, options).map(({ severity }) => severity);

function unclosedAt(text) {
  const last = tokenize(text).findLast(({ kind }) => kind === 'open' || kind === 'close');
  return last?.kind === 'open' ? last.offset : undefined;
}

/** `^` marks where the one finding points. */
function expectFinding(marked, severity, message, options = {}) {
  expect(check(marked.replace('^', ''), options)).toEqual([
    {
      code: expect.stringMatching(/^template-/),
      severity,
      path: [],
      message: expect.stringContaining(message),
      position: expect.objectContaining({ offset: marked.indexOf('^') }),
    },
  ]);
}

test.each([
  'plain }} { text',
  '{{- $value -}} {{-3}} {{\n.a.b\r\n}} {{-\t.\n-}}',
  '{{/* }} {{ */}}{{- /* a\nb */ -}}',
  '{{ "}}" }}{{ `{{\n\\d` }}{{ "\\x41\\101\\u00e9\\"" }}',
  "{{ print 'a' '\\n' '\\'' '😀' '\\377' }}",
  '{{ print 0x_fF 0o17 017 0b1 1_000 .5 1. 08.5 1e-3 0x1.8p1 2i 1+2i 1e+2-3i }}',
  '{{ print 18446744073709551615 -9223372036854775808 }}',
  '{{ $value | humanize | }}',
  '{{ (query "up" | first).Labels.é }}{{ $.a }}{{ if(1) }}{{ end }}',
  '{{ $x:=1 }}{{ if 1 }}{{ $x = 2 }}{{ $x := 3 }}{{ end }}{{ $x }}',
  '{{ range $k, $v := . }}{{ if $v }}{{ break }}{{ end }}{{ continue }}{{ else }}{{ end }}',
  '{{ if 1 }}{{ else if 2 }}{{ else }}{{ end }}',
  '{{ define "a" }} {{/**/}}{{ end }}{{ define "a" }}x{{ end }}{{ define "a" }}{{ end }}',
  '{{ if 1 }}{{ block "a" . }}{{ $ }}{{ end }}{{ end }}{{ template `a` }}',
  '{{ define "\\xff" }}a{{ end }}{{ define "\\xfe" }}b{{ end }}',
])('%j is accepted', (text) => {
  expect(check(text)).toEqual([]);
});

test.each([
  ['a ^{{ $value', 'never closed'],
  ['{{ $value ^}', 'close the action with }}'],
  ['{{ ^}}', 'needs a value'],
  ['{{ if ^}}{{ end }}', 'if needs a value'],
  ['{{ $labels.a^-b }}', 'index'],
  ['{{ $labels^["a"] }}', 'index'],
  ['{{ $value^-}}', 'space on the inside'],
  ['{{ $value ^* 100 }}', 'no arithmetic'],
  ['{{ if $value ^> 1 }}{{ end }}', 'gt'],
  ['{{ if $value ^== 1 }}{{ end }}', 'eq'],
  ['{{ $x^=1 }}', 'spaces around ='],
  ['{{ humanize^($value) }}', 'put a space'],
  ['{{ ^“a” }}', 'plain " quotes'],
  ['{{^\u00a0$value }}', 'U+00A0'],
  ['^{{ /* a */ }}', 'comment'],
  ['^{{/* a */ }}', 'comment'],
  ['^{{/*/}}', 'comment'],
  ['{{ ^"a\n" }}', 'never closed'],
  ['{{ "a^\\d" }}', 'escape'],
  ['{{ "^\\\'" }}', 'escape'],
  ['{{ "^\\400" }}', 'escape'],
  ['{{ "^\\ud800" }}', 'escape'],
  ["{{ printf ^'%d' 1 }}", 'double quotes'],
  ...['5m', '08', '1__0', '0x1.8', '1e999', '0x1p1024', '1+2', '18446744073709551616'].map(
    (number) => [`{{ ^${number} }}`, 'not a number'],
  ),
  ['{{ ^(len . }}', '( is never closed'],
  ['{{ len .^) }}', 'add the ('],
  ['{{ 1 | ^2 }}', 'not a function'],
  ['{{ "a"^.b }}', 'cannot take a field'],
  ['{{ ^$label.a }}', 'did you mean $labels?'],
  ['{{ with $one := 1 }}{{ end }}{{ ^$one }}', 'not defined'],
  ['{{ define "a" }}{{ ^$value }}{{ end }}', 'no outer variable'],
  ['{{ with $a^, $b := . }}{{ end }}', 'only range'],
  ['{{ range $a, $b^, $c := . }}{{ end }}', 'only range'],
  ['{{ ^labels.a }}', 'did you mean $labels?'],
  ['{{ $value | ^humanise }}', 'did you mean humanize?'],
  ['{{ . | ^default "a" }}', 'Helm or Sprig'],
  ['{{ ^trimSpace . }}', "only Alertmanager's"],
  ['{{ ^constructor }}', 'not defined'],
  ['{{ ^if 1 }}', 'add {{ end }}'],
  ['{{ ^end }}', 'remove it'],
  ['{{ if 1 }}{{ end ^if }}', 'right after end'],
  ['{{ if 1 }}{{ else }}{{ ^else }}{{ end }}', 'close the open if'],
  ['{{ range . }}{{ else ^if 1 }}{{ end }}', 'cannot follow range'],
  ['{{ if 1 }}{{ else ^with 1 }}{{ end }}', 'cannot follow if'],
  ['{{ range . }}{{ else }}{{ ^break }}{{ end }}', 'only inside range'],
  ['{{ range . }}{{ block "a" . }}{{ ^continue }}{{ end }}{{ end }}', 'only inside range'],
  ['{{ if 1 }}{{ ^define "a" }}{{ end }}{{ end }}', 'top level'],
  ['{{ template ^a }}', 'name in double quotes'],
  ['{{ block "a" ^}}{{ end }}', 'block needs a value'],
  ['{{ define "a" }}1{{ end }}{{ block ^"\\x61" . }}2{{ end }}', 'defined twice'],
])('%j is refused', (marked, message) => {
  expectFinding(marked, 'error', message);
});

test.each([
  ['{{ with 1 }}{{ else with 2 }}{{ end }}', RULE_TEMPLATE_FUNCTIONS, 19],
  ['{{ now }}', RULE_TEMPLATE_FUNCTIONS, 20],
  ['{{ urlQueryEscape "a" }}', RULE_TEMPLATE_FUNCTIONS, 21],
  ['{{ since .StartsAt }}', ALERTMANAGER_TEMPLATE_FUNCTIONS, 20],
  ['{{ toJson . }}', ALERTMANAGER_TEMPLATE_FUNCTIONS, 21],
])('%j depends on the release', (text, functions, since) => {
  expect(severities(text, { functions })).toEqual(['warning']);
  expect(severities(text, { functions, cortexMinor: since - 1 })).toEqual(['error']);
  expect(severities(text, { functions, cortexMinor: since })).toEqual([]);
});

test("Alertmanager's own templates have their releases", () => {
  const names = ['email.default.html', 'jira.default.summary', 'mattermost.default.text'];
  expect(names.map((name) => BUILT_IN_ALERTMANAGER_TEMPLATES.get(name))).toEqual([
    {},
    { since: 20 },
    { since: 21 },
  ]);
});

describe('names', () => {
  test('a block is defined and called, even in broken text', () => {
    const { defined, called } = checkTemplate(
      '{{ % }}{{ block "\\x61" . }}{{ template `b` }}',
      defaults,
    );
    expect(defined).toMatchObject([{ name: 'a', offset: 17 }]);
    expect(called.map(({ name }) => name)).toEqual(['a', 'b']);
  });

  test('a prefix goes before every spelling of a name, and nowhere else', () => {
    const text = (prefix) =>
      `{{- define "${prefix}é" }}{{/* {{ template "é" }} */}}{{ \`{{ template "é" }}\` }}` +
      `template "é" {{ template "b" }}{{ & }}{{template "${prefix}\\303\\xa9"`;
    expect(prefixTemplateNames(text(''), new Set(['é']), 'x/')).toBe(text('x/'));
  });

  test.each([
    ['{{ a }} {{ b }', 8],
    ['{{ "}} {{ b }}', 0],
    ['{{ a }} {{/* b */}} }}', undefined],
  ])('%j has an open action at %j', (text, offset) => {
    expect(unclosedAt(text)).toBe(offset);
  });
});

describe('limits', () => {
  test.each([
    (depth) => `{{ ${'('.repeat(depth)}1${')'.repeat(depth)} }}`,
    (depth) => '{{ if 1 }}'.repeat(depth) + '{{ end }}'.repeat(depth),
  ])('nesting stops at 200 levels (%#)', (nest) => {
    expect(check(nest(200))).toEqual([]);
    expect(check(nest(201))[0].message).toContain('200 levels');
  });

  test('a chain of else if is not nesting', () => {
    expect(check(`{{ if 1 }}${'{{ else if 1 }}'.repeat(5000)}{{ end }}`)).toEqual([]);
  });

  test('only a template has a greatest length', () => {
    const long = 'a'.repeat(2 ** 20);
    expect(check(`${long}a`)).toEqual([]);
    expect(check(`${long}{{ 1 }}`)[0].message).toContain('longer than');
  });

  test('each unknown function is reported once, and ten at most', () => {
    expect(check('{{ aa }}{{ aa }}{{ bb }}')).toHaveLength(2);
    expect(check(Array.from({ length: 99 }, (_, i) => `{{ f${i} }}`).join(''))).toHaveLength(10);
  });
});

const pieces = [
  ...'{{ }} {{- -}} /* */ . .a $ $x := = , | ( ) " ` \' \\ "a" 1 0x _ e i - 😀 len'.split(' '),
  ...'if else end range with define block template break'.split(' '),
  ...[' ', ' ', '\n', '\r', '\u2028', '{{ ', ' }}'],
];
const soup = fc.string({ unit: fc.constantFrom(...pieces), size: 'medium' });

test('any text gives findings of one line that point into it', () => {
  fc.assert(
    fc.property(soup, (rest) => {
      const text = `{{${rest}`;
      const findings = check(text);
      for (const { message, position } of findings) {
        expect(message).toMatch(/^[a-z"{($][^\r\n]*[^.]$/);
        expect(position.offset).toBeLessThan(text.length);
      }
      if (unclosedAt(text) !== undefined) expect(findings[0].severity).toBe('error');
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('literal text is accepted, and calls nothing', () => {
  fc.assert(
    fc.property(soup, (text) => {
      const checked = checkTemplate(literalTemplate(text), defaults);
      expect([checked.findings, checked.defined, checked.called]).toEqual([[], [], []]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
