import { createHash, X509Certificate } from 'node:crypto';
import { createCertificateAuthority, eventually, startProxy } from '@crossplane-cortex/testkit';
import { expect } from '@jest/globals';
import { API_VERSION, conditionOf, RULE } from './support/team.ts';
import { World } from './support/world.ts';

const world = new World();
const UNAUTHORIZED = { status: 401, body: 'who are you\n' };

const inSecret = (key: string, name = 'credentials', namespace?: string) => ({
  name,
  key,
  namespace,
});
const own = (name: string) => ({ providerConfigRef: { kind: 'ProviderConfig', name } });

function demand(proxy, authorization: () => string) {
  proxy.intercept(({ headers }) =>
    headers.authorization === authorization() ? undefined : UNAUTHORIZED,
  );
}

world.scenario('a connection is tested and described', async (team) => {
  const tenant = await team.ready(await team.tenantConfig({ endpoint: `${team.proxy.url}/` }));
  expect(tenant.metadata.annotations['crossplane.io/external-name']).toBe(team.name);
  expect(tenant.status.atProvider).toEqual({
    tenantId: team.name,
    endpoint: team.proxy.url,
    authMethod: 'none',
    connectionStatus: 'Connected',
    lastConnectionTime: expect.any(String),
    cortexVersion: world.cortex.version,
  });
  expect(
    ['ConnectionVerified', 'TLSInsecure', 'Degraded'].map(
      (type) => conditionOf(tenant, type).status,
    ),
  ).toEqual(['True', 'False', 'False']);
});

world.scenario('a Cortex that is too old is Degraded', async (team) => {
  const body = '{"status":"success","data":{"version":"1.16.1"}}';
  team.proxy.intercept(({ path }) =>
    path.endsWith('/buildinfo') ? { status: 200, body } : undefined,
  );
  await team.until(await team.tenantConfig(), 'Degraded', {
    status: 'True',
    reason: 'UnsupportedVersion',
  });
});

world.scenario('a failed test says which kind of failure it was', async (team) => {
  const authority = await createCertificateAuthority();
  const tls = await authority.issue({ commonName: 'cortex', usage: 'server' });
  const untrusted = await world.own(startProxy(world.cortex.url, { tls }));
  const closed = await startProxy(world.cortex.url);
  await closed.stop();
  team.proxy.intercept(({ path }) => {
    if (path.startsWith('/hang')) return new Promise(() => {});
    return path.startsWith('/locked') ? UNAUTHORIZED : undefined;
  });
  await team.apply('ProviderConfig', 'hasty', { requestTimeout: '1s', retry: { maxAttempts: 1 } });
  const endpoints = {
    // A label of this length fails in the resolver, before any query is sent.
    DNSFailure: `http://${'x'.repeat(64)}.invalid`,
    ConnectionRefused: closed.url,
    TLSFailure: untrusted.url,
    Timeout: `${team.proxy.url}/hang`,
    Unauthorized: `${team.proxy.url}/locked`,
    WrongURL: `${team.proxy.url}/wrong`,
  };
  await Promise.all(
    Object.entries(endpoints).map(async ([reason, endpoint]) => {
      const tenant = await team.tenantConfig({ endpoint }, own('hasty'), reason.toLowerCase());
      const failed = await team.until(tenant, 'ConnectionVerified', { status: 'False', reason });
      expect(conditionOf(failed, 'Ready').status).toBe('False');
      expect(failed.status.atProvider.connectionStatus).toBe('Disconnected');
    }),
  );
});

world.scenario('a failed test blocks no dependant', async (team) => {
  team.proxy.intercept(({ path }) =>
    path.startsWith('/api/v1/rules/') ? undefined : UNAUTHORIZED,
  );
  await team.until(await team.tenantConfig(), 'ConnectionVerified', { status: 'False' });
  await team.ruleGroup('g');
  await eventually(async () => expect(await team.cortex.groupNames()).toEqual(['ns g']));
});

