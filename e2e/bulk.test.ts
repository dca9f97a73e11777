// What the provider does when it has many writes to make at once.
import { eventually } from '@crossplane-cortex/testkit';
import { expect } from '@jest/globals';
import { API_VERSION, conditionOf, isWrite } from './support/team.ts';
import { World } from './support/world.ts';

const world = new World({ providerArgs: ['--max-reconcile-rate=2'] });
const names = (count: number) => Array.from({ length: count }, (_, index) => `g${index}`);

world.soloScenario(
  'writes go ahead of status, and a crash between the two loses nothing',
  async (team) => {
    await team.ready(await team.tenantConfig());
    await world.provider.stop();
    await Promise.all(names(70).map((name) => team.ruleGroup(name)));
    const groups = () => world.kube.list(API_VERSION, 'RuleGroup', team.name);
    // Holds back the eleventh write and all after it.
    team.proxy.intercept((request) =>
      isWrite(request) && team.writes().length > 10 ? new Promise(() => {}) : undefined,
    );
    await world.startProvider();
    await eventually(async () => expect(await team.cortex.groupNames()).toHaveLength(10));
    await eventually(() => expect(team.writes()).toHaveLength(12));
    await world.provider.stop('SIGKILL');

    const written = (await team.cortex.groupNames()).map((name) => name.split(' ')[1]);
    const unreported = (await groups()).filter(({ metadata }) => written.includes(metadata.name));
    expect(unreported.map((each) => conditionOf(each, 'Ready').reason)).toEqual(
      Array(10).fill('Creating'),
    );
    for (const { status } of unreported) expect(status.atProvider.claim).toBeDefined();

    team.proxy.intercept(undefined);
    await world.startProvider();
    await eventually(
      async () => {
        const all = await groups();
        expect(all.map((each) => conditionOf(each, 'Ready')?.status)).toEqual(
          Array(70).fill('True'),
        );
        const writtenNow = all.filter(({ metadata }) => !written.includes(metadata.name));
        for (const { status } of writtenNow) expect(status.atProvider.lastUpdated).toBeDefined();
      },
      { timeoutMs: 90_000 },
    );
    // The two that were held back never reached Cortex.
    expect(team.writes()).toHaveLength(72);
  },
);
