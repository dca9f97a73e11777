import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  createCertificateAuthority,
  eventually,
  installXrd,
  manifestOfInput,
  OVERSIZED_INPUTS,
  readManifests,
} from '@crossplane-cortex/testkit';
import { afterAll, beforeAll, expect } from '@jest/globals';
import { API_VERSION, RULE } from './support/team.ts';
import { World } from './support/world.ts';

const folder = mkdtempSync(join(tmpdir(), 'webhook-certificates-'));
const authority = await createCertificateAuthority();
const { cert, key } = await authority.issue({ commonName: 'provider', usage: 'server' });
writeFileSync(join(folder, 'tls.crt'), cert);
writeFileSync(join(folder, 'tls.key'), key);
afterAll(() => rmSync(folder, { recursive: true }));

const world = new World({
  providerArgs: ['--webhook-bind-address=127.0.0.1:0'],
  providerEnv: { TLS_SERVER_CERTS_DIR: folder },
});
const BAD = { rules: [{ alert: 'A', expr: 'sum(up' }] };

/** Points the shipped configuration at the running provider, as Crossplane would. */
async function register() {
  const [, port] = /"webhookPort":(\d+)/.exec(world.provider.output());
  const [configuration] = readManifests('deploy/webhook.yaml');
  const [webhook] = configuration.webhooks;
  webhook.clientConfig = {
    url: `https://127.0.0.1:${port}${webhook.clientConfig.service.path}`,
    caBundle: btoa(authority.cert),
  };
  await world.kube.apply(configuration);
  await eventually(async () =>
    expect((await apply(ruleGroup(BAD), '--dry-run=server')).code).toBe(1),
  );
}

function ruleGroup(fields: object) {
  const forProvider = {
    tenantConfigRef: { name: 'tenant' },
    namespace: 'ns',
    groupName: 'g',
    ...fields,
  };
  return {
    apiVersion: API_VERSION,
    kind: 'RuleGroup',
    metadata: { name: 'g' },
    spec: { forProvider },
  };
}

const apply = (manifest: object, ...flags: string[]) =>
  world.plane.kubectl(['apply', '-f', '-', ...flags], { stdin: JSON.stringify(manifest) });

beforeAll(async () => {
  await installXrd(world.kube, readManifests('compositions/team-monitoring/definition.yaml')[0]);
  await register();
});

world.scenario('what is past a limit is refused, under skip-validation too', async (team) => {
  const annotations = { 'cortexmetrics.io/skip-validation': 'true' };
  // What a Composition makes of an XR is for the function to judge.
  for (const input of OVERSIZED_INPUTS.filter(
    ({ refusal }) => !/4 MiB|etcd/.test(refusal.source),
  )) {
    const manifest = manifestOfInput(input, { name: 'large', namespace: team.name, annotations });
    await expect(world.kube.create(manifest)).rejects.toThrow(input.refusal);
  }
});

world.scenario('kubectl apply refuses an error, and names its field and place', async (team) => {
  const { code, stderr } = await apply(ruleGroup(BAD), '-n', team.name);
  expect(code).toBe(1);
  expect(stderr).toMatch(/spec\.forProvider\.rules\[0\]\.expr: line 1, column \d+: /);
  const alertmanagerConfig = 'route: {receiver: oncal}\nreceivers: [{name: oncall}]';
  await expect(team.alertmanagerConfig('base', { alertmanagerConfig })).rejects.toThrow(
    /did you mean .?oncall/,
  );
  expect(await team.resources()).toEqual([]);
});

world.scenario('an edit that brings an error is refused', async (team) => {
  await team.ruleGroup('g');
  await expect(team.ruleGroup('g', BAD)).rejects.toThrow(/rules\[0\]\.expr/);
});

world.scenario('a warning is printed, and the resource is stored', async (team) => {
  const { code, stderr } = await apply(
    ruleGroup({ rules: [{ ...RULE, expr: 'up[5m]' }] }),
    '-n',
    team.name,
  );
  expect(code).toBe(0);
  expect(stderr).toMatch(/^Warning: spec\.forProvider\.rules\[0\]\.expr.*range vector/);
});

world.scenario('an alert that cannot fire gets a warning', async (team) => {
  const rules = [{ ...RULE, expr: 'count(up == 1) == 0' }];
  const { code, stderr } = await apply(ruleGroup({ rules }), '-n', team.name);
  expect([code, stderr]).toEqual([0, expect.stringMatching(/^Warning: .*\[never-matches\]/)]);
});

world.scenario("a TeamMonitoring's rules are checked too", async (team) => {
  const xr = {
    apiVersion: 'platform.cortexmetrics.io/v1alpha1',
    kind: 'TeamMonitoring',
    metadata: { name: 'app', namespace: team.name },
    spec: { ruleGroups: [{ name: 'g', ...BAD }] },
  };
  await expect(world.kube.apply(xr)).rejects.toThrow(/spec\.ruleGroups\[0\]\.rules\[0\]\.expr/);
  const annotations = { 'cortexmetrics.io/skip-validation': 'true' };
  const { code, stderr } = await apply({ ...xr, metadata: { ...xr.metadata, annotations } });
  expect([code, stderr]).toEqual([0, expect.stringMatching(/^Warning: spec\.ruleGroups/)]);
});

world.soloScenario('it fails open, and then blocks nothing but a new bad spec', async (team) => {
  await team.tenantConfig();
  const group = await team.ready(await team.ruleGroup('g'));
  await world.provider.stop();
  await team.ruleGroup('g', BAD);
  await world.startProvider();
  await register();
  await team.failing(group, /nothing was sent/);

  await team.annotate(group, 'example.com/note', 'x');
  await world.kube.patch(group, { spec: { suspend: true } });
  await world.kube.patch(group, { spec: { suspend: false } });
  await expect(team.ruleGroup('g', { ...BAD, interval: '1m' })).rejects.toThrow(/expr/);
  await team.remove(group);
  expect(await team.cortex.groupNames()).toEqual([]);
});