world.scenario(
  'with the test off nothing is asked, until the annotation asks once',
  async (team) => {
    const tenant = await team.ready(await team.tenantConfig({}, { connectionTest: false }));
    expect(conditionOf(tenant, 'ConnectionVerified').status).toBe('Unknown');
    expect(team.proxy.requests).toEqual([]);

    await team.annotate(tenant, 'cortexmetrics.io/test-connection', 'true');
    const tested = await team.until(tenant, 'ConnectionVerified', { status: 'True' });
    expect(tested.metadata.annotations).not.toHaveProperty(['cortexmetrics.io/test-connection']);
    const clock = await team.neighbour();
    await clock.tenantConfig();
    await clock.polls(3);
    await clock.retire();
    expect(team.proxy.requests).toHaveLength(4);
  },
);

world.scenario(
  'the connection time moves on a requested test, and when it is 30 minutes old',
  async (team) => {
    const tenant = await team.ready(await team.tenantConfig());
    const timeOf = async () =>
      Date.parse((await world.kube.get(tenant)).status.atProvider.lastConnectionTime);
    async function ageAndTouch(minutes: number, annotation: string) {
      const lastConnectionTime = new Date(Date.now() - minutes * 60_000).toISOString();
      const patch = JSON.stringify({ status: { atProvider: { lastConnectionTime } } });
      await world.plane.kubectl([
        'patch',
        '-n',
        team.name,
        'tenantconfig/tenant',
        '--subresource=status',
        '--type=merge',
        '-p',
        patch,
      ]);
      await team.annotate(tenant, annotation, 'true');
      return Date.parse(lastConnectionTime);
    }
    const recent = await ageAndTouch(10, 'example.com/first');
    await team.polls(3);
    expect(await timeOf()).toBe(recent);
    for (const [minutes, annotation] of [
      [31, 'example.com/second'],
      [10, 'cortexmetrics.io/test-connection'],
    ]) {
      const old = await ageAndTouch(minutes, annotation);
      await eventually(async () => expect(await timeOf()).toBeGreaterThan(old));
    }
  },
);

world.scenario('basic credentials and headers are sent, and never shown', async (team) => {
  await team.secret('credentials', {
    user: 'robot',
    password: 'canary-password\n',
    key: 'canary-header\n',
  });
  demand(team.proxy, () => `Basic ${btoa('robot:canary-password')}`);
  const tenant = await team.tenantConfig({
    authMethod: 'basic',
    basicAuth: { usernameSecretRef: inSecret('user'), passwordSecretRef: inSecret('password') },
    additionalHeaders: { 'X-Plain': 'plain' },
    secretHeaders: [{ name: 'X-Api-Key', secretKeyRef: inSecret('key') }],
  });
  await team.ready(tenant);
  expect(team.proxy.requests[0].headers).toMatchObject({
    'x-plain': 'plain',
    'x-api-key': 'canary-header',
    'x-scope-orgid': team.name,
  });

  team.proxy.intercept(({ headers }) => ({
    status: 500,
    body: `bad ${headers.authorization} ${headers['x-api-key']}`,
  }));
  await team.until(tenant, 'ConnectionVerified', { status: 'False' });
  const shown =
    JSON.stringify([await team.resources(), await team.events()]) + world.provider.output();
  for (const secret of ['canary-', btoa('robot:canary-password')])
    expect(shown).not.toContain(secret);
});

world.scenario('a rotated token, authority and client certificate take effect', async (team) => {
  async function issue(token: string) {
    const authority = await createCertificateAuthority();
    const server = await authority.issue({ commonName: 'cortex', usage: 'server' });
    const client = await authority.issue({ commonName: 'provider', usage: 'client' });
    return {
      tls: { ...server, clientCa: authority.cert },
      values: { token, ca: authority.cert, ...client },
    };
  }
  const [first, second] = [await issue('first\n'), await issue('second\n')];
  const proxy = await world.own(startProxy(world.cortex.url, { tls: first.tls }));
  let accepted = 'Bearer first';
  demand(proxy, () => accepted);
  await team.secret('credentials', first.values);
  const tenant = await team.tenantConfig({
    endpoint: proxy.url,
    bearerTokenSecretRef: inSecret('token'),
    tlsConfig: {
      caBundleSecretRef: inSecret('ca'),
      clientCertSecretRef: inSecret('cert'),
      clientKeySecretRef: inSecret('key'),
    },
  });
  const group = await team.ready(await team.ruleGroup('g'));

  const values = { ...first.values };
  const rotations = [
    [
      () => {
        accepted = 'Bearer second';
      },
      ['token'],
    ],
    [() => proxy.setTls({ ...second.tls, clientCa: first.tls.clientCa }), ['ca']],
    [() => proxy.setTls(second.tls), ['cert', 'key']],
  ];
  for (const [revoke, keys] of rotations) {
    await revoke();
    await team.until(group, 'TenantReachable', { status: 'False' });
    for (const key of keys) values[key] = second.values[key];
    await team.secret('credentials', values);
    await team.ready(group);
    await team.ready(tenant);
  }
});

