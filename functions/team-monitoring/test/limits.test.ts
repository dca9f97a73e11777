// biome-ignore-all lint/suspicious/noTemplateCurlyInString: ${…} is the input's syntax for CEL
import { checkContent } from '@crossplane-cortex/api';
import { formatPath, isError } from '@crossplane-cortex/formats';
import {
  RunFunctionRequest,
  RunFunctionResponse,
  Resource as WireResource,
} from '@crossplane-org/function-sdk-typescript';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { expand } from '../src/index.ts';
import { MAX_ANSWER_BYTES } from '../src/limits/answer.ts';
import { structBytes } from '../src/limits/wire-size.ts';
import { runFunction } from '../src/run-function.ts';
import {
  annotated,
  errorsOf,
  example,
  HOOK,
  input,
  observe,
  RULE,
  run,
  runUnder,
  SLO,
} from './support/expansion.ts';

const times = (count: number, make) => Array.from({ length: count }, (_, index) => make(index));
const text = (length: number) => 'v'.repeat(length);
const heavy = (index: number) => `(?i)${'[B-\\x{1e942}]'.repeat(18)}${index}`;
const limitsOf = ({ findings }) =>
  findings.filter(isError).map(({ code, path }) => `${code} ${formatPath(path)}`);

const withService = (fields) => ({ services: [{ name: 's', slos: [SLO], ...fields }] });
/** Each group takes a little over `length` bytes. */
const groupsOf = (count: number, length: number, prefix = 'g') => ({
  ruleGroups: times(count, (index) => ({
    name: `${prefix}${index}`,
    rules: [{ ...RULE, annotations: { text: text(length) } }],
  })),
});
const ratioSlo = (index: number, pattern: string) => ({
  name: `s${index}`,
  objective: 99,
  errors: `rate(a{b=~\`${pattern}\`}[$window])`,
  total: 'rate(a[$window])',
});

test.each([
  [
    'services[0].slos[0].latency.selector',
    withService({ slos: [{ ...SLO, latency: { ...SLO.latency, selector: { a: text(9000) } } }] }),
  ],
  ['services[0].annotations', withService({ annotations: { a: text(70_000) } })],
  [
    'services[0].slos[0].page.labels',
    withService({ slos: [{ ...SLO, page: { labels: { a: text(70_000) } } }] }),
  ],
  [
    'services[0].packs[0].params',
    withService({ packs: [{ name: 'http', params: { a: text(70_000) } }] }),
  ],
  [
    'services[0].slos[5].errors',
    withService({ slos: times(6, (index) => ratioSlo(index, heavy(index))) }),
  ],
  [
    'notifications[0].raw',
    { notifications: [{ name: 'n', raw: { receiver: { a: text(70_000) } } }] },
  ],
  [
    'notifications[5].matchers[0]',
    {
      notifications: times(6, (index) => ({
        ...HOOK,
        name: `n${index}`,
        matchers: [`a=~"${heavy(index)}"`],
      })),
    },
  ],
  [
    'ruleGroups[5].rules[0].expr',
    {
      ruleGroups: times(6, (index) => ({
        name: `g${index}`,
        rules: [{ ...RULE, expr: `up{a=~\`${heavy(index)}\`}` }],
      })),
    },
  ],
  [
    'ruleGroups',
    {
      ruleGroups: times(9, (index) => ({
        name: `g${index}`,
        labels: { a: text(10_000) },
        rules: Array(100).fill(RULE),
      })),
    },
  ],
])(
  'spec.%s is refused by the webhook and the function, under skip-validation too',
  (field, spec) => {
    const xr = annotated('skip-validation', spec);
    const expected = [`limit-exceeded spec.${field}`];
    expect(limitsOf({ findings: checkContent(xr) })).toEqual(expected);
    expect(limitsOf(expand({ xr, input }))).toEqual(expected);
  },
);

test('a pattern that many groups repeat counts once', () => {
  const rules = [{ ...RULE, expr: `up{a=~\`${heavy(0)}\`}` }];
  expect(errorsOf(run({ ruleGroups: times(20, (n) => ({ name: `g${n}`, rules })) }))).toEqual([]);
});

test('an SLO whose group the provider would refuse is refused here, at its own field', () => {
  const spec = withService({ slos: [ratioSlo(0, heavy(0))] });
  expect(limitsOf(run(spec))).toEqual(['limit-exceeded spec.services[0].slos[0]']);
});

test('a selector counts for each rule of each pack', () => {
  const services = times(100, (index) => ({
    name: `s${index}`,
    selector: { job: text(8000) },
    packs: [{ name: 'http' }],
  }));
  expect(errorsOf(run({ services }))).toEqual([expect.stringMatching(/^spec\.services: .*4 MiB/)]);
});

test("the platform's labels and matchers count wherever they are forced", () => {
  const long = { cluster: text(4000) };
  const rules = (count, expr) => ({
    ruleGroups: [{ name: 'g', rules: times(count, (n) => ({ alert: `A${n}`, expr })) }],
  });
  const chain = Array(500).fill('a').join('+');
  expect(errorsOf(runUnder({ matchers: long }, rules(20, 'up')))).toEqual([]);
  expect(limitsOf(runUnder({ matchers: long }, rules(20, chain)))).toEqual(['limit-exceeded spec']);
  expect(limitsOf(runUnder({ labels: long }, rules(2000, 'up')))).toEqual(['limit-exceeded spec']);
  expect(limitsOf(runUnder({ labels: { a: text(9000) } }, {}))).toEqual([
    'limit-exceeded input.labels',
  ]);
});

