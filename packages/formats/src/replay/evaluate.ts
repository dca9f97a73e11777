import { formatDuration } from '../duration.ts';
import { formatCount } from '../limits.ts';
import { RunCollector } from './runs.ts';
import { durationMs, type ScheduledRule } from './scheduled.ts';
import { screenOf } from './screen.ts';
import { readInSlices } from './slices.ts';
import {
  type Gap,
  joinStretches,
  NotReplayable,
  type RangeSource,
  type Stretch,
  stepAtOrAfter,
} from './source.ts';
import { firingsOf, type RuleFiring, type Schedule } from './states.ts';
import type { Substituted } from './substitute.ts';

const MAX_EVALUATIONS = 3_000_000;
/** Each goes four times as far back as the one before. */
const MAX_WARM_UPS = 5;
/** Fewer steps than this are not worth a query of their own. */
const SHORTEST_PAUSE_STEPS = 60;

export interface Evaluated {
  readonly firings: readonly RuleFiring[];
  readonly gaps: readonly Gap[];
  readonly caveats: readonly string[];
}

export interface Period {
  readonly sinceMs: number;
  readonly untilMs: number;
  /** Nothing is evaluated before it. */
  readonly historySinceMs: number;
}

/** How long before a time the evaluations begin that decide an alert's state then, as a rule. */
export function warmUpMs({ rule, intervalMs }: ScheduledRule): number {
  return durationMs(rule.for) + durationMs(rule.keep_firing_for) + 3 * intervalMs;
}

/** Replays one alert. The times are those of its evaluations, and may be before the period. */
export async function evaluate(
  source: RangeSource,
  alert: ScheduledRule,
  query: Substituted,
  { sinceMs, untilMs, historySinceMs }: Period,
): Promise<Evaluated> {
  const { group, rule, intervalMs: stepMs, queryOffsetMs } = alert;
  // Up to the last lines, a time is that of the query, which the group's offset puts earlier.
  const firstMs = sinceMs - queryOffsetMs;
  const endMs = stepAtOrAfter(untilMs - queryOffsetMs + 1, stepMs);
  const earliestMs = stepAtOrAfter(Math.max(historySinceMs, 0), stepMs);
  const collector = new RunCollector(group, rule, stepMs);
  const caveats = [...query.caveats];
  const gaps: Gap[] = [];
  let schedule: Schedule = {
    startMs: endMs,
    endMs,
    stepMs,
    forMs: durationMs(rule.for),
    keepFiringForMs: durationMs(rule.keep_firing_for),
    limit: group.limit ?? 0,
  };

  for (let round = 0; ; round++) {
    const backMs = warmUpMs(alert) * 4 ** round;
    const startMs = Math.max(stepAtOrAfter(firstMs - backMs, stepMs), earliestMs);
    if ((endMs - startMs) / stepMs > MAX_EVALUATIONS) {
      throw new NotReplayable(
        `every ${formatDuration(stepMs)} makes more than ${formatCount(MAX_EVALUATIONS)} evaluations; replay a shorter time`,
      );
    }
    const stretch = { startMs, endMs: schedule.startMs };
    gaps.push(...(await collect(source, query, stretch, stepMs, collector)));
    schedule = { ...schedule, startMs };
    if (startMs === earliestMs || !dependsOnEarlier(collector, gaps, schedule, firstMs)) break;
    if (round + 1 === MAX_WARM_UPS) {
      caveats.push(
        'it flapped for long before the start, and may have been kept firing since then',
      );
      break;
    }
  }

  for (const name of collector.unexpanded) {
    caveats.push(
      `the template of its label ${name} is left as it is written, so its alerts and their routes may differ`,
    );
  }
  const { firings, failures } = firingsOf(collector.runs, gaps, schedule);
  const ofKind = (wanted: Gap['kind']): Gap[] =>
    joinStretches(gaps.filter(({ kind }) => kind === wanted));
  return {
    firings: firings.map(({ labels, startMs, endMs }) => ({
      labels,
      startMs: startMs + queryOffsetMs,
      endMs: endMs === undefined ? undefined : endMs + queryOffsetMs,
    })),
    gaps: [...ofKind('unknown'), ...ofKind('failed'), ...failures].map((gap) => ({
      ...gap,
      startMs: gap.startMs + queryOffsetMs,
      endMs: gap.endMs + queryOffsetMs,
    })),
    caveats,
  };
}

async function collect(
  source: RangeSource,
  query: Substituted,
  whole: Stretch,
  stepMs: number,
  collector: RunCollector,
): Promise<Gap[]> {
  const read = (stretches: readonly Stretch[]): Promise<Gap[]> =>
    readInSlices(source, { promql: query.textOf(query.root), stepMs, stretches }, (series) =>
      collector.add(series),
    );
  const promql = screenOf(query);
  if (promql === undefined) return read([whole]);

  const likely: Stretch[] = [];
  const gaps = await readInSlices(source, { promql, stepMs, stretches: [whole] }, ({ points }) => {
    for (const { timeMs } of points) likely.push({ startMs: timeMs, endMs: timeMs + stepMs });
  });
  // Each query reads the longest window anew, so a shorter pause is cheaper to evaluate than to skip.
  const pauseMs = query.stored.reduce(
    (longest, { reachMs }) => Math.max(longest, reachMs),
    SHORTEST_PAUSE_STEPS * stepMs,
  );
  return read(joinStretches([...likely, ...gaps], pauseMs));
}

/**
 * An alert that flaps too fast for `for` to begin it, and for `keep_firing_for` to end it, stays in
 * whichever state it was in. So it matters how it started, however long ago that was.
 */
function dependsOnEarlier(
  { runs }: RunCollector,
  gaps: readonly Gap[],
  schedule: Schedule,
  timeMs: number,
): boolean {
  if (schedule.forMs === 0 || schedule.keepFiringForMs === 0) return false;
  const before = { ...schedule, endMs: Math.min(timeMs, schedule.endMs) };
  const seen = runs.filter(({ startMs }) => startMs < timeMs).map(({ labels }) => labels);
  const stillFiring = (firingBefore: typeof seen): number =>
    firingsOf(runs, gaps, before, firingBefore).firings.filter(({ endMs }) => endMs === undefined)
      .length;
  return stillFiring([]) !== stillFiring(seen);
}
