import { formatDuration } from '../duration.ts';
import type { Asker } from './asker.ts';
import { diagnose } from './diagnose.ts';
import { type Gap, gapIn, type SeriesGap } from './gap.ts';
import type { ReadState } from './judge.ts';
import type { SeriesMemory } from './memory.ts';
import { beyondBounds } from './messages.ts';
import { paced } from './pace.ts';
import { isEmpty, Prober } from './prober.ts';
import type { Probe, Read, Sighting } from './read.ts';
import { QueryFailure } from './source.ts';

/** A fault's series are still probed at every check. Only its wording is kept this long. */
const LONGEST_DIAGNOSIS_MS = 30 * 60_000;

/** What is known of the series that some expressions read. Each step asks about the reads that are still open. */
export class Survey {
  readonly #asker: Asker;
  readonly #prober: Prober;
  readonly #memory: SeriesMemory;
  readonly #lookbackMs: number;
  readonly #now: number;
  /** What each read lacks at present. One that has no entry is yet to be probed. */
  readonly #gaps = new Map<Read, Gap | QueryFailure | 'fine'>();
  /** These two go by a gap's key. */
  readonly #unseen = new Set<string>();
  readonly #failures = new Map<string, QueryFailure>();

  constructor(asker: Asker, memory: SeriesMemory, now: number, lookbackMs: number) {
    this.#asker = asker;
    this.#prober = new Prober(asker, memory, now);
    this.#memory = memory;
    this.#lookbackMs = lookbackMs;
    this.#now = now;
  }

  readonly stateOf = (read: Read): ReadState => {
    const gap = this.#gaps.get(read) ?? 'open';
    if (typeof gap === 'string' || gap instanceof QueryFailure) return gap;
    if (gap.kind === 'threshold') {
      return read.threshold
        ? beyondBounds(read.probe.matchers, read.threshold, gap.highest)
        : 'fine';
    }
    const diagnosis = this.#memory.diagnoses.get(gap.key);
    if (diagnosis) return diagnosis.fault ?? 'fine';
    return this.#failures.get(gap.key) ?? 'open';
  };

  /** What was lacking earlier may have come since, so only a new probe shows a gap. */
  async recall(reads: readonly Read[]): Promise<void> {
    for await (const read of paced(reads)) {
      const earlier = this.#memory.sightings.get(read.probe.key);
      // It may have been made for a rule that needed fewer labels.
      const isEnough = earlier && read.probe.collected.every((label) => earlier.values.has(label));
      if (isEnough && !gapIn(read, earlier)) this.#gaps.set(read, 'fine');
    }
  }

  async probePresent(reads: readonly Read[]): Promise<void> {
    const probes = await merged(reads.map(({ probe }) => probe));
    const present = await this.#prober.present(probes);
    // Most sightings have the same values, and they are kept for hours.
    const alike = new Map<string, Sighting>();
    const shared = (sighting: Sighting): Sighting => {
      const values = JSON.stringify([...sighting.values]);
      if (!alike.has(values)) alike.set(values, sighting);
      return alike.get(values) ?? sighting;
    };
    for await (const [key, sighting] of paced(present)) {
      if (sighting instanceof QueryFailure) continue;
      if (isEmpty(sighting)) this.#memory.sightings.delete(key);
      else this.#memory.sightings.set(key, shared(sighting), this.#memory.trustedUntil);
    }
    for await (const read of paced(reads)) {
      const sighting = present.get(read.probe.key);
      if (sighting instanceof QueryFailure) this.#gaps.set(read, sighting);
      else if (sighting) this.#gaps.set(read, gapIn(read, sighting) ?? 'fine');
    }
  }

  async probePast(reads: readonly Read[]): Promise<void> {
    const gaps = await this.#gapsOf(reads);
    const probes = await merged(gaps.map(({ probe }) => probe));
    const past = await this.#prober.past(probes, this.#lookbackMs);
    for await (const { key, probe } of paced(gaps)) {
      const sighting = past.get(probe.key);
      if (sighting instanceof QueryFailure) this.#failures.set(key, sighting);
      else if (isEmpty(sighting)) this.#unseen.add(key);
      else this.#memory.diagnoses.set(key, {}, this.#memory.trustedUntil);
    }
  }

  async diagnose(reads: readonly Read[]): Promise<void> {
    const gaps = (await this.#gapsOf(reads)).filter(({ key }) => this.#unseen.has(key));
    // The oldest first. Otherwise the budget would go on the same few, and the rest get no turn.
    const lastTime = ({ key }: SeriesGap): number => this.#memory.diagnosedAt.get(key) ?? 0;
    for await (const { key, probe } of paced(gaps.sort((a, b) => lastTime(a) - lastTime(b)))) {
      const fault = await diagnose(probe, this.#asker, formatDuration(this.#lookbackMs));
      if (fault instanceof QueryFailure) this.#failures.set(key, fault);
      else {
        const { trustedUntil } = this.#memory;
        const until = fault
          ? Math.min(this.#now + LONGEST_DIAGNOSIS_MS, trustedUntil)
          : trustedUntil;
        this.#memory.diagnoses.set(key, { fault }, until);
        this.#memory.diagnosedAt.set(key, this.#now, this.#now + this.#lookbackMs);
      }
    }
  }

  async #gapsOf(reads: readonly Read[]): Promise<SeriesGap[]> {
    const gaps = new Map<string, SeriesGap>();
    for await (const read of paced(reads)) {
      const gap = this.#gaps.get(read);
      if (typeof gap === 'object' && gap.kind === 'series') gaps.set(gap.key, gap);
    }
    return [...gaps.values()];
  }
}

/** One probe for each selector, which collects the labels of all. */
async function merged(probes: readonly Probe[]): Promise<Probe[]> {
  const byKey = new Map<string, Probe>();
  for await (const probe of paced(probes)) {
    const earlier = byKey.get(probe.key)?.collected ?? [];
    byKey.set(probe.key, {
      ...probe,
      collected: [...new Set([...earlier, ...probe.collected])].sort(),
    });
  }
  return [...byKey.values()];
}
