import type { Fault } from './fault.ts';
import type { Sighting } from './read.ts';

/** For each kind of entry. Past it the oldest go, which costs only queries. */
const MAX_ENTRIES = 100_000;

/** Values that are each good until a time. */
export class Expiring<Value> {
  readonly #entries = new Map<string, { readonly value: Value; readonly until: number }>();

  get(key: string): Value | undefined {
    return this.#entries.get(key)?.value;
  }

  set(key: string, value: Value, until: number): void {
    this.#entries.delete(key);
    this.#entries.set(key, { value, until });
    if (this.#entries.size <= MAX_ENTRIES) return;
    const [oldest = key] = this.#entries.keys();
    this.#entries.delete(oldest);
  }

  delete(key: string): void {
    this.#entries.delete(key);
  }

  expire(now: number): void {
    for (const [key, { until }] of this.#entries) if (until <= now) this.#entries.delete(key);
  }
}

/**
 * What earlier checks learnt of one tenant. Give the same one to each check of that tenant, with
 * the same look-back. They then ask only what is new, wrong or stale, and one that ran out of
 * budget is carried on by the next. Its fields are the check's own.
 */
export class SeriesMemory {
  /** Of probes that saw series. */
  readonly sightings = new Expiring<Sighting>();
  /** Of probes that saw none at present. Without a fault, that is as it should be. */
  readonly diagnoses = new Expiring<{ readonly fault?: Fault }>();
  /** Probes that pick too many series, or that Cortex refuses. They stay out of batches. */
  readonly costly = new Expiring<true>();
  /** How many probes may share a query. It falls when queries time out, and then recovers. */
  batchLimit = Number.POSITIVE_INFINITY;

  expire(now: number): void {
    for (const entries of [this.sightings, this.diagnoses, this.costly]) entries.expire(now);
  }
}
