import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, scrape } from '@crossplane-cortex/testkit';
import { expect } from '@jest/globals';
import fc from 'fast-check';
import type { World } from '../support/world.ts';
import { ATTACKS, CONTESTED } from './attacks.ts';
import { FAULTS } from './faults.ts';
import { Outages } from './outages.ts';
import { reportOn } from './report.ts';
import { PLACES, Tenant } from './tenant.ts';

/** What the provider's pod requests. */
const MEMORY_LIMIT_MIB = 512;
/** A refused write is tried again each minute. */
const CONVERGENCE_MS = 150_000;

interface Round {
  seed: number;
  steps: number;
  /** Paces the steps, so that they land in the middle of the provider's work. */
  stepMs: number;
  mayKillProvider: boolean;
  restartsApiServer: boolean;
}

/** Rounds of random edits, outside changes, faults and attacks on three tenants. */
export class Run {
  /** Samples of the memory of the provider that runs now. */
  readonly memory: { heapMiB: number; residentMiB: number }[] = [];
  readonly #world: World;
  readonly #tenants: Tenant[];
  #outages: Outages | undefined;
  #logsOfKilledProviders = '';
  /** Steps 0 and 1 made the contested resources. */
  #step = 2;

  static async start(world: World) {
    const starting = [false, true, true].map((hasHostileTeam) =>
      Tenant.start(world, { hasHostileTeam }),
    );
    return new Run(world, await Promise.all(starting));
  }

  private constructor(world: World, tenants: Tenant[]) {
    this.#world = world;
    this.#tenants = tenants;
  }

  get steps() {
    return this.#step - 2;
  }

  /** Ends when the well-behaved teams have converged, with every attack still in place. */
  async play({ seed, steps, stepMs, mayKillProvider, restartsApiServer }: Round) {
    const { cortex, plane } = this.#world;
    const limited = this.#tenants.filter(({ hostile }) => hostile).map(({ id }) => id);
    this.#outages = cortex.store && new Outages(cortex, limited, { seed, steps });
    const dice = fc.record({
      tenant: fc.constantFrom(...this.#tenants),
      place: fc.constantFrom(...PLACES),
      roll: fc.nat(999),
      fault: fc.constantFrom(...FAULTS),
      hostileRoll: fc.nat(999),
      attack: fc.constantFrom(...Object.keys(ATTACKS)),
    });
    for (const [index, move] of fc.sample(fc.noBias(dice), { seed, numRuns: steps }).entries()) {
      const paced = sleep(stepMs);
      await this.#outages?.reach(index);
      await this.#forEachTenant((tenant) => tenant.expectSoundWrites());
      await Promise.all([this.#move(move), this.#moveHostile(move)]);
      if (move.roll >= 980 && mayKillProvider) await this.#killProvider();
      if (index === 100 && restartsApiServer) await plane.restartApiServer();
      await this.#explain(move.tenant, () => this.#expectInvariantsAfter(move));
      if (index % 10 === 0) await this.#expectProviderWell();
      await paced;
      this.#step++;
    }
    for (const { network } of this.#tenants) network.fault = undefined;
    await this.#until((tenant) => tenant.expectConverged());
    for (const { network } of this.#tenants) network.releaseHungRequests();
    await this.#outages?.end();
  }

  /** The hostile teams have been told what is wrong, and can leave without a trace. */
  async end() {
    await this.#forEachTenant(({ hostile }) => hostile?.stopStalling());
    await this.#until(({ hostile }) => hostile?.expectAnswered());
    await this.#forEachTenant(({ hostile }) => hostile?.leave());
    await this.#until(async (tenant) => {
      await tenant.hostile?.expectAnswered();
      await tenant.expectNothingHostile();
      await tenant.expectConverged();
    });
    await this.#forEachTenant(({ teams }) => teams[0].expectConsistentStatus());
  }

  /** Keeps a run, even one that has failed, from slowing the next. */
  async retire() {
    await Promise.all(this.#tenants.map(({ teams }) => teams[0].retire()));
  }

  async #move({ tenant, place, roll, fault }) {
    const mark = `m${this.#step}`;
    const { isStoreDown, areLimitsLowered } = this.#outages ?? {};
    if (roll < 80 && tenant.hostile) await tenant.apply(Object.values(CONTESTED)[roll % 2], mark);
    else if (roll < 480) await tenant.apply(place, mark);
    else if (roll < 660) await tenant.delete(place);
    else if (roll < 780) {
      if (!isStoreDown && !areLimitsLowered) await tenant.tamper(place, mark);
    } else if (roll < 810) {
      if (!isStoreDown) await tenant.wipe();
    } else if (roll < 860) tenant.network.fault = fault;
    else if (roll < 980) tenant.network.fault = undefined;
  }

  async #moveHostile({ tenant: { hostile }, hostileRoll, attack }) {
    if (hostileRoll < 140) await hostile?.attack(attack, this.#step);
    else if (hostileRoll < 190) await hostile?.behave(attack, this.#step);
    else if (hostileRoll < 260) await hostile?.withdraw(attack);
  }

  async #killProvider() {
    await this.#world.provider.stop('SIGKILL');
    this.#logsOfKilledProviders += this.#world.provider.output();
    await this.#world.startProvider();
    // A process that has just started is no measure for one that has run long.
    this.memory.length = 0;
  }

  /** Every write is judged, but a step reads only the statuses of the teams that it concerns. */
  async #expectInvariantsAfter({ tenant, place, hostileRoll }) {
    const canRead = !this.#outages?.isStoreDown;
    await Promise.all([
      tenant.expectInvariants({ canRead, teams: [tenant.teamOf(place)] }),
      hostileRoll < 260 && tenant.hostile?.expectInvariants(),
    ]);
  }

  async #expectProviderWell() {
    const { provider } = this.#world;
    const metrics = await eventually(() => scrape(provider.metricsUrl)).catch((error) => {
      throw new Error(
        `The provider does not answer (${error}):\n${provider.output().slice(-4000)}`,
      );
    });
    const residentMiB = metrics.sum('process_resident_memory_bytes') / 2 ** 20;
    this.memory.push({
      heapMiB: metrics.sum('nodejs_heap_size_used_bytes') / 2 ** 20,
      residentMiB,
    });
    expect(residentMiB).toBeLessThan(MEMORY_LIMIT_MIB);
  }

  /** Waits until `expectation` holds of each tenant. An invariant that breaks meanwhile fails at once. */
  async #until(expectation: (tenant: Tenant) => unknown) {
    const deadline = performance.now() + CONVERGENCE_MS;
    await this.#forEachTenant(async (tenant) => {
      for (; ; await sleep(250)) {
        await tenant.expectInvariants({ canRead: true });
        await tenant.hostile?.expectInvariants();
        try {
          await expectation(tenant);
          break;
        } catch (error) {
          if (performance.now() > deadline) throw error;
        }
      }
      tenant.expectSoundWrites();
    });
  }

  async #forEachTenant(work: (tenant: Tenant) => unknown) {
    for (const tenant of this.#tenants) await this.#explain(tenant, () => work(tenant));
  }

  async #explain(tenant: Tenant, work: () => unknown) {
    try {
      await work();
    } catch (error) {
      const log = this.#logsOfKilledProviders + this.#world.provider.output();
      const report = await reportOn(tenant, log).catch((cause) => `No report: ${cause}`);
      throw new Error(`At step ${this.#step}: ${error.stack}\n\n${report}`);
    }
  }
}
