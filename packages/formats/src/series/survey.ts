import { formatDuration } from '../duration.ts';
import type { Asker } from './asker.ts';
import { diagnose } from './diagnose.ts';
import { type Gap, gapIn } from './gap.ts';
import type { ReadState } from './judge.ts';
import type { SeriesMemory } from './memory.ts';
import { beyondBounds } from './messages.ts';
import { paced } from './pace.ts';
import { isEmpty, Prober, type Sightings } from './prober.ts';
import type { Probe, Read } from './read.ts';
import { QueryFailure } from './source.ts';

const HOUR_MS = 3_600_000;

/** Series that were seen are good for the whole look-back, so a part of it loses little. */
const LONGEST_TRUST_MS = 6 * HOUR_MS;

/** A fault's series are still probed at every check. Only its wording is kept this long. */
const LONGEST_DIAGNOSIS_MS = HOUR_MS;

/** What one check knows of the tenant's series. Each step asks about the reads that are still open. */
export class Survey {
  readonly #asker: Asker;
  readonly #prober: Prober;
  readonly #memory: SeriesMemory;
  readonly #lookbackMs: number;
  readonly #now: number;
  #present: Sightings = new Map();
  /** By the key of a gap's probe. */
  readonly #failures = new Map<string, QueryFailure>();

  constructor(asker: Asker, memory: SeriesMemory, now: number, lookbackMs: number) {
    this.#asker = asker;
    this.#prober = new Prober(asker, memory, now);
    this.#memory = memory;
    this.#lookbackMs = lookbackMs;
    this.#now = now;
  }

  readonly stateOf = (read: Read): ReadState => {
    const gap = this.#gapOf(read);
    if (gap === undefined) return 'fine';
    if (gap === 'open' || gap instanceof QueryFailure) return gap;
    if (gap.kind === 'threshold') {
      return read.threshold
        ? beyondBounds(read.probe.matchers, read.threshold, gap.highest)
        : 'fine';
    }
    const diagnosis = this.#memory.diagnoses.get(gap.probe.key);
    if (diagnosis) return diagnosis.fault ?? 'fine';
    return this.#failures.get(gap.probe.key) ?? 'open';
  };

  /** Whether the read's series were there when it was last probed. */
  isPresent(read: Read): boolean {
    return this.#gapOf(read) === undefined;
  }

  async probePresent(reads: readonly Read[]): Promise<void> {
    const probes = distinct(reads.map(({ probe }) => probe));
    this.#present = await this.#prober.present(probes);
    for await (const [key, sighting] of paced(this.#present)) {
      if (sighting instanceof QueryFailure) continue;
      if (isEmpty(sighting)) this.#memory.sightings.delete(key);
      else this.#memory.sightings.set(key, sighting, this.#until(LONGEST_TRUST_MS));
    }
  }

  async probePast(reads: readonly Read[]): Promise<void> {
    const past = await this.#prober.past(await this.#lacking(reads), this.#lookbackMs);
    for (const [key, sighting] of past) {
      if (sighting instanceof QueryFailure) this.#failures.set(key, sighting);
      else if (!isEmpty(sighting)) {
        this.#memory.diagnoses.set(key, {}, this.#until(LONGEST_TRUST_MS));
      }
    }
  }

  async diagnose(reads: readonly Read[]): Promise<void> {
    for await (const probe of paced(await this.#lacking(reads))) {
      const fault = await diagnose(probe, this.#asker, formatDuration(this.#lookbackMs));
      if (fault instanceof QueryFailure) this.#failures.set(probe.key, fault);
      else {
        const until = this.#until(fault ? LONGEST_DIAGNOSIS_MS : LONGEST_TRUST_MS);
        this.#memory.diagnoses.set(probe.key, { fault }, until);
      }
    }
  }

  #gapOf(read: Read): Gap | QueryFailure | 'open' | undefined {
    const remembered = this.#memory.sightings.get(read.probe.key);
    if (remembered && !gapIn(read, remembered)) return undefined;
    // What was lacking earlier may have come since, so only a new probe shows a gap.
    const sighting = this.#present.get(read.probe.key);
    if (sighting === undefined) return 'open';
    return sighting instanceof QueryFailure ? sighting : gapIn(read, sighting);
  }

  async #lacking(reads: readonly Read[]): Promise<Probe[]> {
    const probes: Probe[] = [];
    for await (const read of paced(reads)) {
      const gap = this.#gapOf(read);
      if (typeof gap === 'object' && gap.kind === 'series') probes.push(gap.probe);
    }
    return distinct(probes);
  }

  #until(longestMs: number): number {
    return this.#now + Math.min(longestMs, this.#lookbackMs / 4);
  }
}

function distinct(probes: readonly Probe[]): Probe[] {
  return [...new Map(probes.map((probe) => [probe.key, probe])).values()];
}
