import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import {
  canonicalContent,
  escapeVariables,
  mergeDocument,
  redactRefusal,
  renderPart,
  splitDocument,
  toInlineYaml,
} from '../src/index.ts';

const part = (alertmanagerConfig, rest = {}, variables = {}) =>
  renderPart('ns/name', { alertmanagerConfig, ...rest }, new Map(Object.entries(variables)));
const merge = (...parts) => mergeDocument({ cluster: 'default', parts });
const asText = ({ config }) => load(config, { schema: FAILSAFE_SCHEMA });

const FULL = `
route:
  receiver: main
  routes:
    - {receiver: other, mute_time_intervals: [night], active_time_intervals: [day]}
    - <<: {receiver: other}
receivers:
  - name: main
    slack_configs: [{text: '{{ template "body" . }} {{ template "slack.default.text" . }}'}]
  - name: other
time_intervals: [{name: night}]
mute_time_intervals: [{name: day}]
inhibit_rules: [{source_matchers: [severity=critical], equal: [alertname]}]
`;
const templateFiles = {
  'a.tmpl': '{{/* define "x" */}}{{- define `body` -}}{{ "}}" }}{{ template "a.tmpl" }}{{ end }}',
};
const teams = [
  part(`global: {resolve_timeout: 1m}${FULL}`, { templateFiles }),
  part(FULL, { templateFiles, scope: { team: 'a' } }),
  part(FULL, { templateFiles, scope: { team: 'a', zone: 'b "c"' } }),
];

test('scalars keep their text and their quoting', () => {
  const scalars = [
    '0123',
    'on',
    '12345678901234567890',
    '1e3',
    '0x10',
    '1_000',
    '12:30',
    '~',
    '"on"',
    '!!str 1',
  ];
  const { config } = merge(part(`route: {receiver: a}\nvalues: [${scalars.join(', ')}]`));
  expect(config).toContain(scalars.map((scalar) => `  - ${scalar}\n`).join(''));
});

test('a file as people save it reads like a clean one', () => {
  const clean = 'route:\n  receiver: a\n  group_by: [x, z]\nreceivers:\n- name: a\n';
  const variants = [
    `\ufeff${clean}`,
    clean.replaceAll('\n', '\r\n'),
    `---\n${clean}---\n`,
    'route:\n  receiver: &n "a"\n  group_by: [\n  x,\n  z\n  ]\nreceivers:\n- name: *n\n',
  ];
  for (const variant of variants)
    expect(canonicalContent(part(variant))).toBe(canonicalContent(part(clean)));
});

test('no value of a variable changes the structure, and escaped text passes through', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom(...'\n"\\:#- &*[{$(A)\'0\u2028\u0085', '$(A)', 'null') }),
      (value) => {
        const source = `route: {receiver: a}\none: $(A)\ntwo: x$(A)\nthree: ${toInlineYaml(escapeVariables(value))}`;
        expect(asText(merge(part(source, {}, { A: value })))).toEqual({
          route: { receiver: 'a' },
          one: value,
          two: `x${value}`,
          three: value,
        });
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test('an unquoted variable can be a number, but never null', () => {
  const { config } = merge(
    part('a: $(N)\nb: "$(N)"\nc: $(NULL)', {}, { N: '-100123', NULL: 'null' }),
  );
  expect(config).toContain('a: -100123\nb: "-100123"\nc: "null"\n');
});

test("a fragment's names, and its references to them, get its prefix", () => {
  const document = merge(teams[1]);
  const config = asText(document);
  const prefix = 'a-40c1e8cad7.';
  expect(config.route.routes[0].routes).toEqual([
    {
      receiver: `${prefix}other`,
      mute_time_intervals: [`${prefix}night`],
      active_time_intervals: [`${prefix}day`],
    },
    { '<<': { receiver: `${prefix}other` } },
  ]);
  expect(config.receivers[0].slack_configs[0].text).toBe(
    `{{ template "${prefix}body" . }} {{ template "slack.default.text" . }}`,
  );
  expect(config.templates).toEqual([`${prefix}a.tmpl`]);
  expect(document.templateFiles).toEqual({
    [`${prefix}a.tmpl`]: `{{/* define "x" */}}{{- define \`${prefix}body\` -}}{{ "}}" }}{{ template "${prefix}a.tmpl" }}{{ end }}`,
  });
  expect(config.inhibit_rules).toEqual([
    {
      source_matchers: ['team="a"', 'severity=critical'],
      target_matchers: ['team="a"'],
      equal: ['alertname'],
    },
  ]);
});

test('any choice of parts, in any order, comes back out of the document', () => {
  fc.assert(
    fc.property(fc.shuffledSubarray(teams, { minLength: 1 }), (parts) => {
      const stored = splitDocument(merge(...parts));
      expect(stored).toMatchObject({ kind: 'ours', intact: true, cluster: 'default' });
      expect(stored.parts.map(canonicalContent)).toEqual(
        teams.filter((each) => parts.includes(each)).map(canonicalContent),
      );
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a document stored in format 1 opens whole', () => {
  const stored = splitDocument(
    JSON.parse(readFileSync(new URL('stored-format-1.json', import.meta.url), 'utf8')),
  );
  expect(stored.intact).toBe(true);
  expect(stored.parts.map(({ scope }) => scope)).toEqual(teams.map(({ scope }) => scope));
  expect(stored.parts.map(canonicalContent)).toEqual(teams.map(canonicalContent));
});

test('a route that belongs to no part is noticed', () => {
  const document = merge(teams[1]);
  const config = document.config.replace('\n  routes:\n', '\n  routes:\n    - receiver: discard\n');
  expect(splitDocument({ ...document, config })).toMatchObject({ kind: 'ours', intact: false });
});

test('a refusal keeps its reason, and loses every spelling of a secret', () => {
  const secret = 'hunter2"\n: sécret/+value';
  const own = part('route: {receiver: mine}\nreceivers: [{name: a, x: {api_key: inline-key}}]');
  const spellings = [
    secret,
    JSON.stringify(secret),
    `\`${secret.slice(0, 7)}...\``,
    encodeURIComponent(secret),
    Buffer.from(`x${secret}`).toString('base64'),
    'inline-key',
  ];
  for (const spelling of spellings) {
    const context = { own, ownValues: [secret], others: [], otherSecrets: [] };
    const shown = redactRefusal(`line 4: receiver "mine" has bad ${spelling}`, context);
    expect(shown).toMatch(/^receiver "mine" has bad .{0,4}\*\*\*.{0,4}$/);
  }
});

test("a fragment's inhibition keeps the matchers that a merge key brings", () => {
  const inhibition = 'inhibit_rules: [{<<: {target_matchers: [a=1]}, target_matchers: [b=2]}]';
  const config = asText(
    merge(part(`route: {receiver: a}\n${inhibition}`, { scope: { team: 'x' } })),
  );
  expect(config.inhibit_rules[0].target_matchers).toEqual(['team="x"', 'a=1', 'b=2']);
});

test("a refusal does not tell whether a guess is part of someone else's secret", () => {
  const shownFor = (guess) => {
    const context = {
      own: part(`route: {receiver: ${guess}}`),
      ownValues: [],
      others: [],
      otherSecrets: ['central-token'],
    };
    return redactRefusal(`undefined receiver "${guess}", central-token`, context);
  };
  expect(['central-t', 'central-x'].map(shownFor)).toEqual([
    'undefined receiver "central-t", ***',
    'undefined receiver "central-x", ***',
  ]);
});