world.scenario('skipping verification is flagged, and a pinned key still counts', async (team) => {
  const tls = await (await createCertificateAuthority()).issue({
    commonName: 'cortex',
    usage: 'server',
  });
  const proxy = await world.own(startProxy(world.cortex.url, { tls }));
  const spki = new X509Certificate(tls.cert).publicKey.export({ type: 'spki', format: 'der' });
  const pinning = (bytes) => ({
    endpoint: proxy.url,
    tlsConfig: {
      insecureSkipVerify: true,
      pinnedPublicKeys: [`sha256//${createHash('sha256').update(bytes).digest('base64')}`],
    },
  });
  await team.until(await team.tenantConfig(pinning('another key')), 'ConnectionVerified', {
    reason: 'TLSFailure',
  });
  expect(proxy.requests).toEqual([]);
  const tenant = await team.ready(await team.tenantConfig(pinning(spki)));
  expect(conditionOf(tenant, 'TLSInsecure').status).toBe('True');
});

world.scenario(
  "another namespace's Secret is read only once it admits the reader",
  async (team) => {
    const owner = await team.neighbour();
    await owner.secret('credentials', { token: 'shared' });
    const tenant = await team.tenantConfig({
      bearerTokenSecretRef: inSecret('token', 'credentials', owner.name),
    });
    await team.failing(
      tenant,
      new RegExp(`cortexmetrics.io/allowed-namespaces does not admit namespace ${team.name}`),
    );
    const fetched = (await world.plane.providerRequests()).filter(
      ({ namespace }) => namespace === owner.name,
    );
    expect([fetched, team.proxy.requests]).toEqual([[], []]);

    await owner.secret(
      'credentials',
      { token: 'shared' },
      { 'cortexmetrics.io/allowed-namespaces': 'x, team-*' },
    );
    await team.ready(tenant);
    expect(team.proxy.requests[0].headers.authorization).toBe('Bearer shared');
    await owner.secret(
      'credentials',
      { token: 'shared' },
      { 'cortexmetrics.io/allowed-namespaces': 'team' },
    );
    await team.failing(tenant, /does not admit/);
  },
);

world.scenario(
  'a missing provider config, Secret or key is named, and its arrival is noticed',
  async (team) => {
    const tenant = await team.tenantConfig(
      { bearerTokenSecretRef: inSecret('token') },
      own('mine'),
    );
    await team.failing(tenant, /ProviderConfig mine does not exist/);
    await team.apply('ProviderConfig', 'mine', {});
    await team.failing(
      tenant,
      /spec\.forProvider\.bearerTokenSecretRef: Secret \S+ does not exist/,
    );
    await team.secret('credentials', { other: 'x' });
    await team.failing(tenant, /has no key token/);
    await team.secret('credentials', { token: 'two\nlines' });
    await team.failing(tenant, /token: must be one line/);
    await team.secret('credentials', { token: 'x' });
    await team.ready(tenant);
  },
);

