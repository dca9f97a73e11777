// biome-ignore-all lint/suspicious/noTemplateCurlyInString: ${…} is the input's syntax for CEL
import { readdirSync } from 'node:fs';
import {
  compose,
  eventually,
  hasRealCortex,
  installXrd,
  readManifests,
  startCortex,
  startFunction,
  startWebhookReceiver,
} from '@crossplane-cortex/testkit';
import { beforeAll, expect, test } from '@jest/globals';
import { CortexTenant } from './support/cortex-tenant.ts';
import { API_VERSION, conditionOf, RULE } from './support/team.ts';
import { World } from './support/world.ts';

const world = new World();
const foldersOf = (path: string) =>
  readdirSync(new URL(`../${path}`, import.meta.url), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => `${path}/${name}`);
const compositions = foldersOf('compositions').flatMap((folder) =>
  readManifests(`${folder}/composition.yaml`),
);
const compositionFor = (kind: string) =>
  compositions.find(({ spec }) => spec.compositeTypeRef.kind === kind);
const composition = compositionFor('TeamMonitoring');
const onRealCortex = { skip: !hasRealCortex };
let functionAddress: string;
let receiver: Awaited<ReturnType<typeof startWebhookReceiver>>;

beforeAll(async () => {
  const { kube } = world;
  for (const folder of foldersOf('compositions'))
    await installXrd(kube, readManifests(`${folder}/definition.yaml`)[0]);
  await kube.applyCrds(readManifests('functions/team-monitoring/input'));
  receiver = await world.own(startWebhookReceiver());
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

const groups = (...names) => ({ ruleGroups: names.map((name) => ({ name, rules: [RULE] })) });

/** Connects through the ProviderConfig `own` in the XR's namespace. */
const ownConfig = structuredClone(composition);
ownConfig.spec.pipeline[0].input.tenant.providerConfigRef = { kind: 'ProviderConfig', name: 'own' };

/** Points every address of a manifest, and those that Alertmanager would default to, at our receiver. */
function onLoopback(manifest) {
  const url = `${receiver.url}/examples/`;
  return JSON.parse(JSON.stringify(manifest), (key, value) => {
    if (value?.routingKeySecretRef || value?.apiKeySecretRef) return { ...value, url };
    if (key === 'smarthost') return new URL(url).host;
    if (typeof value !== 'string' || /runbook/i.test(key)) return value;
    if (/^https?:/.test(value)) return url;
    return value.replace('"pagerduty": {', `$&"url": "${url}", `);
  });
}

test.concurrent("the Input's CRD takes each bundled input, and expressions for values of any type", async () => {
  const apply = (input, name) =>
    world.kube.apply({ ...input, metadata: { name, namespace: 'platform' } });
  for (const { metadata, spec } of compositions) {
    const { input } = spec.pipeline[0];
    expect(await apply(input, metadata.name)).toMatchObject(input);
  }
  const { input } = composition.spec.pipeline[0];
  const computed = {
    tenant: { id: '${a}', providerConfigRef: { kind: '${a}', name: '${a}' } },
    labels: '${a}',
    policy: { maxRules: '${a}', severities: '${a}', minInterval: '${a}' },
    reportStatus: '${a}',
  };
  expect(await apply({ ...input, ...computed }, 'computed')).toMatchObject(computed);
  await expect(apply({ ...input, policy: { maxRule: 1 } }, 'bad')).rejects.toThrow('maxRule');
  await expect(apply({ ...input, tenant: { id: 'a/b' } }, 'bad')).rejects.toThrow('tenant.id');
});

world.scenario('a status field that the XRD lacks is refused, not pruned', async (team) => {
  const { apiVersion, kind } = await applyXr(team, {});
  const metadata = { name: 'app', namespace: team.name };
  const { code, stderr } = await world.plane.kubectl(
    ['apply', '--server-side', '--subresource=status', '--validate=false', '-f', '-'],
    { stdin: JSON.stringify({ apiVersion, kind, metadata, status: { undeclared: 1 } }) },
  );
  expect(stderr).toContain('.status.undeclared: field not declared in schema');
  expect(code).toBe(1);
});

test.concurrent.each(foldersOf('examples'))(
  'Cortex takes all that %s renders, and its deletion removes it',
  async (folder) => {
    const { kube } = world;
    const setup = readManifests(`${folder}/setup.yaml`).map(onLoopback);
    for (const each of setup) if (each.kind !== 'ClusterProviderConfig') await kube.apply(each);
    const xr = await kube.apply(onLoopback(readManifests(`${folder}/xr.yaml`)[0]));
    const using = onLoopback(compositionFor(xr.kind));
    const { children, results, status } = await eventually(async () => {
      const composed = await composeOnce(xr, using);
      expect(composed).toMatchObject({ status: { monitoring: { health: 'Active' } }, ready: true });
      return composed;
    });

    const cortex = new CortexTenant(world.cortex.url, status.monitoring.tenantId);
    const wanted = children
      .filter(({ kind }) => kind === 'RuleGroup')
      .map(({ spec }) => spec.forProvider);
    for (const { groupName, namespace, rules } of wanted)
      expect((await cortex.group(groupName, namespace)).rules).toHaveLength(rules.length);
    expect(results).toEqual([]);
    expect(status.monitoring).toEqual({
      tenantId: xr.kind === 'WebService' ? 'web' : xr.metadata.namespace,
      health: 'Active',
      ruleGroups: wanted.length,
      readyRuleGroups: wanted.length,
      rules: wanted.flatMap(({ rules }) => rules).length,
    });
    for (const type of ['MonitoringHealthy', 'AlertsRouted'])
      expect(conditionOf({ status }, type).status).toBe('True');
    const { text } = await cortex.alertmanager();
    for (const value of setup.flatMap(({ stringData = {} }) => Object.values(stringData)))
      expect(text).toContain(value);

    await kube.delete(xr);
    await eventually(async () => {
      expect(await Promise.all(children.map((child) => kube.get(child)))).toEqual(
        children.map(() => undefined),
      );
    });
    expect([await cortex.groupNames(), await cortex.alertmanager()]).toEqual([[], undefined]);
  },
);

world.scenario('a renamed group stays in Cortex until the new one is there', async (team) => {
  const stored = (name) => [`teammonitoring.${team.name}.app ${name}`];
  await team.apply('ProviderConfig', 'own', {
    endpoint: team.proxy.url,
    retry: { initialBackoff: '10ms' },
  });
  await converge(await applyXr(team, groups('old')), ownConfig);

  team.proxy.intercept(({ method }) =>
    method === 'POST' ? { status: 503, body: 'busy' } : undefined,
  );
  const xr = await applyXr(team, groups('new'));
  await eventually(async () => {
    const { monitoring } = (await composeOnce(xr, ownConfig)).status;
    expect(monitoring.failures).toHaveLength(1);
    expect(monitoring.retained).toEqual([expect.stringMatching(/^RuleGroup app-rules-old-/)]);
  });
  expect(await team.cortex.groupNames()).toEqual(stored('old'));
  expect(team.writes().filter((write) => write.startsWith('DELETE'))).toEqual([]);

  team.proxy.intercept(undefined);
  const { status } = await converge(xr, ownConfig);
  expect(conditionOf({ status }, 'Retaining').status).toBe('False');
  await eventually(async () => expect(await team.cortex.groupNames()).toEqual(stored('new')));
});

world.scenario(
  'at the group quota an edit is refused, status says why, and old rules run on',
  async (team) => {
    const { url } = await world.own(startCortex({ profile: 'limited' }));
    const cortex = new CortexTenant(url, team.name);
    const namespace = `teammonitoring.${team.name}.app`;
    await team.apply('ProviderConfig', 'own', { endpoint: url });
    await converge(await applyXr(team, groups('a', 'b')), ownConfig);

    const edited = { name: 'a', rules: [{ ...RULE, expr: 'up < 1' }] };
    const xr = await applyXr(team, { ruleGroups: [edited, ...groups('renamed').ruleGroups] });
    const quota = /limit.*exceeded/;
    await eventually(async () => {
      const { ready, status } = await composeOnce(xr, ownConfig);
      expect(status.monitoring.failures.map(({ message }) => message)).toEqual(
        Array(2).fill(expect.stringMatching(quota)),
      );
      expect(conditionOf({ status }, 'MonitoringHealthy')).toMatchObject({
        status: 'False',
        message: expect.stringMatching(quota),
      });
      expect(conditionOf({ status }, 'Retaining').message).toContain('app-rules-b-');
      expect(ready).toBe(false);
    });
    await eventually(async () => {
      const { data } = await (await call(url, team, '/prometheus/api/v1/rules')).json();
      const running = data.groups.map(({ name, rules }) => `${name}: ${rules[0].query}`);
      expect(running.sort()).toEqual(['a: up == 0', 'b: up == 0']);
    });

    // The way out that the condition gives.
    await converge(await applyXr(team, groups('a')), ownConfig);
    await eventually(async () => expect(await cortex.groupNames()).toEqual([`${namespace} a`]));
  },
);

async function call(url: string, team, path: string, body?: object) {
  const response = await fetch(url + path, {
    method: body ? 'POST' : 'GET',
    headers: { 'x-scope-orgid': team.name, 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
  });
  expect(response.status).toBe(200);
  return response;
}

const alertmanager = (team, path: string, body?: object) =>
  call(world.cortex.url, team, `/alertmanager/api/v2/${path}`, body);

/** Waits until the tenant's Alertmanager has loaded this many notifications. */
const loaded = (team, count: number) =>
  eventually(async () => {
    const receivers = await (await alertmanager(team, 'receivers')).json();
    expect(receivers.filter(({ name }) => name.includes('notify-'))).toHaveLength(count);
  });

/** The alerts of a stored group, as the ruler would send them. */
async function alertsOf(team, group: string, xr = 'app') {
  const { rules } = await team.cortex.group(group, `teammonitoring.${team.name}.${xr}`);
  return rules
    .filter(({ alert }) => alert)
    .map(({ alert, labels, annotations }) => ({
      labels: { alertname: alert, ...labels },
      annotations,
    }));
}

const quickHook = (url: string) => ({ ...webhook(url), groupWait: '1s' });

const withSlos = (...names) => [
  {
    name: 'shop',
    runbookUrl: 'https://runbooks.example.com/shop',
    slos: names.map((name) => ({
      name,
      objective: 99,
      latency: { histogram: 'seconds', threshold: 1 },
    })),
  },
];

const burning = async (team, slo: string, urgency: string) =>
  (await alertsOf(team, `shop.slo.${slo}`)).find(({ labels }) => labels.sloth_severity === urgency);

world.scenario(
  'two XRs in one namespace do not page each other',
  async (team) => {
    const { url, deliveries } = await world.own(startWebhookReceiver());
    const names = ['one', 'two'];
    for (const name of names)
      await converge(
        await applyXr(team, { ...groups('g'), notifications: [quickHook(`${url}/${name}`)] }, name),
      );
    await loaded(team, 2);
    for (const name of names) await alertmanager(team, 'alerts', await alertsOf(team, 'g', name));

    const alerts = await (await alertmanager(team, 'alerts')).json();
    expect(alerts.map(({ receivers }) => receivers.length)).toEqual([1, 1]);
    await eventually(() => expect(deliveries).toHaveLength(2));
    const heard = deliveries.map(({ path, body }) => [
      path,
      ...JSON.parse(body).alerts.map(({ labels }) => labels.declared_by),
    ]);
    expect(heard.sort()).toEqual([
      ['/one', 'TeamMonitoring.one'],
      ['/two', 'TeamMonitoring.two'],
    ]);
  },
  onRealCortex,
);

world.scenario(
  "a page inhibits the ticket of its SLO, and no other's",
  async (team) => {
    const { url, deliveries } = await world.own(startWebhookReceiver());
    await converge(
      await applyXr(team, { services: withSlos('a', 'b'), notifications: [quickHook(url)] }),
    );
    await loaded(team, 1);
    for (const [slo, urgency] of [
      ['a', 'page'],
      ['a', 'ticket'],
      ['b', 'ticket'],
    ])
      await alertmanager(team, 'alerts', [await burning(team, slo, urgency)]);

    const named = ({ labels }) => `${labels.sloth_slo} ${labels.sloth_severity}`;
    await eventually(() => {
      const heard = deliveries.flatMap(({ body }) => JSON.parse(body).alerts);
      expect(heard.map(named).sort()).toEqual(['a page', 'b ticket']);
    });
    const alerts = await (await alertmanager(team, 'alerts')).json();
    expect(alerts.filter(({ status }) => status.inhibitedBy.length > 0).map(named)).toEqual([
      'a ticket',
    ]);
  },
  onRealCortex,
);

world.scenario(
  'the default messages render, with the runbook link',
  async (team) => {
    const { url, deliveries } = await world.own(startWebhookReceiver());
    const ref = (key: string) => ({ name: 'keys', key });
    await team.secret('keys', {
      slack: `${url}/slack`,
      connector: `${url}/connector`,
      workflow: `${url}/workflow`,
      key: 'the-key',
    });
    const hasWorkflows = Number(world.cortex.version.split('.')[1]) >= 20;
    const notifications = [
      { name: 'slack', slack: { channel: '#shop', urlSecretRef: ref('slack') } },
      {
        name: 'pagerduty',
        pagerduty: { url: `${url}/pagerduty`, routingKeySecretRef: ref('key') },
      },
      { name: 'opsgenie', opsgenie: { url: `${url}/opsgenie`, apiKeySecretRef: ref('key') } },
      { name: 'connector', teams: { type: 'Connector', urlSecretRef: ref('connector') } },
      ...(hasWorkflows ? [{ name: 'workflow', teams: { urlSecretRef: ref('workflow') } }] : []),
    ].map((each) => ({ ...each, groupWait: '0s' }));
    await converge(await applyXr(team, { services: withSlos('a'), notifications }));
    await loaded(team, notifications.length);
    const page = await burning(team, 'a', 'page');
    await alertmanager(team, 'alerts', [
      { ...page, annotations: { ...page.annotations, description: '9% are bad.' } },
    ]);
    await eventually(() => expect(deliveries).toHaveLength(notifications.length));

    const sent = Object.fromEntries(
      deliveries.map(({ path, body }) => [path.split('/')[1], JSON.parse(body)]),
    );
    const title = '[FIRING] ErrorBudgetBurn in shop (critical)';
    const runbook = 'https://runbooks.example.com/shop';
    const text = (link: string) => `${page.annotations.summary}\n9% are bad.\n${link}\n\n`;
    const [plain, markdown] = [text(`Runbook: ${runbook}`), text(`[Runbook](${runbook})`)];
    expect(sent).toMatchObject({
      slack: { channel: '#shop', attachments: [{ title, text: text(`<${runbook}|Runbook>`) }] },
      pagerduty: {
        routing_key: 'the-key',
        payload: { summary: title, severity: 'critical', custom_details: { message: plain } },
      },
      opsgenie: { message: title, description: plain, priority: 'P1' },
      connector: { title, text: markdown },
      ...(hasWorkflows && {
        workflow: { attachments: [{ content: { body: [{ text: title }, { text: markdown }] } }] },
      }),
    });
  },
  onRealCortex,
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
          groupWait: '1s',
          severities: ['critical'],
          webhook: { urlSecretRef: { name: 'hook', key: 'url' } },
        },
        {
          ...webhook(`${receiver.url}/tickets`, 'tickets'),
          groupWait: '0s',
          severities: ['warning'],
        },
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
  onRealCortex,
);

world.scenario(
  'a group dropped from the XR leaves Cortex, and a bad edit removes nothing',
  async (team) => {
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
    notifications: [webhook(receiver.url)],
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
    const secret = await team.secret('cortex', { token: 'own', url: receiver.url });
    const config = await team.apply('ProviderConfig', 'own', {
      endpoint: team.proxy.url,
      bearerTokenSecretRef: { name: 'cortex', key: 'token' },
    });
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
