import { describe, expect, test } from '@jest/globals';
import { definitionBreaks, narrowings, removals } from './compare.ts';
import { parseHelp } from './help.ts';
import { parseMetrics } from './metrics.ts';
import { notificationRoutes } from './routes.ts';

describe('removals', () => {
  const released = { flags: { '--poll': { env: 'POLL' } }, reasons: ['A', 'B'] };

  test('additions and another order pass', () => {
    const flags = { '--poll': { env: 'POLL', short: '-p' }, '--new': {} };
    expect(removals(released, { flags, reasons: ['C', 'B', 'A'], more: 1 })).toEqual([]);
  });

  test.each([
    [{ flags: {} }, 'flags.--poll: removed'],
    [{ flags: { '--poll': { env: 'EVERY' } } }, 'flags.--poll.env: was "POLL", is "EVERY"'],
    [{ reasons: ['A'] }, 'reasons: lost "B"'],
    [{ reasons: 'A' }, 'reasons: was ["A","B"], is "A"'],
  ])('%j fails', (change, line) => {
    expect(removals(released, { ...released, ...change })).toEqual([line]);
  });
});

describe('narrowings', () => {
  const text = { type: 'string' };
  const cel = (...rules) => ({ 'x-kubernetes-validations': rules.map((rule) => ({ rule })) });
  const old = { properties: { a: text } };
  const grown = { properties: { a: text, b: text } };

  test.each([
    ['a new optional field', old, grown],
    ['a new object with required fields', old, { properties: { a: text, b: { required: ['c'] } } }],
    ['a field that becomes optional', { required: ['a'] }, {}],
    ['a larger enum', { enum: ['a'] }, { enum: ['b', 'a'] }],
    ['looser bounds', { minimum: 1, maxItems: 2 }, { minimum: 0, maxItems: 3 }],
    ['dropped constraints', { pattern: 'a', maximum: 1, enum: ['a'], ...cel('self.a') }, {}],
    ['a rule on a new field', old, { ...grown, ...cel('!has(self.b) || !has(self.a)') }],
    [
      'a rule that falls back to the old one',
      { ...old, ...cel('has(self.a)') },
      { ...grown, ...cel('has(self.b) ? !has(self.a) : has(self.a)') },
    ],
  ])('%s passes', (_, released, today) => {
    expect(narrowings(released, today)).toEqual([]);
  });

  test.each([
    ['a removed field', grown, old],
    ['another type', text, { type: 'integer' }],
    ['a new required field', old, { ...grown, required: ['b'] }],
    ['a smaller enum', { enum: ['a', 'b'] }, { enum: ['a'] }],
    ['a new enum', {}, { enum: ['a'] }],
    ['a higher minimum', { minimum: 0 }, { minimum: 1 }],
    ['a lower maximum', { maxLength: 9 }, { maxLength: 8 }],
    ['a new bound', {}, { maxItems: 100 }],
    ['a bound that becomes exclusive', { minimum: 0 }, { minimum: 0, exclusiveMinimum: true }],
    ['another pattern', { pattern: 'a' }, { pattern: 'b' }],
    ['another default', { default: 1 }, { default: 2 }],
    ['a new default', {}, { default: 1 }],
    ['a dropped default', { default: 1 }, {}],
    [
      'other list keys',
      { 'x-kubernetes-list-map-keys': ['a'] },
      { 'x-kubernetes-list-map-keys': [] },
    ],
    ['pruning', { 'x-kubernetes-preserve-unknown-fields': true }, {}],
    ['a narrower item', { items: text }, { items: { ...text, maxLength: 1 } }],
    ['a narrower map value', { additionalProperties: text }, { additionalProperties: {} }],
    ['a new rule on old fields', old, { ...old, ...cel("!has(self.a) || self.a != ''") }],
    ['a rule that needs a new field', old, { ...grown, ...cel('has(self.b)') }],
    [
      'a rule on a new field that has a default',
      old,
      { properties: { a: text, b: { default: 1 } }, ...cel('!has(self.b) || has(self.a)') },
    ],
  ])('%s fails', (_, released, today) => {
    expect(narrowings(released, today)).toHaveLength(1);
  });
});

