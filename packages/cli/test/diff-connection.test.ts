import {
  type Cortex,
  createCertificateAuthority,
  type RecordingProxy,
  startCortex,
  startProxy,
} from '@crossplane-cortex/testkit';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { cli, manifest, post, ruleGroup, stream, teamMonitoring } from './support.ts';

const containing = expect.stringContaining;
const apiVersion = 'config.cortexmetrics.io/v1alpha1';

let cortex: Cortex;
let plain: RecordingProxy;
let secure: RecordingProxy;
let ca: string;
beforeAll(async () => {
  cortex = await startCortex();
  for (const name of ['a', 'b']) {
    const { rules } = ruleGroup(name).spec.forProvider;
    await post(`${cortex.url}/api/v1/rules/ns`, 'one', { name, rules });
  }
  const authority = await createCertificateAuthority();
  ca = authority.cert;
  plain = await startProxy(cortex.url);
  secure = await startProxy(cortex.url, {
    tls: await authority.issue({ commonName: 'cortex', usage: 'server' }),
  });
});
beforeEach(() => {
  for (const proxy of [plain, secure]) {
    proxy.requests.length = 0;
    proxy.intercept(undefined);
  }
});
afterAll(() => Promise.all([plain.stop(), secure.stop(), cortex.stop()]));

const run = (flags: string[], ...documents: object[]) =>
  cli(['diff', ...flags, '-'], { stdin: stream(...documents) });
/** In the namespace `team`, with a group that Cortex has. */
const diff = (flags: string[], ...documents: object[]) =>
  run(['-n', 'team', ...flags], ruleGroup('a'), ...documents);
const tenantConfig = (fields = {}, spec = {}, name = 'tenant') =>
  manifest('TenantConfig', name, { tenantId: 'one', ...fields }, spec);
const central = (spec: object, name = 'default') => ({
  apiVersion,
  kind: 'ClusterProviderConfig',
  metadata: { name },
  spec,
});
const secret = (namespace: string, annotations = {}) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name: 's', namespace, annotations },
  stringData: { token: `of-${namespace}`, ca },
});
const ref = (key: string, namespace?: string) => ({
  name: 's',
  key,
  ...(namespace && { namespace }),
});
const withToken = (fields = {}) =>
  central({ endpoint: secure.url, bearerTokenSecretRef: ref('token', 'platform'), ...fields });
const grant = (namespace: string, tenantId: string) => [
  { namespaces: [namespace], tenantIds: [tenantId] },
];
const requests = () => [...plain.requests, ...secure.requests];
const SAME = { code: 0, stdout: '', stderr: 'Compared 1 resource: 0 would change.\n' };

