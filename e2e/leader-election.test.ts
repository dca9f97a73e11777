import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, scrape, startProvider } from '@crossplane-cortex/testkit';
import { beforeAll, expect, test } from '@jest/globals';
import { relayedKubeconfig } from './support/kubeconfig.ts';
import { isWrite } from './support/team.ts';
import { World } from './support/world.ts';

const world = new World({ startsProvider: false });
const LEASE = {
  apiVersion: 'coordination.k8s.io/v1',
  kind: 'Lease',
  metadata: { namespace: 'crossplane-system', name: 'crossplane-leader-election-provider-cortex' },
};

async function replica(lease: string, kubeconfig?: string) {
  return world.own(
    startProvider({
      kubeconfig: kubeconfig ?? (await world.plane.providerKubeconfig()),
      args: ['--poll=400ms', '--debug'],
      env: { LEADER_ELECTION: 'true', LEADER_ELECTION_LEASE_DURATION: lease },
    }),
  );
}

const leads = (provider) =>
  eventually(() => expect(provider.output()).toContain('Became the leader'));
const changes = (provider) => provider.output().split('Changed Cortex').length - 1;

// It has a Lease of its own and watches nothing of the others', so its outage can pass beside their tests.
let outage: Promise<{ leader; renewTime: string }>;
const OWN_LEASE = { ...LEASE, metadata: { ...LEASE.metadata, namespace: 'default' } };
beforeAll(async () => {
  const { relay, kubeconfig } = await relayedKubeconfig(world);
  const env = { LEADER_ELECTION: 'true', POD_NAMESPACE: 'default', NAMESPACES: 'default' };
  const leader = await world.own(startProvider({ kubeconfig, env }));
  await leads(leader);
  relay.stall();
  outage = sleep(30_000).then(async () => {
    const { renewTime } = (await world.kube.get(OWN_LEASE)).spec;
    relay.resume();
    return { leader, renewTime };
  });
});

world.soloScenario(
  'only the leader writes, and a clean stop frees the Lease at once',
  async (team) => {
    // Far longer than the test waits, so only a release can explain the take-over.
    const first = await replica('60s');
    await leads(first);
    const second = await replica('6s');
    await team.tenantConfig();
    await Promise.all(['a', 'b', 'c'].map(async (name) => team.ready(await team.ruleGroup(name))));
    expect([changes(first), changes(second), team.writes().length]).toEqual([3, 0, 3]);
    expect((await fetch(second.metricsUrl.replace('metrics', 'readyz'))).status).toBe(200);
    expect((await scrape(second.metricsUrl)).sum('provider_cortex_leader')).toBe(0);

    expect(await first.stop()).toBe(0);
    await team.ready(await team.ruleGroup('d'));
    expect([changes(second), team.writes().length]).toEqual([1, 4]);
    expect(await second.stop()).toBe(0);
    expect((await world.kube.get(LEASE)).spec.holderIdentity).toBe('');
  },
);

world.soloScenario('a leader renews without reading, and yet sees its Lease taken', async () => {
  const before = (await world.plane.providerRequests()).length;
  const leader = await replica('6s');
  await eventually(async () => {
    const verbs = (await world.plane.providerRequests())
      .slice(before)
      .filter(({ resource, namespace }) => resource === 'leases' && namespace !== 'default')
      .map(({ verb }) => verb);
    const count = (verb: string) => verbs.filter((each) => each === verb).length;
    expect(count('update')).toBeGreaterThan(count('get'));
  });
  await world.kube.patch(LEASE, { spec: { holderIdentity: 'another', leaseDurationSeconds: 1 } });
  await eventually(() => expect(leader.output()).toContain('another replica holds the Lease'));
  expect(await leader.stop()).toBe(1);
});

world.soloScenario('a leader that is killed is replaced', async (team) => {
  const first = await replica('6s');
  await leads(first);
  const second = await replica('6s');
  await team.tenantConfig();
  await team.ready(await team.ruleGroup('g'));
  await first.stop('SIGKILL');
  await team.ready(await team.ruleGroup('g', { interval: '2m' }));
  expect((await team.cortex.group('g')).interval).toBe('2m');
  await second.stop();
});

const cutOff = {
  'cut off from the API server': ({ relay }) => relay.stall(),
  frozen: ({ leader }) => process.kill(leader.pid, 'SIGSTOP'),
};
for (const [how, cut] of Object.entries(cutOff)) {
  world.soloScenario(
    `a leader that is ${how} undoes nothing that its successor writes`,
    async (team) => {
      const { relay, kubeconfig } = await relayedKubeconfig(world);
      const leader = await replica('6s', kubeconfig);
      await leads(leader);
      const successor = await replica('6s');
      await team.tenantConfig();
      await team.ready(await team.ruleGroup('g'));

      cut({ relay, leader });
      await team.ready(await team.ruleGroup('g', { interval: '2m' }));
      if (how === 'frozen') process.kill(leader.pid, 'SIGCONT');
      await eventually(() => expect(leader.output()).toContain('Lost the leadership'));
      await team.polls(3);
      expect(await leader.stop()).toBe(1);
      expect([team.writes().length, (await team.cortex.group('g')).interval]).toEqual([2, '2m']);
      await successor.stop();
    },
  );
}

world.soloScenario(
  'a leader that is frozen between two attempts of a write makes no more',
  async (team) => {
    const leader = await replica('6s');
    await leads(leader);
    const successor = await replica('6s');
    await team.apply('ProviderConfig', 'patient', { retry: { initialBackoff: '1s' } });
    await team.tenantConfig({}, { providerConfigRef: { kind: 'ProviderConfig', name: 'patient' } });
    await team.ready(await team.ruleGroup('g'));
    await team.ready(await team.alertmanagerConfig('base'));

    // Both writes are answered together, so that the leader is frozen with each about to try again.
    const failures = [];
    team.proxy.intercept((request) =>
      isWrite(request) ? new Promise((fail) => failures.push(fail)) : undefined,
    );
    const edit = (minutes: number) =>
      Promise.all([
        team.ruleGroup('g', { interval: `${minutes}m` }),
        team.alertmanagerConfig('base', { templateFiles: { version: `${minutes}` } }),
      ]);
    await edit(2);
    await eventually(() => expect(failures).toHaveLength(2));
    for (const fail of failures) fail({ status: 503 });
    await eventually(() => expect(leader.output().split('"status":503').length).toBeGreaterThan(2));
    process.kill(leader.pid, 'SIGSTOP');
    team.proxy.intercept(undefined);

    await Promise.all((await edit(3)).map((each) => team.ready(each)));
    const writes = team.writes();
    process.kill(leader.pid, 'SIGCONT');
    await eventually(() => expect(leader.output()).toContain('Lost the leadership'));
    await team.polls(2);
    expect([team.writes(), (await team.cortex.group('g')).interval]).toEqual([writes, '3m']);
    await successor.stop();
  },
);

test('by default the leader outlasts an API server that is away for 30 seconds', async () => {
  const { leader, renewTime } = await outage;
  await eventually(async () =>
    expect((await world.kube.get(OWN_LEASE)).spec.renewTime).not.toBe(renewTime),
  );
  expect(leader.output()).toContain('Cannot take or renew the Lease');
  expect(await leader.stop()).toBe(0);
});
