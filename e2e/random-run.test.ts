import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, scrape } from '@crossplane-cortex/testkit';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  conditionOf,
  expectTruthfulReady,
  RULE,
  type Team,
  webhookConfig,
} from './support/team.ts';
import { World } from './support/world.ts';
import { WriteAudit, webhooksByPlace } from './support/write-audit.ts';

/** SOAK_MINUTES=20 makes this a soak test, which also checks that memory stays flat. */
const SOAK_MS = Number(process.env.SOAK_MINUTES ?? 0) * 60_000;
const STEPS = SOAK_MS ? SOAK_MS / 100 : 200;
const SEEDS = process.env.SEED || SOAK_MS ? [Number(process.env.SEED ?? 1)] : [1, 2, 3];

const world = new World({ providerArgs: ['--debug=false', '--watch-timeout=5s'] });
const hook = (mark: string) => `http://127.0.0.1:1/${mark}`;
const PLACES = ['g0', 'g1', 'g2', 'g3', 'base', 'f0', 'f1'];

const FAULTS = [
  () => 'drop',
  () => new Promise(() => {}),
  () => ({ status: 429, headers: { 'retry-after': '1' }, body: '' }),
  () => ({ status: 500, body: 'storage is down\n' }),
  () => ({ status: 200, headers: { 'content-type': 'text/html' }, body: '<html>Sign in</html>' }),
  // Cortex does as it is told, but the answer is lost or cut short.
  (_request, forward) => forward().then(() => 'drop'),
  (_request, forward) =>
    forward().then((answer) => ({ ...answer, cutAfter: answer.body.length >> 1 })),
];

/** One tenant's manifests, by their place in Cortex. A place that is emptied gets a new resource. */
class Tenant {
  readonly team: Team;
  readonly wanted = new Map();
  readonly #audit = new WriteAudit();

  constructor(team: Team) {
    this.team = team;
  }

  async apply(place: string, mark: string) {
    const name = this.wanted.get(place)?.resource.metadata.name ?? `${place}-${mark}`;
    this.#audit.applied(place, name, mark);
    const resource = place.startsWith('g')
      ? await this.team.ruleGroup(name, { groupName: place, rules: [{ ...RULE, alert: mark }] })
      : await this.team.alertmanagerConfig(name, {
          scope: place === 'base' ? undefined : { team: place },
          alertmanagerConfig: webhookConfig(hook(mark)),
        });
    this.wanted.set(place, { resource, mark });
  }

  async delete(place: string) {
    this.#audit.deleted(place);
    if (this.wanted.has(place)) await world.kube.delete(this.wanted.get(place).resource);
    this.wanted.delete(place);
  }

  /** Changes only what the provider owns. Anything else it must leave, which would fail the run. */
  async tamper(place: string, mark: string) {
    if (!place.startsWith('g')) return this.#tamperWithDocument(mark);
    const current =
      this.wanted.has(place) && (await world.kube.get(this.wanted.get(place).resource));
    if (!current?.status?.atProvider.claim || conditionOf(current, 'Ready')?.status !== 'True')
      return;
    await this.team.cortex.setGroup({ name: place, rules: [{ ...RULE, alert: `outside${mark}` }] });
  }

  /** Cortex has no conditional write, so this could bring back a part that is being deleted. */
  async #tamperWithDocument(mark: string) {
    const configs = (await this.team.resources()).filter(
      ({ kind }) => kind === 'AlertmanagerConfig',
    );
    if (
      !configs.every(
        (each) => !each.metadata.deletionTimestamp && conditionOf(each, 'Ready')?.status === 'True',
      )
    )
      return;
    const stored = await this.team.cortex.alertmanager();
    if (stored)
      await this.team.cortex.setAlertmanager(stored.text.replace(/:1\/\w+/, `:1/outside${mark}`));
  }

  /** What must hold at every moment, whatever is under way. */
  async expectInvariants() {
    const resources = await this.team.resources();
    this.expectSoundWrites();
    for (const resource of resources) {
      expectTruthfulReady(resource);
      if (conditionOf(resource, 'Ready')?.status === 'True')
        this.#audit.becameReady(resource.metadata.name);
    }
  }

  /** Checks the requests since the last call, and forgets them, so that a soak does not grow. */
  expectSoundWrites() {
    for (const request of this.team.proxy.requests.splice(0)) this.#audit.check(request);
  }

  async wipe() {
    for (const place of PLACES.slice(0, 4)) await this.team.cortex.deleteGroup(place);
    await this.team.cortex.deleteAlertmanager();
  }

  async expectConverged() {
    const marks = (test) => [...this.wanted].filter(([place]) => test(place)).sort();
    const groups = marks((place) => place.startsWith('g'));
    expect(await this.team.cortex.groupNames()).toEqual([
      'ns bystander',
      ...groups.map(([place]) => `ns ${place}`),
    ]);
    for (const [place, { mark }] of groups)
      expect((await this.team.cortex.group(place)).rules[0].alert).toBe(mark);
    const parts = marks((place) => !place.startsWith('g'));
    const routes = webhooksByPlace((await this.team.cortex.alertmanager())?.config);
    expect(routes.map(([place, url]) => `${place} ${url}`)).toEqual(
      parts.map(([place, { mark }]) => `${place} ${hook(mark)}`),
    );
    expect(await this.team.cortex.webhookUrls()).toHaveLength(parts.length);
    const states = (await this.team.resources()).map(
      (each) => `${conditionOf(each, 'Synced')?.status} ${conditionOf(each, 'Synced')?.message}`,
    );
    expect(states).toEqual(Array(this.wanted.size + 1).fill('True undefined'));
  }
}

