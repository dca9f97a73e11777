import { readdirSync, readFileSync } from 'node:fs';
import { type ControlPlane, startControlPlane } from '@crossplane-cortex/testkit';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { generatedFiles } from '../src/generate/manifests.ts';

let plane: ControlPlane;
let count = 0;

beforeAll(async () => {
  plane = await startControlPlane();
  await plane.installCrds();
});
afterAll(() => plane.stop());

const secret = { name: 'secret', key: 'key' };
const VALID = {
  TenantConfig: { tenantId: 'tenant', endpoint: 'https://cortex.example.com' },
  RuleGroup: {
    tenantConfigRef: { name: 't' },
    namespace: 'ns',
    groupName: 'g',
    rules: [{ alert: 'A', expr: 'up' }],
  },
  AlertmanagerConfig: { tenantConfigRef: { name: 't' }, alertmanagerConfig: 'route: {}' },
};

function apply(kind: string, fields: object, name = `object-${++count}`) {
  const spec = VALID[kind] ? { forProvider: { ...VALID[kind], ...fields } } : fields;
  return plane.kube.apply({
    apiVersion: 'config.cortexmetrics.io/v1alpha1',
    kind,
    metadata: { name },
    spec,
  });
}

test('the generated files are current; `npm run generate` renews them', () => {
  const root = new URL('../../../', import.meta.url);
  const generated = generatedFiles();
  for (const [path, text] of generated)
    expect(readFileSync(new URL(path, root), 'utf8')).toBe(text);
  for (const name of readdirSync(new URL('crds', root)))
    expect([...generated.keys()]).toContain(`crds/${name}`);
});

test('kubectl explains every field', async () => {
  const { items } = JSON.parse((await plane.kubectl(['get', 'crds', '-o', 'json'])).stdout);
  const undescribed = (schema, path) =>
    Object.entries((schema.items ?? schema).properties ?? {}).flatMap(([name, field]) => [
      ...(field.description ? [] : [`${path}.${name}`]),
      ...undescribed(field, `${path}.${name}`),
    ]);
  expect(items).toHaveLength(5);
  expect(
    items.flatMap(({ spec }) =>
      undescribed(spec.versions[0].schema.openAPIV3Schema, spec.names.kind),
    ),
  ).toEqual([]);
});

test('kubectl lists managed resources with their columns', async () => {
  await apply('RuleGroup', {});
  const { stdout } = await plane.kubectl(['get', 'managed']);
  expect(stdout).toMatch(/NAME +READY +SYNCED +EXTERNAL-NAME +RULES +STATUS +ROUTED +SERIES +AGE/);
});

test('defaults are those of Crossplane, and only a TenantConfig has a provider config', async () => {
  const tenant = await apply('TenantConfig', {});
  expect(tenant.spec).toMatchObject({
    providerConfigRef: { kind: 'ClusterProviderConfig', name: 'default' },
    managementPolicies: ['*'],
    connectionTest: true,
  });
  const named = await plane.kube.apply({
    ...tenant,
    metadata: { name: 'named' },
    spec: { ...tenant.spec, providerConfigRef: { name: 'cortex' } },
  });
  expect(named.spec.providerConfigRef.kind).toBe('ClusterProviderConfig');
  expect((await apply('RuleGroup', {})).spec.providerConfigRef).toBeUndefined();
  expect((await apply('ProviderConfig', {})).spec).toEqual({});
});

test.each([
  ['TenantConfig', { tenantId: 'a|b' }, /tenantId/],
  ['TenantConfig', { tenantId: '..' }, /reserves/],
  ['TenantConfig', { tenantId: '__markers__' }, /reserves/],
  ['TenantConfig', { tenantId: 'a'.repeat(151) }, /tenantId/],
  ['TenantConfig', { endpoint: 'https://user:password@cortex' }, /endpoint/],
  ['TenantConfig', { authMethod: 'bearer' }, /needs bearerTokenSecretRef/],
  ['TenantConfig', { authMethod: 'mtls', tlsConfig: {} }, /needs tlsConfig.clientCertSecretRef/],
  ['TenantConfig', { tlsConfig: { clientCertSecretRef: secret } }, /set both/],
  ['TenantConfig', { additionalHeaders: { 'x-SCOPE-orgid': 'b' } }, /X-Scope-OrgID/],
  [
    'TenantConfig',
    { secretHeaders: [{ name: 'X-Scope-OrgID', secretKeyRef: secret }] },
    /X-Scope-OrgID/,
  ],
  ['RuleGroup', { groupName: '.' }, /URL's path/],
  ['RuleGroup', { namespace: '..' }, /URL's path/],
  ['RuleGroup', { interval: '5 minutes' }, /interval/],
  ['RuleGroup', { rules: [] }, /rules/],
  [
    'RuleGroup',
    { rules: [{ alert: 'A', record: 'a', expr: 'up' }] },
    /exactly one of alert and record/,
  ],
  ['RuleGroup', { tenantConfigRef: undefined }, /tenantConfigRef or tenantConfigSelector/],
  ['AlertmanagerConfig', { scope: {} }, /scope/],
  ['AlertmanagerConfig', { scope: { team: '' } }, /scope/],
  ['AlertmanagerConfig', { scope: { 'a-b': 'c' } }, /label name/],
  ['ProviderConfig', { bearerTokenSecretRef: secret }, /credentials need endpoint/],
  ['ProviderConfig', { requestTimeout: '0s' }, /longer than zero/],
  [
    'ClusterProviderConfig',
    { endpoint: 'http://cortex', bearerTokenSecretRef: secret },
    /namespace/,
  ],
])('a %s with %j is refused', async (kind, fields, message) => {
  await expect(apply(kind, fields)).rejects.toThrow(message);
});

test.each([
  ['TenantConfig', {}, { tenantId: 'other' }],
  ['RuleGroup', {}, { groupName: 'other' }],
  ['RuleGroup', {}, { namespace: 'other' }],
  ['RuleGroup', {}, { tenantConfigRef: { name: 'other' } }],
  [
    'RuleGroup',
    {},
    { tenantConfigRef: undefined, tenantConfigSelector: { matchLabels: { a: 'b' } } },
  ],
  ['AlertmanagerConfig', {}, { scope: { team: 'a' } }],
  ['AlertmanagerConfig', { scope: { team: 'a' } }, {}],
  ['AlertmanagerConfig', { scope: { team: 'a' } }, { scope: { team: 'b' } }],
])('a %s cannot go from %j to %j', async (kind, before, after) => {
  const { metadata } = await apply(kind, before);
  await expect(apply(kind, after, metadata.name)).rejects.toThrow(/immutable/);
});
