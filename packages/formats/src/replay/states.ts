import { Spans } from '../alertmanager/dispatch/spans.ts';
import { groupBy } from '../group-by.ts';
import type { Labels } from '../rules/group.ts';
import { type Gap, joinStretches, type Stretch } from './source.ts';

/** Steps in a row at which one result of the query gave this alert. */
export interface Run extends Stretch {
  /** Equal labels are the same object. */
  readonly labels: Labels;
}

export interface Schedule extends Stretch {
  readonly stepMs: number;
  readonly forMs: number;
  readonly keepFiringForMs: number;
  /** The group's limit on alerts. Zero is none. */
  readonly limit: number;
}

export interface RuleFiring {
  readonly labels: Labels;
  readonly startMs: number;
  /** The evaluation that resolved it. Absent while it fires. */
  readonly endMs?: number;
}

interface Active {
  readonly pendingSinceMs: number;
  firingSinceMs?: number;
  missingSinceMs?: number;
}

const SAME_LABELS = "two of its query's results have the same labels once the rule's are added";

/**
 * Takes alerts through their states as the ruler does. At a step in `gaps` nothing changes, as after
 * a failed query. `failures` are the steps at which the ruler would have refused the query's result.
 */
export function firingsOf(
  runs: readonly Run[],
  gaps: readonly Stretch[],
  schedule: Schedule,
  firingBefore: Iterable<Labels> = [],
): { firings: RuleFiring[]; failures: Gap[] } {
  const { startMs, endMs, stepMs, limit } = schedule;
  const starting = groupBy(runs, (run) => run.startMs);
  const ending = groupBy(runs, (run) => run.endMs);
  const skipped = new Spans(gaps);
  const states = new States(schedule, firingBefore);
  const failures: Gap[] = [];
  for (let timeMs = startMs; timeMs < endMs; timeMs += stepMs) {
    for (const { labels } of ending.get(timeMs) ?? []) states.count(labels, -1);
    for (const { labels } of starting.get(timeMs) ?? []) states.count(labels, 1);
    if (skipped.has(timeMs)) continue;
    const fail = (reason: string): void => {
      failures.push({ startMs: timeMs, endMs: timeMs + stepMs, kind: 'failed', reason });
    };
    if (states.hasDuplicates) {
      fail(SAME_LABELS);
      continue;
    }
    states.evaluate(timeMs);
    if (limit > 0 && states.active > limit) {
      fail(`it has more alerts than the group's limit of ${limit}, so the ruler drops them all`);
      states.dropAll(timeMs);
    }
  }
  const byReason = [...groupBy(failures, ({ reason }) => reason).values()];
  return { firings: states.firings(), failures: byReason.flatMap((each) => joinStretches(each)) };
}

class States {
  readonly #schedule: Schedule;
  /** How many results of the query give each alert. */
  readonly #results = new Map<Labels, number>();
  #duplicates = 0;
  readonly #active = new Map<Labels, Active>();
  /** Those whose state may change at the next evaluation. Most alerts rest for most of the time. */
  readonly #unsettled = new Set<Labels>();
  readonly #ended: RuleFiring[] = [];

  constructor(schedule: Schedule, firingBefore: Iterable<Labels>) {
    this.#schedule = schedule;
    const { startMs } = schedule;
    for (const labels of firingBefore) {
      this.#active.set(labels, { pendingSinceMs: startMs, firingSinceMs: startMs });
      this.#unsettled.add(labels);
    }
  }

  get hasDuplicates(): boolean {
    return this.#duplicates > 0;
  }

  /** How many are pending or firing. */
  get active(): number {
    return this.#active.size;
  }

  count(labels: Labels, change: 1 | -1): void {
    const before = this.#results.get(labels) ?? 0;
    const after = before + change;
    if (Math.max(before, after) > 1) this.#duplicates += change;
    if (after > 0) this.#results.set(labels, after);
    else this.#results.delete(labels);
    this.#unsettled.add(labels);
  }

  evaluate(timeMs: number): void {
    for (const labels of this.#unsettled) {
      const isSettled = this.#results.has(labels)
        ? this.#whilePresent(labels, timeMs)
        : this.#whileMissing(labels, timeMs);
      if (isSettled) this.#unsettled.delete(labels);
    }
  }

  dropAll(timeMs: number): void {
    for (const labels of this.#active.keys()) {
      this.#end(labels, timeMs);
      this.#unsettled.add(labels);
    }
  }

  firings(): RuleFiring[] {
    const open = [...this.#active].flatMap(([labels, { firingSinceMs }]) =>
      firingSinceMs === undefined ? [] : { labels, startMs: firingSinceMs },
    );
    return [...this.#ended, ...open];
  }

  #whilePresent(labels: Labels, timeMs: number): boolean {
    const alert = this.#active.get(labels) ?? { pendingSinceMs: timeMs };
    this.#active.set(labels, alert);
    alert.missingSinceMs = undefined;
    if (timeMs - alert.pendingSinceMs >= this.#schedule.forMs) alert.firingSinceMs ??= timeMs;
    return alert.firingSinceMs !== undefined;
  }

  #whileMissing(labels: Labels, timeMs: number): boolean {
    const alert = this.#active.get(labels);
    if (alert?.firingSinceMs !== undefined) {
      alert.missingSinceMs ??= timeMs;
      if (timeMs - alert.missingSinceMs < this.#schedule.keepFiringForMs) return false;
    }
    this.#end(labels, timeMs);
    return true;
  }

  #end(labels: Labels, endMs: number): void {
    const startMs = this.#active.get(labels)?.firingSinceMs;
    if (startMs !== undefined && startMs < endMs) this.#ended.push({ labels, startMs, endMs });
    this.#active.delete(labels);
  }
}