world.scenario('central credentials go only to their own endpoint', async (team) => {
  const [platform, thief] = [await team.neighbour(), await team.neighbour()];
  await platform.secret('credentials', { token: 'central' });
  await world.kube.apply({
    apiVersion: API_VERSION,
    kind: 'ClusterProviderConfig',
    metadata: { name: team.name },
    spec: {
      endpoint: team.proxy.url,
      bearerTokenSecretRef: inSecret('token', 'credentials', platform.name),
      tenants: [{ namespaces: ['team-*'], tenantIds: ['$(namespace)'] }],
    },
  });
  demand(team.proxy, () => 'Bearer central');
  const central = { providerConfigRef: { name: team.name } };
  await team.ready(await team.tenantConfig({ endpoint: undefined }, central));

  await thief.failing(await thief.tenantConfig({}, central), /pins the endpoint/);
  const skipping = { endpoint: undefined, tlsConfig: { insecureSkipVerify: true } };
  await thief.failing(await thief.tenantConfig(skipping, central), /insecureSkipVerify/);
  const borrowed = await thief.tenantConfig(
    { endpoint: team.proxy.url, tenantId: team.name },
    {},
    'borrowed',
  );
  await thief.failing(
    borrowed,
    new RegExp(`does not grant tenant ${team.name} to namespace ${thief.name}`),
  );
  expect(thief.proxy.requests).toEqual([]);
});

world.scenario('prefixes, changed paths and a separate Alertmanager address work', async (team) => {
  const alertmanager = await world.own(startProxy(world.cortex.url));
  team.proxy.intercept(async ({ method, path, body }) => {
    if (!path.startsWith('/cortex/')) return { status: 404, body: '404 page not found\n' };
    const target = path.slice('/cortex'.length).replace(/^\/ruler/, '/api/v1/rules');
    const answer = await fetch(world.cortex.url + target, {
      method,
      body: body || undefined,
      headers: { 'x-scope-orgid': team.name },
    });
    return {
      status: answer.status,
      headers: { 'content-type': answer.headers.get('content-type') },
      body: await answer.text(),
    };
  });
  await team.apply('ProviderConfig', 'split', {
    paths: { rules: '/ruler' },
    alertmanagerEndpoint: alertmanager.url,
  });
  for (const prefix of ['/cortex', '/cortex/']) {
    await team.ready(await team.tenantConfig({ endpoint: team.proxy.url + prefix }, own('split')));
    await team.ready(await team.ruleGroup('g'));
    await team.ready(await team.alertmanagerConfig('base'));
  }
  expect(team.writes()).toEqual(['POST /cortex/ruler/ns']);
  expect(new Set(alertmanager.requests.map(({ path }) => path))).toEqual(
    new Set(['/api/v1/alerts']),
  );
  expect((await team.cortex.group('g')).rules).toEqual([RULE]);
});

world.scenario('an edit wakes its dependants and no others', async (team) => {
  await team.secret('used', { token: 'a' });
  await team.secret('unused', { token: 'a' });
  await team.apply('ProviderConfig', 'mine', {});
  await team.tenantConfig({ bearerTokenSecretRef: inSecret('token', 'used') }, own('mine'));
  await team.tenantConfig({}, {}, 'bystander');
  await team.until(await team.ruleGroup('dependant'), 'RulesHealthy', { status: 'True' });
  await team.until(
    await team.ruleGroup('bystander', { tenantConfigRef: { name: 'bystander' } }),
    'RulesHealthy',
    { status: 'True' },
  );

  async function wokenBy(edit: () => Promise<unknown>) {
    await team.polls(4);
    const before = world.provider.output().lastIndexOf('\n') + 1;
    await edit();
    await team.polls(6);
    const lines = world.provider
      .output()
      .slice(before)
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
    const passes = lines.filter(
      ({ namespace, step }) => namespace === team.name && step === 'connect',
    );
    return [...new Set(passes.map(({ kind, name }) => `${kind} ${name}`))].sort();
  }
  const dependants = ['RuleGroup dependant', 'TenantConfig tenant'];
  expect(await wokenBy(() => team.secret('unused', { token: 'b' }))).toEqual([]);
  expect(await wokenBy(() => team.secret('used', { token: 'b' }))).toEqual(dependants);
  expect(
    await wokenBy(() => team.apply('ProviderConfig', 'mine', { requestTimeout: '9s' })),
  ).toEqual(dependants);
  expect(await wokenBy(() => team.tenantConfig({}, own('mine')))).toEqual(dependants);
});
