// biome-ignore-all lint/suspicious/noTemplateCurlyInString: ${…} is the input's syntax for CEL
import { readManifests } from '@crossplane-cortex/testkit';
import { expect, test } from '@jest/globals';
import { expand } from '../src/index.ts';
import {
  errorsOf,
  faultsOf,
  HOOK,
  inputOf,
  ofKind,
  RULE,
  run,
  runUnder,
  specOf,
  withGroups,
  withRules,
} from './support/expansion.ts';

const spec = { n: 3, share: 0.5, list: ['a', 'b'], code: '${1 + 1}', odd: { constructor: 'c' } };
const annotating = (value) =>
  runUnder({ monitoring: withRules({ ...RULE, annotations: { a: value } }) }, spec, {
    context: { 'a/b': { env: 'prod' } },
  });

test.each([
  ['$${xr} and $window and $$', '${xr} and $window and $$'],
  ['${context["a/b"].env}$${', 'prod${'],
  ['${xr.spec.n}x ${xr.spec.share} ${true} ${2u}', '3x 0.5 true 2'],
  [
    '${xr.spec.n + 1} ${2 * xr.spec.share} ${xr.spec.n / 2} ${1 - xr.spec.n} ${7 / 2}',
    '4 1 1.5 -2 3',
  ],
  [
    '${xr.spec.n == 3} ${xr.spec.n > 2} ${xr.spec.n in [3]} ${int(xr.spec.n) % 2}',
    'true true true 1',
  ],
  ['${xr.spec.list.map(x, x + "!").join(",")}', 'a!,b!'],
  ['${has(xr.spec.none) ? "a" : xr.spec.?none.orValue("b")}', 'b'],
  ['${xr.spec.?code}', '${1 + 1}'],
  ['<${xr.spec.code}>', '<${1 + 1}>'],
  ['${xr.spec.odd.constructor}', 'c'],
  ['${"""a"}"""} ${r"\\d}"} ${"\\"}"}', 'a"} \\d} "}'],
  ['${xr.spec.?none}', undefined],
])('%s gives %s', (text, value) => {
  const expansion = annotating(text);
  expect(errorsOf(expansion)).toEqual([]);
  expect(specOf(expansion, 'RuleGroup').rules[0].annotations.a).toBe(value);
});

test.each([
  ['${xr.spec.none}', /none/],
  ['${secrets}', /secrets/],
  ['${1 +}', /./],
  ['${}', /./],
  ['${xr', /no closing/],
  ['a ${xr.spec.list}', /only text/],
  ['a ${null}', /only text/],
  ['${xr.spec.n / 0}', /Infinity/],
  ['${duration("1h")}', /no JSON form/],
])('%s is an error at its field', (text, reason) => {
  const expansion = annotating(text);
  expect(faultsOf(expansion)).toEqual(['input.monitoring.ruleGroups[0].rules[0].annotations.a']);
  expect(expansion.findings[0].message).toMatch(reason);
});

test('a lone expression keeps its type, and a whole double serves as an int', () => {
  const monitoring = {
    ruleGroups: [{ name: 'g', limit: '${xr.spec.n}', rules: '${[{"record": "r", "expr": 1}]}' }],
  };
  const fields = {
    monitoring,
    labels: '${{"a": xr.spec.list[0]}}',
    policy: { maxRules: '${1}' },
    reportStatus: '${false}',
  };
  const expansion = runUnder(fields, spec);
  expect(specOf(expansion, 'RuleGroup')).toMatchObject({
    limit: 3,
    rules: [{ expr: '1', labels: { a: 'a' } }],
  });
  expect(expansion.status).toBeUndefined();
});

test("an XR's text is never evaluated", () => {
  const annotations = { a: '${context.secret} $${ ${' };
  for (const fields of [
    {},
    { monitoring: '${xr.spec}' },
    { monitoring: { ruleGroups: '${xr.spec.ruleGroups}' } },
  ]) {
    const expansion = runUnder(fields, withRules({ ...RULE, annotations }), {
      context: { secret: 's' },
    });
    expect(specOf(expansion, 'RuleGroup').rules[0].annotations).toEqual(annotations);
  }
});

test('a mapping that gives null asks for nothing', () => {
  expect(runUnder({ monitoring: '${xr.spec.?alerts}' }, { image: 'web' }).children).toHaveLength(1);
});

const bad = { ...HOOK, groupInterval: '0s' };
test.each([
  [
    '${xr.spec.alerts}',
    { alerts: { notifications: [bad] } },
    'spec.alerts.notifications[0].groupInterval',
  ],
  [{ notifications: '${xr.spec.?tell}' }, { tell: [bad] }, 'spec.tell[0].groupInterval'],
  [
    { notifications: [{ ...HOOK, groupInterval: '${ xr.spec.every }' }] },
    { every: '0s' },
    'spec.every',
  ],
  [
    { notifications: ['${null}', '${xr.spec.?none}', '${xr.spec.tell}'] },
    { tell: bad },
    'spec.tell.groupInterval',
  ],
  [{ notifications: ['${null}', bad] }, {}, 'input.monitoring.notifications[1].groupInterval'],
  [
    { notifications: '${xr.spec.tell.filter(n, true)}' },
    { tell: [bad] },
    'input.monitoring.notifications[0].groupInterval',
  ],
])('through the mapping %j a fault is laid where it was written', (monitoring, spec, path) => {
  expect(faultsOf(runUnder({ monitoring }, spec))).toEqual([path]);
});

test("a null entry does not shift the paths of the input's own faults", () => {
  const policy = { receiverTypes: ['${null}', 'pigeon'] };
  expect(faultsOf(runUnder({ policy }, {}))).toEqual(['input.policy.receiverTypes[1]']);
});

test('status is written unasked only to our own kind, whose XRD declares it', () => {
  const xr = {
    apiVersion: 'other.example/v1',
    kind: 'TeamMonitoring',
    metadata: { name: 'a', namespace: 'b' },
    spec: withGroups('a'),
  };
  expect(run({}).status).toBeDefined();
  expect(run({}, { xr }).status).toBeUndefined();
  expect(runUnder({ reportStatus: true }, {}, { xr }).status.rules).toBe(1);
});

const [webService] = readManifests('examples/web-service/xr.yaml');
const serve = (spec, name = 'storefront') =>
  expand({
    xr: { ...webService, metadata: { name, namespace: 'shop' }, spec },
    input: inputOf('web-service'),
  });

test.each([
  ['gold', '0.999', ['slack-url', 'key']],
  ['silver', '0.995', ['slack-url']],
  ['bronze', '0.99', ['slack-url']],
])('a %s WebService aims for %s', (tier, objective, secrets) => {
  const expansion = serve({ tier, channel: '#shop' });
  expect(expansion.findings).toEqual([]);
  const rules = ofKind(expansion, 'RuleGroup').flatMap(
    ({ resource }) => resource.spec.forProvider.rules,
  );
  expect(rules.find(({ record }) => record === 'slo:objective:ratio').expr).toBe(
    `vector(${objective})`,
  );
  for (const { labels } of rules) expect(labels).toMatchObject({ tier, namespace: 'shop' });
  const [{ resource }] = ofKind(expansion, 'AlertmanagerConfig');
  expect(resource.spec.forProvider.variables.map(({ secretKeyRef }) => secretKeyRef.key)).toEqual(
    secrets,
  );
});

test("a WebService's faults are named by its own fields", () => {
  expect(faultsOf(serve({ tier: 'gold', channel: '', runbook: 'wiki' }, 'a.b')).sort()).toEqual([
    'metadata.name',
    'spec.channel',
    'spec.runbook',
  ]);
});