async function startTenant() {
  const team = await world.team();
  await team.cortex.setGroup({ name: 'bystander', rules: [RULE] });
  await team.apply('ProviderConfig', 'hasty', {
    requestTimeout: '1s',
    retry: { initialBackoff: '20ms' },
  });
  await team.tenantConfig({}, { providerConfigRef: { kind: 'ProviderConfig', name: 'hasty' } });
  return new Tenant(team);
}

/** Returns samples of the provider's heap, in MiB. */
async function expectRunToConverge(seed: number) {
  const tenants = [await startTenant(), await startTenant(), await startTenant()];
  const dice = fc.record({
    tenant: fc.constantFrom(...tenants),
    place: fc.constantFrom(...PLACES),
    roll: fc.noBias(fc.nat(999)),
    fault: fc.constantFrom(...FAULTS),
  });
  const heap: number[] = [];
  const startedAt = Date.now();
  for (const [step, { tenant, place, roll, fault }] of fc
    .sample(dice, { seed, numRuns: STEPS })
    .entries()) {
    for (const each of tenants) each.expectSoundWrites();
    // A soak leaves the provider alive after its first tenth, or no leak could build up.
    const mayKill = !SOAK_MS || step < STEPS / 10;
    if (roll < 480) await tenant.apply(place, `m${step}`);
    else if (roll < 660) await tenant.delete(place);
    else if (roll < 780) await tenant.tamper(place, `m${step}`);
    else if (roll < 810) await tenant.wipe();
    else if (roll < 860) tenant.team.proxy.intercept(fault);
    else if (roll < 980) tenant.team.proxy.intercept(undefined);
    else if (mayKill) await world.provider.stop('SIGKILL').then(() => world.startProvider());
    // That takes many seconds, so one seed does it for all.
    if (seed === SEEDS[0] && step % 2000 === 100) await world.plane.restartApiServer();
    if (SOAK_MS && step % 10 === 0)
      heap.push(
        (await scrape(world.provider.metricsUrl)).sum('nodejs_heap_size_used_bytes') / 2 ** 20,
      );
    // Paces the run, so that steps land in the middle of the provider's work.
    await Promise.all([
      sleep(SOAK_MS ? Math.max(0, startedAt + step * 100 - Date.now()) : 40),
      tenant.expectInvariants(),
    ]);
  }
  for (const { team } of tenants) team.proxy.intercept(undefined);
  // One check at a time. This process also serves the proxies, which checks that pile up would starve.
  for (const tenant of tenants)
    await eventually(() => tenant.expectConverged(), { timeoutMs: 150_000 });
  for (const tenant of tenants) {
    tenant.expectSoundWrites();
    expect((await tenant.team.cortex.group('bystander')).rules).toEqual([RULE]);
    await tenant.team.expectConsistentStatus();
    await tenant.team.retire();
  }
  return heap;
}

(SOAK_MS ? test.skip : test).each(SEEDS)(
  'a random run of edits, outside changes and faults converges, with seed %d',
  async (seed) => {
    await expectRunToConverge(seed);
  },
  300_000,
);

(SOAK_MS ? test : test.skip)(
  'a long random run converges, and memory stays flat',
  async () => {
    const heap = await expectRunToConverge(SEEDS[0]);
    // The least in each fifth of the run is what survives collection.
    const floors = [0, 1, 2, 3, 4].map((fifth) =>
      Math.min(...heap.slice((fifth * heap.length) / 5, ((fifth + 1) * heap.length) / 5)),
    );
    process.stderr.write(
      `${STEPS} steps. Least heap in each fifth, MiB: ${floors.map((each) => each.toFixed(1)).join(' ')}\n`,
    );
    expect(floors[4]).toBeLessThan(floors[1] * 1.15);
  },
  SOAK_MS + 300_000,
);
