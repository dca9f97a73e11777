import { describeFinding } from '@crossplane-cortex/formats';
import { readManifests } from '@crossplane-cortex/testkit';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { checkManifest } from '../src/index.ts';

const forProvider = {
  tenantConfigRef: { name: 't' },
  namespace: 'ns',
  groupName: 'g',
  rules: [{ alert: 'A', expr: 'up == 0' }],
};
const group = (fields = {}, metadata = {}) => ({
  apiVersion: 'config.cortexmetrics.io/v1alpha1',
  kind: 'RuleGroup',
  metadata: { name: 'g', ...metadata },
  spec: { forProvider: { ...forProvider, ...fields } },
});
const check = (manifest) =>
  checkManifest(manifest)?.map((finding) => `${finding.severity} ${describeFinding(finding)}`);

test('sound manifests have no finding, and foreign kinds are not ours to judge', () => {
  expect(check(group({ labels: null }))).toEqual([]);
  expect(
    readManifests('examples/team-monitoring').flatMap((manifest) => check(manifest) ?? []),
  ).toEqual([]);
  expect(check({ apiVersion: 'v1', kind: 'Secret' })).toBeUndefined();
});

test.each([
  [group({ intervall: '1m' }), /^error spec.forProvider.intervall: .*did you mean interval\?/],
  [
    group({ rules: [{ alert: 'A', expr: 'up == 0', fro: '1m' }] }),
    /^error spec.forProvider.rules\[0\].fro: .*did you mean for\?/,
  ],
  [
    group({ labels: { page: true } }),
    /^error spec.forProvider.labels.page: must be text; quote it/,
  ],
  [
    group({ rules: [{ alert: 'A', record: 'a', expr: 'up' }] }),
    /^error spec.forProvider.rules\[0\]: .*alert.*record/,
  ],
  [group({ tenantConfigRef: undefined }), /^error spec.forProvider: set tenantConfigRef or/],
  [group({ groupName: undefined }), /^error spec.forProvider.groupName: is required/],
  [group({}, { name: 'Not_Valid' }), /^error metadata.name: must be lower-case/],
  [{ ...group(), kind: 'Rulegroup' }, /^error kind: .*did you mean RuleGroup\?/],
  [{ ...group(), apiVersion: 'config.cortexmetrics.io/v1' }, /^error apiVersion: /],
  [
    { ...group(), kind: 'ProviderConfig', spec: { additionalHeaders: { 'X-Scope-OrgID': 'a' } } },
    /^error spec.additionalHeaders: /,
  ],
])('mistake %# gives one finding', (manifest, finding) => {
  expect(check(JSON.parse(JSON.stringify(manifest)))).toEqual([expect.stringMatching(finding)]);
});

test('a bad duration does not hide a bad expression', () => {
  expect(check(group({ interval: '5 min', rules: [{ alert: 'A', expr: 'sum(' }] }))).toEqual([
    expect.stringContaining('spec.forProvider.interval'),
    expect.stringContaining('spec.forProvider.rules[0].expr'),
  ]);
});

test('skip-validation lets errors past, except those that protect the tenant', () => {
  const skipping = { annotations: { 'cortexmetrics.io/skip-validation': 'true' } };
  expect(
    check(
      group({ namespace: 'é'.repeat(43), rules: [{ alert: 'A', expr: 'novel(up)' }] }, skipping),
    ),
  ).toEqual([
    expect.stringMatching(/^error spec.forProvider.namespace/),
    expect.stringMatching(/^warning spec.forProvider.rules\[0\].expr/),
  ]);
});

test('nothing makes the check throw', () => {
  const field = fc.constantFrom(
    'rules',
    'labels',
    'namespace',
    'tenantConfigRef',
    'limit',
    'constructor',
  );
  fc.assert(
    fc.property(field, fc.jsonValue(), (name, value) => {
      for (const manifest of [
        group({ [name]: value }),
        { ...group(), spec: value },
        { ...group(), metadata: value },
      ]) {
        expect(checkManifest(manifest)).toBeInstanceOf(Array);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});
