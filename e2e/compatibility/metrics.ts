import { eventually, scrape, startFunction } from '@crossplane-cortex/testkit';
import { expect } from '@jest/globals';
import { RULE } from '../support/team.ts';
import type { World } from '../support/world.ts';
import { programsOf } from './surface.ts';

/** Node's own metrics come from a library, and differ between versions of Node. */
const OURS = /^(provider_cortex|crossplane|function_team_monitoring)_/;

/** The type and label names of each metric in a scrape. */
export function parseMetrics(text: string) {
  const families = [...text.matchAll(/^# TYPE (\w+) (\w+)$/gm)].filter(([, name]) =>
    OURS.test(name),
  );
  return Object.fromEntries(
    families.map(([, name, type]) => {
      const series = text.match(new RegExp(`^${name}(_count)?[{ ].*`, 'gm')) ?? [];
      const labels = series.flatMap((line) => line.match(/(?<=(?:\{|",))\w+(?==")/g) ?? []);
      return [name, { type, labels: [...new Set(labels)].sort(), hasSeries: series.length > 0 }];
    }),
  );
}

/** A metric shows its labels only once it has a series, so this first makes each thing happen. */
export async function readMetrics(world: World, checkout: string) {
  const team = await world.team();
  await team.tenantConfig();
  await team.ready(await team.alertmanagerConfig('base'));
  const group = await team.ready(await team.ruleGroup('group'));
  await team.polls(2);
  await team.cortex.deleteGroup('group');
  await eventually(async () => expect((await team.cortex.group('group'))?.rules).toEqual([RULE]));
  team.proxy.intercept(() => ({ status: 401, body: 'no' }));
  await team.until(group, 'TenantReachable', { reason: 'Unauthorized' });
  team.proxy.intercept(undefined);
  await team.remove(await team.ready(group));
  await team.retire();

  const path = programsOf(checkout)['function-team-monitoring'];
  const programs = [world.provider, await world.own(startFunction({ path }))];
  const scrapes = await Promise.all(programs.map(({ metricsUrl }) => scrape(metricsUrl)));
  return parseMetrics(scrapes.map(({ text }) => text).join('\n'));
}
