import { expect, test } from '@jest/globals';
import {
  ANNOTATIONS,
  applyFindingAnnotations,
  checkContent,
  checkRuleGroupSpec,
} from '../src/index.ts';

const forProvider = (rules, namespace = 'ns') => ({
  tenantConfigRef: { name: 't' },
  namespace,
  groupName: 'g',
  rules,
});
const RANGES = [
  { alert: 'A', expr: 'up[5m]' },
  { record: 'b:c', expr: 'up[5m]' },
];
const NOVEL = [{ alert: 'A', expr: 'novel(up)' }];
const ignoring = (list) => ({ [ANNOTATIONS.ignore]: list });
const SKIPPING = { [ANNOTATIONS.skipValidation]: 'true' };

const brief = (findings) =>
  findings.map(({ severity, code, rule }) => [severity, code, rule].join(' ').trim());
const apply = (annotations, ...spec) =>
  brief(
    applyFindingAnnotations(annotations, checkRuleGroupSpec({ forProvider: forProvider(...spec) })),
  );

test.each([
  [undefined, ['warning promql-result-type A', 'warning promql-result-type b:c']],
  [ignoring('duplicate-rule'), ['warning promql-result-type A', 'warning promql-result-type b:c']],
  [ignoring('duplicate-rule, promql-result-type'), []],
  [ignoring('promql-result-type(A)'), ['warning promql-result-type b:c']],
  [ignoring('promql-result-type(b:c)'), ['warning promql-result-type A']],
  [ignoring('promql-result-type, no-such-code'), ['warning invalid-ignore']],
  [ignoring('promql-result-type, no-such-code, invalid-ignore'), []],
])('%j leaves %j', (annotations, left) => {
  expect(apply(annotations, RANGES)).toEqual(left);
});

test('an error is ignored only once skip-validation has made it a warning', () => {
  const ignore = ignoring('promql-unknown-function');
  expect(apply(ignore, NOVEL)).toEqual(['error promql-unknown-function A']);
  expect(apply(SKIPPING, NOVEL)).toEqual(['warning promql-unknown-function A']);
  expect(apply({ ...SKIPPING, ...ignore }, NOVEL)).toEqual([]);
});

test('what protects the tenant survives both annotations, as an error and as a warning', () => {
  const annotations = {
    ...SKIPPING,
    ...ignoring('unsafe-name, promql-unsafe-function, needs-newer-cortex'),
  };
  expect(apply(annotations, [{ alert: 'A', expr: 'xrate(up[5m])' }], 'é'.repeat(43))).toEqual([
    'error unsafe-name',
    'warning promql-unsafe-function A',
  ]);
});

test.each([
  ['RuleGroup', { forProvider: forProvider(RANGES) }, 'promql-result-type'],
  ['TeamMonitoring', { ruleGroups: [{ name: 'g', rules: RANGES }] }, 'promql-result-type'],
  [
    'AlertmanagerConfig',
    {
      forProvider: {
        alertmanagerConfig: 'route: {receiver: a}\nreceivers: [{name: a}]\ntemplates: [a]',
      },
    },
    'unmatched-template-pattern',
  ],
])("the webhook's check honours the annotation of a %s", (kind, spec, code) => {
  const check = (annotations) =>
    checkContent({ apiVersion: 'any', kind, metadata: { annotations }, spec });
  expect(check({})[0].code).toBe(code);
  expect(check(ignoring(code))).toEqual([]);
  expect(check(ignoring(`${code}, ${code}s`))).toMatchObject([
    {
      path: ['metadata', 'annotations', ANNOTATIONS.ignore],
      message: expect.stringContaining(`did you mean ${code}?`),
    },
  ]);
});