describe('definitionBreaks', () => {
  const column = { name: 'READY', jsonPath: '.status.ready' };
  const schema = (properties) => ({ openAPIV3Schema: { properties } });
  const v1 = {
    name: 'v1',
    served: true,
    additionalPrinterColumns: [column],
    schema: schema({ a: {} }),
  };
  const crd = { scope: 'Namespaced', names: { shortNames: ['t'] }, versions: [v1] };

  test('a new version and a new kind pass', () => {
    const today = { things: { ...crd, versions: [{ ...v1, name: 'v2' }, v1] }, others: crd };
    expect(definitionBreaks({ things: crd }, today)).toEqual([]);
  });

  test.each([
    [undefined, 'things: removed'],
    [{ ...crd, names: { shortNames: [] } }, 'things.names.shortNames: lost "t"'],
    [{ ...crd, versions: [] }, 'things/v1: removed'],
    [{ ...crd, versions: [{ ...v1, served: false }] }, 'things/v1.served: was true, is false'],
    [{ ...crd, versions: [{ ...v1, additionalPrinterColumns: [] }] }, 'READY'],
    [{ ...crd, versions: [{ ...v1, schema: schema({}) }] }, 'things/v1.a: removed'],
  ])('case %# fails', (things, line) => {
    expect(definitionBreaks({ things: crd }, { things })).toEqual([expect.stringContaining(line)]);
  });
});

test('help is read across wrapped lines', () => {
  const help = `Usage: tool run [options] <file> [other]

Options:
  -o, --output <format>  how to print (choices: "text",
                         "json", default: "text")
  --id <tenant>          the tenant [TENANT_ID]
  --debug [true|false]   log more (env: DEBUG)
`;
  expect(parseHelp(help)).toEqual({
    argumentCounts: [1, 2],
    commands: [],
    flags: {
      '--output': { short: '-o', accepts: ['value'], choices: ['text', 'json'], default: '"text"' },
      '--id': { accepts: ['value'], env: 'TENANT_ID' },
      '--debug': { accepts: ['value', 'no value'], env: 'DEBUG' },
    },
  });
});

test("a histogram's labels are read from its count", () => {
  const text = `# TYPE crossplane_x histogram
crossplane_x_bucket{le="1",gvk="a, Kind=B"} 1
crossplane_x_count{gvk="a, Kind=B",result="ok"} 1
`;
  expect(parseMetrics(text)).toEqual({
    crossplane_x: { type: 'histogram', labels: ['gvk', 'result'], hasSeries: true },
  });
});

describe('notificationRoutes', () => {
  const leaf = { receiver: 'pager', matchers: ['b="2"', 'a="1"'] };
  const team = { matchers: ['team="x"'], group_by: ['service', 'alertname'], routes: [leaf] };
  const routesWith = (change) =>
    notificationRoutes({
      route: { receiver: 'discard', routes: [{ ...team, ...change }] },
      receivers: [{ name: 'discard' }, { name: 'pager', pagerduty_configs: [{}] }],
    });

  test('a key has every matcher from the root, and the inherited grouping', () => {
    expect(routesWith({})).toEqual({ pager: '{}/{team="x"}/{a="1",b="2"} by (alertname,service)' });
  });

  test.each([
    ['a matcher more on a parent', { matchers: ['team="x"', 'c="3"'] }],
    ['a label more in group_by', { group_by: [...team.group_by, 'region'] }],
    ['an empty route in between', { routes: [{ routes: [leaf] }] }],
  ])('%s is a break', (_, change) => {
    expect(removals(routesWith({}), routesWith(change))).toHaveLength(1);
  });
});

test('a pattern may replace an enum only if it takes all of its values', () => {
  const breaks = (pattern: string) => narrowings({ enum: ['28d', '30d'] }, { pattern });
  expect([breaks('^\\d+d$'), breaks('^30d$')]).toEqual([[], [expect.stringContaining('pattern')]]);
});