describe.each<[string, () => string[]]>([
  ['no flags', () => []],
  ['--address', () => ['--address', secure.url]],
  ['--address and a token', () => ['--address', plain.url, '--authToken=t']],
])('with %s, nothing is sent where the provider refuses', (_, flags) => {
  const weakening = (tlsConfig: object) => () => [
    withToken(),
    tenantConfig({ tlsConfig }),
    secret('platform'),
    secret('team'),
  ];
  test.each<[string, () => object[], string]>([
    [
      'an endpoint that differs from the pinned one',
      () => [central({ endpoint: plain.url }), tenantConfig({ endpoint: secure.url })],
      'TenantConfig tenant, spec.forProvider.endpoint: ClusterProviderConfig default pins the endpoint',
    ],
    [
      'the same under a ProviderConfig',
      () => [
        { ...central({ endpoint: plain.url }), kind: 'ProviderConfig' },
        tenantConfig(
          { endpoint: secure.url },
          { providerConfigRef: { kind: 'ProviderConfig', name: 'default' } },
        ),
      ],
      'endpoint: ProviderConfig default pins the endpoint',
    ],
    [
      'insecureSkipVerify beside central credentials',
      weakening({ insecureSkipVerify: true }),
      'tlsConfig.insecureSkipVerify: ClusterProviderConfig default holds credentials',
    ],
    [
      'serverName beside them',
      weakening({ serverName: 'localhost' }),
      'tlsConfig.serverName: ClusterProviderConfig default holds credentials',
    ],
    [
      'a CA beside them',
      weakening({ caBundleSecretRef: ref('ca') }),
      'tlsConfig.caBundleSecretRef: ClusterProviderConfig default holds credentials',
    ],
    [
      'central credentials that are tied to no endpoint',
      () => [
        central({ bearerTokenSecretRef: ref('token', 'platform') }),
        tenantConfig({ endpoint: plain.url }),
        secret('platform'),
      ],
      'ClusterProviderConfig default is invalid',
    ],
    [
      'a tenant that is not granted',
      () => [central({ endpoint: plain.url, tenants: grant('team', 'two') }), tenantConfig()],
      'ClusterProviderConfig default does not grant tenant one to namespace team',
    ],
    [
      'a tenant that another config of the same endpoint does not grant',
      () => [
        central({ endpoint: plain.url, tenants: grant('others', 'one') }, 'guard'),
        tenantConfig({ endpoint: `${plain.url}/` }),
      ],
      'ClusterProviderConfig guard does not grant tenant one to namespace team',
    ],
    [
      "another namespace's Secret that does not admit this one",
      () => [
        tenantConfig({ endpoint: plain.url, bearerTokenSecretRef: ref('token', 'others') }),
        secret('others', { 'cortexmetrics.io/allowed-namespaces': 'team-*' }),
      ],
      'bearerTokenSecretRef: Secret others/s does not exist, or its annotation cortexmetrics.io/allowed-namespaces does not admit namespace team',
    ],
  ])('%s', async (_, documents, message) => {
    const result = await diff(flags(), ...documents());
    expect(requests().map(({ path, headers }) => [path, headers.authorization])).toEqual([]);
    expect(result).toEqual({ code: 2, stdout: '', stderr: containing(message) });
  });
});

describe('a refused TenantConfig', () => {
  const refused = () => [
    central({ endpoint: secure.url }, 'pinned'),
    tenantConfig(
      { tenantId: 'two', endpoint: plain.url },
      { providerConfigRef: { kind: 'ClusterProviderConfig', name: 'pinned' } },
      'second',
    ),
    ruleGroup('c', { tenantConfigRef: { name: 'second' } }),
  ];

  test('does not keep the others from being compared', async () => {
    expect(await diff([], ...refused(), tenantConfig({ endpoint: plain.url }))).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/pins the endpoint.*Compared 1 resource/s),
    });
    expect(requests()).toMatchObject([{ headers: { 'x-scope-orgid': 'one' } }]);
  });

  test('is no failure where the flags skip it', async () => {
    for (const flags of [['--id=one'], ['--address', plain.url]]) {
      expect(await diff(flags, ...refused(), tenantConfig({ endpoint: plain.url }))).toMatchObject({
        code: 0,
        stderr: containing('skipped 1 resource'),
      });
    }
  });
});

test("an XR is refused a tenant that its Composition's provider config does not grant", async () => {
  const config = central({ endpoint: plain.url, tenants: grant('*', 'shared') });
  expect(await run([], teamMonitoring({}), config)).toMatchObject({
    code: 2,
    stderr: containing('does not grant tenant payments to namespace payments'),
  });
  expect(requests()).toEqual([]);
});

describe('what the provider accepts is compared', () => {
  test('with central credentials, trust and headers, and a repeated endpoint', async () => {
    const config = withToken({
      tlsConfig: { caBundleSecretRef: ref('ca', 'platform') },
      additionalHeaders: { 'X-Both': 'central' },
      tenants: grant('te*', 'one'),
    });
    const own = {
      endpoint: `${secure.url}/`,
      additionalHeaders: { 'x-both': 'own', 'X-Own': 'o' },
    };
    expect(await diff([], config, tenantConfig(own), secret('platform'))).toEqual(SAME);
    expect(requests()).toMatchObject([
      { headers: { authorization: 'Bearer of-platform', 'x-both': 'central', 'x-own': 'o' } },
    ]);
  });

  test("with another namespace's Secret that admits this one", async () => {
    const own = { endpoint: plain.url, bearerTokenSecretRef: ref('token', 'others') };
    const shared = secret('others', { 'cortexmetrics.io/allowed-namespaces': 'a, te*' });
    expect(await diff([], tenantConfig(own), shared)).toEqual(SAME);
    expect(requests()).toMatchObject([{ headers: { authorization: 'Bearer of-others' } }]);
  });

  test("with each config's nearest Secret", async () => {
    const token = (value: string) => ({ ...secret('platform'), stringData: { token: value } });
    const files = {
      'platform/all.yaml': stream(withToken({ endpoint: plain.url }), token('near')),
      'team/all.yaml': stream(tenantConfig(), ruleGroup('a'), token('far')),
    };
    expect(await cli(['diff', '-n', 'team', '.'], { files })).toEqual(SAME);
    expect(requests()).toMatchObject([{ headers: { authorization: 'Bearer near' } }]);
  });
});