test('each child must fit etcd as Go would write it, with room for status', () => {
  const group = (filler: string) => ({
    ruleGroups: [{ name: 'g', rules: [{ ...RULE, annotations: { text: filler } }] }],
  });
  expect(errorsOf(run(group(text(1_400_000))))).toEqual([]);
  for (const filler of [text(1_450_000), '<'.repeat(250_000), '€'.repeat(500_000)]) {
    expect(errorsOf(run(group(filler)))).toEqual([
      expect.stringMatching(/^spec\.ruleGroups\[0\]\.rules: .*etcd.*split the group/),
    ]);
  }
});

test("a fragment that the platform's catch-alls would swell is refused before it is rendered", () => {
  const matchers = times(16, (index) => `l${index}="${text(1000)}"`);
  const spec = { notifications: times(20, (n) => ({ ...HOOK, name: `n${n}`, matchers })) };
  const notifications = times(5, (n) => ({ ...HOOK, name: `c${n}`, unrouted: true }));
  expect(errorsOf(run(spec))).toEqual([]);
  expect(limitsOf(runUnder({ notifications }, spec))).toEqual([
    'limit-exceeded spec.notifications',
  ]);
});

test('as many notifications with working hours as the schema allows still fit', () => {
  const zones = Intl.supportedValuesOf('timeZone').filter((zone) => zone.startsWith('Europe/'));
  const notifications = times(50, (index) => ({
    name: `n${index}`,
    workingHours: { timeZone: zones[index], start: '00:30', end: '23:30' },
    slack: { urlSecretRef: { name: 'chat', key: 'url' } },
    email: { to: 'a@example.com', from: 'b@example.com', smarthost: '127.0.0.1:1' },
  }));
  expect(errorsOf(run({ notifications }))).toEqual([]);
});

test('CEL results are added up as they would be written out', () => {
  const monitoring = { ruleGroups: '${xr.spec.names.map(name, xr.spec.names)}' };
  const names = times(2000, (index) => `name-${index}`);
  expect(limitsOf(runUnder({ monitoring }, { names }))).toEqual([
    'limit-exceeded input.monitoring.ruleGroups',
  ]);
});

test('the size of a Struct is worked out exactly', () => {
  const value = fc.oneof(fc.jsonValue(), fc.nat(20_000).map(text));
  const property = fc.property(fc.dictionary(fc.string(), value, { minKeys: 1 }), (resource) => {
    fc.pre(!JSON.stringify(resource).includes('__proto__'));
    const encoded = WireResource.encode({ resource, connectionDetails: {}, ready: 0 }).finish();
    // What the field adds around the Struct is a tag and a length.
    const frame = 1 + Math.ceil(Math.log2(structBytes(resource) + 1) / 7);
    expect(structBytes(resource) + frame).toBe(encoded.length);
  });
  fc.assert(property);
});

function answerTo(spec, rest = {}) {
  const composite = { resource: { ...example, spec } };
  const response = runFunction(
    RunFunctionRequest.fromJSON({ input, observed: { composite }, ...rest }),
  );
  const { length } = RunFunctionResponse.encode(response).finish();
  const isFatal = response.results[0]?.message.startsWith('Nothing was changed');
  return { length, refusal: isFatal ? response.results[0].message : undefined };
}

test('an answer is taken up to nearly 4 MiB, and past that the XR is told to split', () => {
  const largest = answerTo(groupsOf(4, 1_020_000));
  expect(largest.refusal).toBeUndefined();
  expect(largest.length / MAX_ANSWER_BYTES).toBeGreaterThan(0.97);
  expect(largest.length).toBeLessThan(MAX_ANSWER_BYTES);
  expect(answerTo(groupsOf(4, 1_030_000)).refusal).toMatch(/spec: .*4 MiB.*split it/);
});

test("what the pipeline's earlier steps desire counts too", () => {
  const desired = { resources: { other: { resource: { data: text(3_500_000) } } } };
  expect(answerTo(groupsOf(1, 1000), { desired }).refusal).toBeUndefined();
  expect(answerTo(groupsOf(1, 1_000_000), { desired }).refusal).toMatch(/earlier steps/);
});

test('so do the children that a rename keeps', () => {
  const observed = observe(run(groupsOf(3, 900_000)));
  expect(errorsOf(run(groupsOf(3, 900_000), { observed }))).toEqual([]);
  expect(errorsOf(run(groupsOf(3, 900_000, 'new'), { observed }))).toEqual([
    expect.stringMatching(/rename less at a time/),
  ]);
});

test('a refusal stays small, however many errors there are and however long their fields', () => {
  const labels = Object.fromEntries(times(500, (index) => [`${text(2000)}${index}`, '{{']));
  const { refusal } = answerTo({ ruleGroups: [{ name: 'g', rules: [{ ...RULE, labels }] }] });
  expect(refusal).toMatch(/and 400 more$/);
  expect(refusal.length).toBeLessThan(32_768);
});
