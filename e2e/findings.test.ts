import { eventually } from '@crossplane-cortex/testkit';
import { expect } from '@jest/globals';
import { conditionOf, RULE, type Team, webhookConfig } from './support/team.ts';
import { World } from './support/world.ts';

const world = new World();
const IGNORE = 'cortexmetrics.io/ignore';

/** A resource of each kind that gets one warning. */
const warned = {
  RuleGroup: (team: Team) => team.ruleGroup('g', { rules: [RULE, RULE] }),
  AlertmanagerConfig: (team: Team) =>
    team.alertmanagerConfig('base', {
      alertmanagerConfig: webhookConfig('http://127.0.0.1:1/$(PATH)'),
    }),
};

for (const [kind, apply] of Object.entries(warned)) {
  world.soloScenario(
    `${kind}: SpecValid follows the ignore annotation, across a restart too`,
    async (team) => {
      await team.tenantConfig();
      const resource = await team.ready(await apply(team));
      const { reason, message } = conditionOf(resource, 'SpecValid');
      expect(reason).toBe('ValidWithWarnings');

      const code = /\[([a-z-]+)\]$/.exec(message)[1];
      await team.annotate(resource, IGNORE, code);
      await team.until(resource, 'SpecValid', { reason: 'Valid' });
      await world.provider.stop();
      await world.startProvider();
      await team.polls(3);
      await team.annotate(resource, IGNORE, null);
      await team.until(resource, 'SpecValid', { reason: 'ValidWithWarnings' });

      await team.annotate(resource, IGNORE, code);
      await team.until(resource, 'SpecValid', { reason: 'Valid' });
      await world.provider.stop();
      await team.annotate(resource, IGNORE, null);
      await world.startProvider();
      await team.until(resource, 'SpecValid', { reason: 'ValidWithWarnings' });
      expect(team.writes()).toHaveLength(1);
    },
  );
}

world.scenario('an error cannot be ignored', async (team) => {
  await team.tenantConfig();
  const group = await team.ruleGroup('g', { rules: [{ alert: 'A', expr: 'raet(up[5m])' }] });
  const { message } = conditionOf(await team.failing(group, /nothing was sent/), 'SpecValid');
  await team.annotate(group, IGNORE, /\[([a-z-]+)\]$/.exec(message)[1]);
  await team.annotate(group, 'crossplane.io/reconcile-requested-at', 'now');
  await eventually(async () =>
    expect((await world.kube.get(group)).status.lastHandledReconcileAt).toBe('now'),
  );
  await team.failing(group, /nothing was sent/);
  expect(team.writes()).toEqual([]);
});
