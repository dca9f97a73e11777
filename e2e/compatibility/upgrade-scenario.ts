// Brings a released provider into every state that the next one must take over.
import { expect } from '@jest/globals';
import { RULE, Team, webhookConfig } from '../support/team.ts';
import type { World } from '../support/world.ts';

export const hook = (name: string) => `http://127.0.0.1:1/${name}`;
const URL_VARIABLE = [{ name: 'URL', secretKeyRef: { name: 'hook', key: 'url' } }];

const ADOPT = 'cortexmetrics.io/adopt';
const SKIP_VALIDATION = 'cortexmetrics.io/skip-validation';

/**
 * `platform` and `shop` share the tenant `platform`. The tenant `refused` holds the creates that
 * Cortex refuses. Every release tries those again, so they are kept apart.
 */
export async function createTeams(world: World) {
  const [platform, shop, refused] = await Promise.all(
    ['platform', 'shop', 'refused'].map((name) => Team.create(world, name)),
  );
  return { platform, shop, refused };
}

type Teams = Awaited<ReturnType<typeof createTeams>>;

export async function playScenario(world: World, { platform, shop, refused }: Teams) {
  await platform.ready(await platform.tenantConfig());
  await shop.ready(await shop.tenantConfig({ tenantId: 'platform', endpoint: platform.proxy.url }));
  await refused.ready(await refused.tenantConfig());
  await playRuleGroups(world, platform, shop);
  await playAlertmanagerConfigs(world, platform, shop);
  await playRefusedCreates(refused);
}

const alerting = (alert: string) => ({ rules: [{ ...RULE, alert }] });

async function playRuleGroups({ kube }: World, platform: Team, shop: Team) {
  const create = async (name: string, forProvider = {}) =>
    platform.ready(await platform.ruleGroup(name, forProvider));

  await create('plain', {
    interval: '1s',
    limit: 10,
    rules: [
      { record: 'job:up:sum', expr: 'sum by (job) (\n  up\n)\n', labels: { tier: '1' } },
      { ...RULE, for: '90s', annotations: { summary: '{{ $labels.job }}: "down", Größe' } },
    ],
  });

  await create('paused');
  const paused = await platform.ruleGroup('paused', alerting('Unsent'), { suspend: true });
  await platform.failing(paused, /./, 'ReconcilePaused');

  const leaving = await platform.annotate(await create('leaving'), 'crossplane.io/paused', 'true');
  await platform.failing(leaving, /./, 'ReconcilePaused');
  await kube.delete(leaving);
  await platform.failing(leaving, /./, 'ReconcilePaused');

  await create('invalid');
  const invalid = await platform.ruleGroup('invalid', { rules: [{ ...RULE, expr: 'up ==' }] });
  await platform.failing(invalid, /expr/);

  const orphaned = await create('orphaned');
  await platform.remove(await kube.patch(orphaned, { spec: { managementPolicies: ['Observe'] } }));

  await create('owner');
  const heir = await shop.ruleGroup('heir', { groupName: 'owner', ...alerting('Heir') });
  await shop.failing(heir, /./, 'Conflict');

  for (const name of ['foreign', 'observed', 'adopted'])
    await platform.cortex.setGroup({ name, ...alerting('HandMade') });
  await platform.failing(await platform.ruleGroup('foreign'), /./, 'AlreadyExists');
  await platform.ready(
    await platform.ruleGroup('observed', {}, { managementPolicies: ['Observe'] }),
  );
  const adopted = await platform.ruleGroup('adopted');
  await platform.ready(await platform.annotate(adopted, ADOPT, 'true'));
}

async function playAlertmanagerConfigs({ kube }: World, platform: Team, shop: Team) {
  const fragment = (name: string, forProvider = {}, spec = {}) =>
    shop.alertmanagerConfig(name, { scope: { team: name }, ...forProvider }, spec);
  const create = async (name: string, forProvider = {}) =>
    shop.ready(await fragment(name, forProvider));
  const unsent = { alertmanagerConfig: webhookConfig(hook('unsent')) };

  await platform.cortex.setAlertmanager(webhookConfig(hook('hand-made')));
  const base = await platform.alertmanagerConfig('base', {
    alertmanagerConfig: `global: {resolve_timeout: 7m}\n${webhookConfig(hook('base'))}`,
  });
  await platform.ready(await platform.annotate(base, ADOPT, 'true'));

  await create('plain');
  await shop.secret('hook', { url: hook('variables') });
  await create('variables', {
    alertmanagerConfig: webhookConfig('$(URL)'),
    variables: URL_VARIABLE,
  });

  // This one has every kind of content that a later write must copy from the stored document.
  await create('paused', {
    alertmanagerConfig: `
route:
  receiver: main
  group_by: [alertname]
  routes: [{matchers: [severity=info], receiver: chat, mute_time_intervals: [night]}]
receivers:
  - {name: main, webhook_configs: [{url: "${hook('paused')}"}]}
  - name: chat
    slack_configs: [{api_url: "${hook('chat')}", channel: a, text: '{{ template "body" . }}'}]
inhibit_rules: [{source_matchers: [severity=critical], target_matchers: [severity=warning]}]
time_intervals: [{name: night, time_intervals: [{times: [{start_time: "00:00", end_time: "06:00"}]}]}]
`,
    templateFiles: { 'body.tmpl': '{{ define "body" }}{{ .CommonLabels.alertname }}{{ end }}' },
  });
  await shop.failing(await fragment('paused', unsent, { suspend: true }), /./, 'ReconcilePaused');

  await create('invalid');
  const invalid = await fragment('invalid', { alertmanagerConfig: 'route: {receiver: nobody}' });
  await shop.failing(invalid, /nobody/);

  const secret = await shop.secret('lost', { url: hook('no-secret') });
  const noSecret = await create('no-secret', {
    alertmanagerConfig: webhookConfig('$(URL)'),
    variables: [{ name: 'URL', secretKeyRef: { name: 'lost', key: 'url' } }],
  });
  await kube.delete(secret);
  await shop.failing(noSecret, /does not exist/);

  for (const name of ['orphaned', 'foreign']) {
    const observing = { spec: { managementPolicies: ['Observe'] } };
    await shop.remove(await kube.patch(await create(name), observing));
  }
  const late = await fragment('late', { scope: { team: 'foreign' } });
  await shop.failing(late, /./, 'AlreadyExists');

  await create('owner');
  const heir = await platform.alertmanagerConfig('heir', { scope: { team: 'owner' } });
  await platform.failing(heir, /./, 'Conflict');

  const observe = { managementPolicies: ['Observe'] };
  await shop.ready(await fragment('observed', { scope: { team: 'plain' } }, observe));
}

async function playRefusedCreates(team: Team) {
  const forProvider = { tenantConfigRef: { name: 'tenant' } };
  const metadata = { annotations: { [SKIP_VALIDATION]: 'true' } };
  const group = {
    namespace: 'ns',
    groupName: 'unwritten',
    rules: [{ record: 'up:copy', expr: 'up', for: '1m' }],
  };
  const fragment = {
    scope: { team: 'unwritten' },
    alertmanagerConfig:
      'route: {receiver: main}\nreceivers: [{name: main, webhook_configs: [{url_file: /url}]}]',
  };
  for (const [kind, fields] of Object.entries({ RuleGroup: group, AlertmanagerConfig: fragment })) {
    const spec = { forProvider: { ...forProvider, ...fields } };
    const resource = await team.apply(kind, 'unwritten', spec, metadata);
    const { status } = await team.failing(resource, /refused/);
    expect(status.atProvider.claim.unwritten).toBe(true);
  }
}
