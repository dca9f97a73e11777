import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { dump, load } from 'js-yaml';
import {
  canonicalContent,
  contentSize,
  isPlaceholder,
  mergeContent,
  mergeDocument,
  PLACEHOLDER_DOCUMENT,
  partsMentionedIn,
  renderPart,
  splitDocument,
} from '../src/index.ts';

const CONFIG = `
route: {receiver: main, group_by: [a], routes: [{receiver: main, mute_time_intervals: [night]}]}
receivers: [{webhook_configs: [{url: "http://127.0.0.1:1/"}], name: main}]
time_intervals: [{name: night}]
inhibit_rules: [{source_matchers: [severity=critical], equal: [alertname]}]
`;
const part = (name, scope, alertmanagerConfig = CONFIG) =>
  renderPart(`ns/${name}`, { scope, alertmanagerConfig, templateFiles: { t: name } }, new Map());
const base = part('base', undefined, `global: {resolve_timeout: 1m}${CONFIG}`);
const a = part('a', { team: 'a' });
const odd = part('odd', { team: 'a', zone: 'b "c"\\n\n' });
const z = part('z', { team: 'z' });
const merge = (parts, global = undefined) => mergeDocument({ cluster: 'default', parts, global });
const meanings = (parts) => parts.map((each) => [each.scope, canonicalContent(each)]);

describe.each([
  ['sorted keys', (config) => dump(load(config), { sortKeys: true, lineWidth: 30 })],
  ['other quotes', (config) => dump(load(config), { forceQuotes: true, flowLevel: 3 })],
  ['JSON', (config) => JSON.stringify(load(config))],
])('after a round trip through %s', (_name, roundTrip) => {
  const through = (document) => ({ ...document, config: roundTrip(document.config) });

  test.each([[[base, a, odd, z]], [[a, odd]], [[base, odd]]])('every part is found', (parts) => {
    const { recovered } = splitDocument(through(merge(parts)));
    expect(meanings(recovered.parts)).toEqual(meanings(parts));
  });

  test("an inhibition that looks like a narrower scope's is not left to a base", () => {
    const rules = '[{source_matchers: [&z zone="b"], target_matchers: [*z]}, {equal: [x]}]';
    const wide = part('a', { team: 'a' }, CONFIG.replace(/(inhibit_rules: ).*/, `$1${rules}`));
    const parts = [wide, part('narrow', { team: 'a', zone: 'b' }), z];
    const { recovered } = splitDocument(through(merge(parts)));
    expect(meanings(recovered.parts)).toEqual(meanings(parts));
  });

  test("a removed base's global is kept, and is no base", () => {
    const { global } = splitDocument(merge([base]));
    const { recovered } = splitDocument(through(merge([a], global)));
    expect(meanings(recovered.parts)).toEqual(meanings([a]));
    expect(merge([a], recovered.global).config).toMatch(/resolve_timeout"?: "?1m/);
  });

  test('a document of the first release loses no part', () => {
    const file = new URL('stored-format-1.json', import.meta.url);
    const document = JSON.parse(readFileSync(file, 'utf8'));
    const { recovered } = splitDocument(through(document));
    const scopesOf = ({ parts }) => parts.map(({ scope }) => scope);
    expect(scopesOf(recovered)).toEqual(scopesOf(splitDocument(document)));
    expect(load(merge(recovered.parts).config)).toEqual(load(through(document).config));
  });

  test('the placeholder is still known', () => {
    expect(isPlaceholder(through(PLACEHOLDER_DOCUMENT))).toBe(true);
  });
});

test('a route that only looks like a fragment is hand-made', () => {
  const config = 'route: {routes: [{receiver: a-0123456789.main, matchers: [team="a"]}]}';
  expect(splitDocument({ config, templateFiles: {} }).recovered).toBeUndefined();
});

test('a placeholder that someone has added to is hand-made', () => {
  const config = `${PLACEHOLDER_DOCUMENT.config}    webhook_configs: [{url: "http://127.0.0.1:1/"}]\n`;
  expect(isPlaceholder({ config, templateFiles: {} })).toBe(false);
});

describe('a document that is too large to read', () => {
  const long = 'x'.repeat(33 * 1024 * 1024);
  const all = [base, a, odd, z];
  test.each([
    ['receiver', 'a', /(- url: ")/],
    ['route', 'a', /( {8}- )a\n/],
    ['inhibition', 'odd', /(zone=.*\n +- )severity=critical/],
    ['root route', 'base', /(\n {4}- )a\n/],
  ])('for a %s of %s opens without that part', (_name, name, place) => {
    const document = merge(all);
    const config = document.config.replace(place, (match, start) => {
      return start + long + match.slice(start.length);
    });
    const { parts } = splitDocument({ ...document, config });
    const isLarge = ({ owner }) => owner === `ns/${name}`;
    expect(parts.filter(({ isUnread }) => isUnread).map(({ owner }) => owner)).toEqual([
      `ns/${name}`,
    ]);
    const others = (list) => meanings(list.filter((each) => !isLarge(each)));
    expect(others(parts)).toEqual(others(all));
  });

  test('differs from one that is broken', () => {
    const document = merge(all);
    expect(splitDocument({ ...document, config: `${document.config}]: [` }).kind).toBe(
      'unreadable',
    );
  });
});

test('a template counts with the escapes that Cortex sends it back with', () => {
  const sizeWith = (t) => contentSize({ ...a, templateFiles: { t } }).characters;
  expect(sizeWith('\ufeff'.repeat(100)) - sizeWith('')).toBe(600);
});

test('the size of a document is known before it is written', () => {
  const parts = [base, a, odd, z];
  const { characters } = contentSize(mergeContent({ cluster: 'default', parts }));
  const written = merge(parts).config.replace(/^#.*\n/gm, '').length;
  expect(characters / written).toBeGreaterThan(0.9);
  expect(characters / written).toBeLessThan(1.3);
});

describe('a refusal points to', () => {
  const zoned = part(
    'z',
    { team: 'z' },
    CONFIG.replace('night}]\ninh', 'night, location: Asia/Tokyo}]\ninh'),
  );
  const parts = [base, a, zoned];
  const document = merge(parts);
  const lineOf = (text) =>
    document.config.split('\n').findLastIndex((line) => line.includes(text)) + 1;
  test.each([
    [`line ${lineOf('Tokyo')}: field location not found in type config.plain`, ['ns/z']],
    [`line ${lineOf('url:')}: cannot unmarshal`, ['ns/base']],
    ['unknown time zone Asia/Tokyo', ['ns/z']],
    [`template: ${Object.keys(a.templateFiles)[0]}:1: function "x" not defined`, ['ns/a']],
    ['the receiver has no name', []],
  ])('%j: %j', (reason, owners) => {
    expect(partsMentionedIn(reason, document, parts).map(({ owner }) => owner)).toEqual(owners);
  });
});
