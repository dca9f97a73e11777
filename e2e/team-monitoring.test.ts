import {
  compose,
  eventually,
  hasRealCortex,
  installXrd,
  readManifests,
  startFunction,
  startWebhookReceiver,
} from '@crossplane-cortex/testkit';
import { beforeAll, expect } from '@jest/globals';
import { API_VERSION, RULE } from './support/team.ts';
import { World } from './support/world.ts';

const world = new World();
const [composition] = readManifests('compositions/team-monitoring/composition.yaml');
let functionAddress: string;

beforeAll(async () => {
  const { kube } = world;
  await installXrd(kube, readManifests('compositions/team-monitoring/definition.yaml')[0]);
  functionAddress = (await world.own(startFunction())).address;
  await kube.createNamespace('platform');
  await kube.apply({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'cortex', namespace: 'platform' },
    stringData: { token: 'central' },
  });
  await kube.apply({
    apiVersion: API_VERSION,
    kind: 'ClusterProviderConfig',
    metadata: { name: 'default' },
    spec: {
      endpoint: world.cortex.url,
      bearerTokenSecretRef: { name: 'cortex', namespace: 'platform', key: 'token' },
    },
  });
});

function applyXr(team, spec: object, name = 'app') {
  return world.kube.apply({
    apiVersion: 'platform.cortexmetrics.io/v1alpha1',
    kind: 'TeamMonitoring',
    metadata: { name, namespace: team.name },
    spec,
  });
}

const composeOnce = (xr, using = composition) =>
  compose({ functionAddress, kube: world.kube, xr, composition: using });

/** Composes, as Crossplane would at each change of a child, until the XR is ready. */
async function converge(xr, using = composition) {
  await composeOnce(xr, using);
  return eventually(async () => {
    const composed = await composeOnce(xr, using);
    expect(composed.ready).toBe(true);
    return composed;
  });
}

const webhook = (url: string, name = 'hook') => ({ name, webhook: { url } });

world.scenario(
  'the example becomes rules and routes, and its deletion removes them',
  async (team) => {
    const secrets = readManifests('examples/team-monitoring/setup.yaml').filter(
      ({ kind }) => kind === 'Secret',
    );
    for (const { metadata, stringData } of secrets) await team.secret(metadata.name, stringData);
    const xr = await applyXr(team, readManifests('examples/team-monitoring/xr.yaml')[0].spec);
    await converge(xr);

    const { rules } = await team.cortex.group('queue', `teammonitoring.${team.name}.app`);
    expect(rules[0].labels).toEqual({
      severity: 'critical',
      team: team.name,
      declared_by: 'TeamMonitoring.app',
    });
    const { text } = await team.cortex.alertmanager();
    for (const { stringData } of secrets) expect(text).toContain(Object.values(stringData)[0]);

    await team.remove(xr);
    await eventually(async () => expect(await team.resources()).toEqual([]));
    expect(await team.cortex.groupNames()).toEqual([]);
    expect(await team.cortex.alertmanager()).toBeUndefined();
  },
);

world.scenario(
  'an alert reaches the webhook that its severity selects',
  async (team) => {
    const receiver = await world.own(startWebhookReceiver());
    await team.secret('hook', { url: `${receiver.url}/pages\n` });
    const xr = await applyXr(team, {
      ruleGroups: [
        {
          name: 'g',
          interval: '1s',
          rules: [{ alert: 'Always', expr: 'vector(1)', labels: { severity: 'critical' } }],
        },
      ],
      notifications: [
        {
          name: 'pages',
          severities: ['critical'],
          webhook: { urlSecretRef: { name: 'hook', key: 'url' } },
        },
        { ...webhook(`${receiver.url}/tickets`, 'tickets'), severities: ['warning'] },
      ],
    });
    await converge(xr);
    await eventually(() => expect(receiver.deliveries).not.toEqual([]), { timeoutMs: 150_000 });
    expect(receiver.deliveries.map(({ path }) => path)).toEqual(['/pages']);
    expect(JSON.parse(receiver.deliveries[0].body).commonLabels).toEqual({
      alertname: 'Always',
      severity: 'critical',
      team: team.name,
      declared_by: 'TeamMonitoring.app',
    });
  },
  { skip: !hasRealCortex },
);

world.scenario(
  'a group dropped from the XR leaves Cortex, and a bad edit removes nothing',
  async (team) => {
    const groups = (...names) => ({ ruleGroups: names.map((name) => ({ name, rules: [RULE] })) });
    const stored = (...names) => names.map((name) => `teammonitoring.${team.name}.app ${name}`);
    await converge(await applyXr(team, groups('a', 'b')));
    const bad = await applyXr(team, {
      ruleGroups: [{ name: 'a', rules: [{ record: 'r', expr: 'up', for: '1m' }] }],
    });
    await expect(composeOnce(bad)).rejects.toThrow('spec.ruleGroups[0].rules[0].for');
    expect(await team.cortex.groupNames()).toEqual(stored('a', 'b'));

    await converge(await applyXr(team, groups('b', 'c')));
    await eventually(async () => expect(await team.cortex.groupNames()).toEqual(stored('b', 'c')));
  },
);

world.scenario('composing again while idle changes no child', async (team) => {
  const xr = await applyXr(team, {
    ruleGroups: [{ name: 'g', rules: [RULE] }],
    notifications: [webhook('http://127.0.0.1:1/')],
  });
  const { children } = await converge(xr);
  await team.until(
    children.find(({ kind }) => kind === 'RuleGroup'),
    'RulesHealthy',
    { status: 'True' },
  );
  const before = await team.resources();
  for (let round = 0; round < 3; round++) await composeOnce(xr);
  expect(await team.resources()).toEqual(before);
});

world.scenario(
  'deleting the namespace cleans Cortex, though the credentials go first',
  async (team) => {
    team.proxy.intercept(({ headers }) =>
      headers.authorization === 'Bearer own' ? undefined : { status: 401, body: '' },
    );
    const secret = await team.secret('cortex', { token: 'own', url: 'http://127.0.0.1:1/' });
    const config = await team.apply('ProviderConfig', 'own', {
      endpoint: team.proxy.url,
      bearerTokenSecretRef: { name: 'cortex', key: 'token' },
    });
    const ownConfig = structuredClone(composition);
    ownConfig.spec.pipeline[0].input.tenant.providerConfigRef = {
      kind: 'ProviderConfig',
      name: 'own',
    };
    const notifications = [
      { name: 'hook', webhook: { urlSecretRef: { name: 'cortex', key: 'url' } } },
    ];
    const { children } = await converge(
      await applyXr(team, { ruleGroups: [{ name: 'g', rules: [RULE] }], notifications }),
      ownConfig,
    );

    await world.kube.delete(secret);
    await world.kube.delete(config);
    await team.failing(children[0], /does not exist/);
    await team.remove({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: team.name } });
    expect(await team.cortex.groupNames()).toEqual([]);
    expect(await team.cortex.alertmanager()).toBeUndefined();
  },
);