describe('inputs that leave something out', () => {
  test.each([
    ['the provider config', []],
    ['any endpoint', [central({})]],
  ])('%s: --address stands in', async (_, documents) => {
    expect(await diff([], tenantConfig(), ...documents)).toMatchObject({
      code: 2,
      stderr: containing('give --address'),
    });
    expect(await diff(['--address', plain.url], tenantConfig(), ...documents)).toEqual(SAME);
  });

  test.each([
    { bearerTokenSecretRef: ref('absent') },
    { bearerTokenSecretRef: ref('token', 'elsewhere') },
    { basicAuth: { usernameSecretRef: ref('token'), passwordSecretRef: ref('absent') } },
    { secretHeaders: [{ name: 'Authorization', secretKeyRef: ref('absent') }] },
    { tlsConfig: { clientCertSecretRef: ref('ca'), clientKeySecretRef: ref('absent') } },
  ])('a Secret of %j: that credential is not sent', async (fields) => {
    const own = tenantConfig({ endpoint: plain.url, ...fields });
    expect(await diff([], own, secret('team'))).toEqual(SAME);
    expect(requests().map(({ headers }) => headers.authorization)).toEqual([undefined]);
  });

  test("a Secret: the flags' credentials stand in", async () => {
    const flags = ['--address', plain.url, '--authToken=t'];
    expect(await diff(flags, withToken(), tenantConfig())).toEqual(SAME);
    expect(requests()).toMatchObject([{ headers: { authorization: 'Bearer t' } }]);
  });

  test('the namespace: grants cannot be checked, and a note says so', async () => {
    const config = central({ endpoint: plain.url, tenants: grant('team', 'one') });
    expect(await run([], config, tenantConfig(), ruleGroup('a'))).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/grants were not checked; give --namespace.*Compared 1/s),
    });
  });
});

describe("a tenant's list that fails", () => {
  const diffTwo = () => diff(['--address', plain.url, '--id=one'], ruleGroup('b'));
  const failList = (status: number, body: string) =>
    plain.intercept(({ path }) => (path === '/api/v1/rules' ? { status, body } : undefined));

  test.each([
    [400, 'failed to unmarshal rule group'],
    [200, 'ns:\n    - name: |4-\n        a\n'],
  ])('with %d may hold one bad group, so the others are read singly', async (status, body) => {
    failList(status, body);
    expect(await diffTwo()).toMatchObject({ code: 0, stderr: containing('Compared 2') });
  });

  test('with 503 is an outage', async () => {
    failList(503, 'no healthy upstream');
    expect(await diffTwo()).toMatchObject({ code: 2, stderr: containing('HTTP 503') });
  });
});

test.each([
  [{ suspend: true }, 'it is paused'],
  [{ managementPolicies: [] }, 'it is paused'],
  [{ managementPolicies: ['Observe', 'Update'] }, 'its managementPolicies lack Create'],
  [{ managementPolicies: ['Create'] }, 'Crossplane does not support its managementPolicies'],
])('a new group with %j changes nothing', async (spec, why) => {
  expect(await run(['--address', plain.url, '--id=one'], ruleGroup('new', {}, spec))).toEqual({
    code: 0,
    stdout: '',
    stderr: containing(`changes nothing, since ${why}`),
  });
});
