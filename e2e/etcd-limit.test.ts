import { eventually } from '@crossplane-cortex/testkit';
import { expect } from '@jest/globals';
import { conditionOf, RULE } from './support/team.ts';
import { World } from './support/world.ts';

const world = new World({ startsProvider: false });

const padded = (length: number) => ({
  rules: [{ ...RULE, annotations: { a: 'x'.repeat(1_000_000), b: 'x'.repeat(length) } }],
});

// Kubernetes drops managedFields to make room, and only an update makes it try that.
const resize = (group, length: number) =>
  world.kube.patch(group, { spec: { forProvider: padded(length) } });

async function longestPadding(group) {
  let [fits, fails] = [570_000, 574_000];
  while (fails - fits > 64) {
    const length = (fits + fails) >> 1;
    if (await resize(group, length).catch(() => false)) fits = length;
    else fails = length;
  }
  return fits;
}

world.soloScenario('a resource that only just fits etcd is refused, and says so', async (team) => {
  await team.tenantConfig();
  const groups = [await team.ruleGroup('tight'), await team.ruleGroup('roomy')];
  const longest = await longestPadding(groups[0]);
  await Promise.all([resize(groups[0], longest - 680), resize(groups[1], longest - 5000)]);
  await world.startProvider();
  await team.ready(await team.ruleGroup('bystander'));
  for (const group of groups) {
    const refused = await team.failing(group, /spec\.forProvider: takes [\d,]+ bytes in etcd/);
    expect(conditionOf(refused, 'Ready')?.status).toBe('False');
    // There is no room for this condition in the tight one.
    expect(Boolean(conditionOf(refused, 'SpecValid'))).toBe(group === groups[1]);
  }
  expect(await team.cortex.groupNames()).toEqual(['ns bystander']);

  await team.remove(groups[1]);
  await team.ready(await world.kube.patch(groups[0], { spec: { forProvider: { rules: [RULE] } } }));
  await eventually(async () =>
    expect(await team.cortex.groupNames()).toEqual(['ns bystander', 'ns tight']),
  );
});
