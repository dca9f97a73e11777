import { writeFileSync } from 'node:fs';
import { eventually, scrape } from '@crossplane-cortex/testkit';
import { expect } from '@jest/globals';
import {
  kubeconfigWith,
  proxiedKubeconfig,
  relayedKubeconfig,
  unansweredKubeconfig,
} from './support/kubeconfig.ts';
import { API_VERSION, RULE, webhookConfig } from './support/team.ts';
import { World } from './support/world.ts';

const world = new World({ startsProvider: false });

world.soloScenario(
  'after a stalled watch and a 410, edits and deletes are seen, on one watch a kind',
  async (team) => {
    const { relay, kubeconfig } = await relayedKubeconfig(world);
    await world.startProvider([`--kubeconfig=${kubeconfig}`, '--watch-timeout=2s']);
    await team.tenantConfig();
    const doomed = await team.ready(await team.ruleGroup('doomed'));
    await team.until(await team.ruleGroup('edited'), 'RulesHealthy', { status: 'True' });

    relay.stall();
    await world.kube.delete(doomed);
    const edited = await team.ruleGroup('edited', { interval: '2m' });
    // A restarted API server no longer has the history that the watches would resume from.
    await world.plane.restartApiServer();
    // Until its cache of the kind is filled it answers 429, not 410.
    const watch = `/apis/${API_VERSION}/rulegroups?watch=true&resourceVersion=0&timeoutSeconds=1`;
    await eventually(async () =>
      expect((await world.plane.kubectl(['get', '--raw', watch])).stdout).toContain('ADDED'),
    );
    relay.resume();
    // Requests on connections that died silently must time out too.
    await eventually(async () => expect(await team.cortex.groupNames()).toEqual(['ns edited']), {
      timeoutMs: 120_000,
    });
    await eventually(async () => expect((await team.cortex.group('edited')).interval).toBe('2m'), {
      timeoutMs: 120_000,
    });
    await eventually(() => Promise.all([team.ready(edited), team.gone(doomed)]), {
      timeoutMs: 120_000,
    });
    expect(world.provider.output()).toMatch(/"kind":"RuleGroup","error":"Kubernetes answered 410/);
    const metrics = await scrape(world.provider.metricsUrl);
    expect(metrics.sum('provider_cortex_watches')).toBe(6);
    expect(metrics.sum('provider_cortex_watch_restarts_total', 'RuleGroup')).toBeLessThan(20);
  },
);

world.soloScenario('a 429 is waited out, with no new list and no fault in status', async (team) => {
  /** By request, when it was turned away, and when it came again. */
  const attempts = new Map<string, number[]>();
  const lists: string[] = [];
  let isBusy = false;
  const kubeconfig = await proxiedKubeconfig(world, {
    onRequest: ({ method, url }, reply) => {
      const { pathname, searchParams } = new URL(url, 'http://proxy');
      if (searchParams.has('limit')) lists.push(pathname);
      if (!isBusy || method === 'POST') return false;
      const times = [...(attempts.get(`${method} ${pathname}`) ?? []), performance.now()];
      attempts.set(`${method} ${pathname}`, times);
      if (times.length === 1) reply.writeHead(429, { 'retry-after': '2' }).end('Too many requests');
      return times.length === 1;
    },
  });
  await world.provider.stop();
  await world.startProvider([
    `--kubeconfig=${kubeconfig}`,
    '--watch-timeout=1s',
    `--namespaces=${team.name}`,
  ]);
  await team.secret('hook', { url: 'http://127.0.0.1:1/hook' });
  await team.ready(await team.tenantConfig());
  await eventually(() => expect(lists).toHaveLength(6));

  isBusy = true;
  const variables = [{ name: 'URL', secretKeyRef: { name: 'hook', key: 'url' } }];
  const alertmanagerConfig = webhookConfig('$(URL)');
  await team.ready(await team.alertmanagerConfig('base', { variables, alertmanagerConfig }));
  // Six watches, the Secret, the finalizer and the status.
  await eventually(() =>
    expect([...attempts.values()].filter((times) => times.length > 1)).toHaveLength(9),
  );
  for (const [first, second] of attempts.values()) expect(second - first).toBeGreaterThan(1950);
  expect(lists).toHaveLength(6);
  expect((await team.events()).filter(({ type }) => type === 'Warning')).toEqual([]);
});

world.soloScenario('a rotated service account token is picked up', async (team) => {
  const issue = async (name: string) => {
    const holder = await world.kube.apply({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { namespace: 'crossplane-system', name },
    });
    const binding = ['--bound-object-kind=Secret', `--bound-object-name=${name}`];
    const { stdout } = await world.plane.kubectl([
      'create',
      'token',
      'provider-cortex',
      '-n',
      'crossplane-system',
      ...binding,
    ]);
    return { holder, token: stdout };
  };
  const [first, second] = [await issue('first'), await issue('second')];
  const kubeconfig = await kubeconfigWith(world, (_cluster, user, path) => {
    Object.assign(user, { token: undefined, tokenFile: `${path}.token` });
    writeFileSync(user.tokenFile, first.token);
  });
  await world.provider.stop();
  await world.startProvider([`--kubeconfig=${kubeconfig}`, '--watch-timeout=2s']);
  await team.tenantConfig();
  await team.ready(await team.ruleGroup('g'));

  writeFileSync(`${kubeconfig}.token`, second.token);
  await world.kube.delete(first.holder);
  await eventually(async () =>
    expect(
      (await world.plane.kubectl(['get', 'secrets', `--token=${first.token.trim()}`])).stderr,
    ).toMatch(/logged in|Unauthorized/),
  );
  await team.ready(await team.ruleGroup('g', { interval: '2m' }));
});

world.soloScenario(
  'killed after any one write to Cortex, it converges and touches nothing else',
  async (team) => {
    await team.cortex.setGroup({ name: 'bystander', rules: [RULE] });
    await world.provider.stop();
    await team.tenantConfig();
    const restart = () => world.startProvider([`--namespaces=${team.name}`]);
    let restarting: Promise<unknown> = Promise.resolve();
    // Cortex has each write, but the provider never hears so.
    team.proxy.intercept(async ({ method }, forward) => {
      if (method === 'GET') return undefined;
      await forward();
      const killed = restarting.then(() => world.provider.stop('SIGKILL'));
      restarting = killed.then(restart);
      await killed;
      return 'drop';
    });
    await restart();
    const group = await team.ready(await team.ruleGroup('g'));
    const base = await team.ready(await team.alertmanagerConfig('base'));
    await team.ready(await team.ruleGroup('g', { interval: '2m' }));
    expect((await team.cortex.group('g')).interval).toBe('2m');
    await team.remove(group);
    await team.remove(base);
    await restarting;
    expect(team.writes()).toHaveLength(5);
    expect([await team.cortex.groupNames(), await team.cortex.alertmanager()]).toEqual([
      ['ns bystander'],
      undefined,
    ]);
  },
);

world.soloScenario(
  'killed after any one write to Kubernetes, it converges and touches nothing else',
  async (team) => {
    await team.cortex.setGroup({ name: 'bystander', rules: [RULE] });
    await world.provider.stop();
    const killedAfter = new Set<string>();
    let running: Promise<unknown>;
    let lastKilledAfter = '';
    const kubeconfig = await unansweredKubeconfig(world, (path) => {
      killedAfter.add(path.split(`/${team.name}/`)[1]);
      running = running.then(() => world.provider.stop('SIGKILL')).then(start);
      lastKilledAfter = path;
    });
    const start = () =>
      world.startProvider([`--namespaces=${team.name}`, `--kubeconfig=${kubeconfig}`]);
    running = start();

    const tenant = await team.ready(await team.tenantConfig());
    const group = await team.ready(await team.ruleGroup('g'));
    const base = await team.ready(await team.alertmanagerConfig('base'));
    await team.ready(await team.ruleGroup('g', { interval: '2m' }));
    expect((await team.cortex.group('g')).interval).toBe('2m');
    expect(await team.cortex.webhookUrls()).toEqual(['http://127.0.0.1:1/base']);
    for (const resource of [group, base, tenant]) await team.remove(resource);
    // The last write removes the TenantConfig's finalizer, and may be heard of after it is gone.
    await eventually(() => expect(lastKilledAfter).toMatch(/tenantconfigs\/tenant$/));
    await running;

    expect([...killedAfter].sort()).toEqual(
      ['alertmanagerconfigs/base', 'rulegroups/g', 'tenantconfigs/tenant'].flatMap((path) => [
        path,
        `${path}/status`,
      ]),
    );
    expect(team.writes()).toHaveLength(5);
    expect([await team.cortex.groupNames(), await team.cortex.alertmanager()]).toEqual([
      ['ns bystander'],
      undefined,
    ]);
  },
);
