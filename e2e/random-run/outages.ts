import type { ProductionCortex } from '@crossplane-cortex/testkit';
import fc from 'fast-check';

/** Less than the well-behaved teams need. */
const LOWERED_LIMITS = {
  ruler_max_rule_groups_per_tenant: 3,
  ruler_max_rules_per_rule_group: 1,
  alertmanager_max_config_size_bytes: 1200,
};
/** Enough for the well-behaved teams. */
const LASTING_LIMITS = { ruler_max_rules_per_rule_group: 1 };

/**
 * What befalls a production-shaped Cortex in one round. Each thing happens once, at a step that the
 * seed picks. The killed processes stay down while the round converges.
 */
export class Outages {
  isStoreDown = false;
  areLimitsLowered = false;
  readonly #cortex: ProductionCortex;
  readonly #tenantIds: string[];
  readonly #events: [step: number, happen: () => Promise<unknown>][];

  constructor(cortex: ProductionCortex, tenantIds: string[], { seed, steps }) {
    this.#cortex = cortex;
    this.#tenantIds = tenantIds;
    const starts = fc.noBias(fc.nat(Math.floor(steps * 0.75)));
    const [ruler, alertmanager, store, limits] = fc.sample(starts, { seed, numRuns: 4 });
    const length = Math.floor(steps * 0.2);
    this.#events = [
      [ruler, () => cortex.rulers[ruler % 2].kill()],
      [alertmanager, () => cortex.alertmanagers[alertmanager % 2].kill()],
      [store, () => this.#setStoreDown(true)],
      [store + length, () => this.#setStoreDown(false)],
      [limits, () => this.#setLimits(LOWERED_LIMITS)],
      [limits + length, () => this.#setLimits(LASTING_LIMITS)],
    ];
  }

  async reach(step: number) {
    for (const [at, happen] of this.#events) if (at === step) await happen();
  }

  async end() {
    await this.#cortex.recover();
    await this.#setLimits({});
  }

  async #setStoreDown(isDown: boolean) {
    await (isDown ? this.#cortex.store.kill() : this.#cortex.store.start());
    this.isStoreDown = isDown;
  }

  async #setLimits(limits: object) {
    for (const id of this.#tenantIds) await this.#cortex.setLimits(id, limits);
    this.areLimitsLowered = limits === LOWERED_LIMITS;
  }
}
