import { formatDuration } from '../duration.ts';
import { readInSlices } from './slices.ts';
import { type RangeSource, type Stretch, stepAtOrAfter } from './source.ts';

const SECOND_MS = 1000;
/** How far back a plain selector looks, unless Cortex is told otherwise. */
export const LOOKBACK_DELTA_MS = 300_000;
/** A shorter lack of samples is taken for an outage, and not for the start of history. */
const LONGEST_OUTAGE_MS = 86_400_000;
const COARSE_STEPS = 1000;
const MAX_SELECTORS = 20;

/**
 * The time of the selectors' first sample: -Infinity if it is before the stretch or Cortex does not
 * say, and Infinity if they have none. Neither retention nor `max_query_lookback` gives an error, so
 * asking is the only way to tell a quiet time from one without history. It usually takes one query.
 */
export async function firstSampleMs(
  source: RangeSource,
  selectors: readonly string[],
  { startMs, endMs }: Stretch,
): Promise<number> {
  const firstStep = async (
    [fromMs, toMs]: readonly [number, number],
    stepMs: number,
    windowMs = stepMs,
  ): Promise<number> => {
    const promql = selectors
      .slice(0, MAX_SELECTORS)
      .map((selector) => `group(last_over_time(${selector}[${formatDuration(windowMs)}]))`)
      .join(' or ');
    const stretch = {
      startMs: stepAtOrAfter(Math.max(fromMs, 0), stepMs),
      endMs: stepAtOrAfter(toMs, stepMs) + stepMs,
    };
    let first = Infinity;
    const gaps = await readInSlices(source, { promql, stepMs, stretches: [stretch] }, (series) => {
      first = Math.min(first, series.points[0]?.timeMs ?? Infinity);
    });
    return gaps.some((gap) => gap.startMs < first) ? -Infinity : first;
  };

  if ((await firstStep([startMs, startMs], SECOND_MS, LOOKBACK_DELTA_MS)) < Infinity) {
    return -Infinity;
  }
  const fromMs = startMs - LONGEST_OUTAGE_MS;
  const coarseMs = stepAtOrAfter((endMs - fromMs) / COARSE_STEPS, SECOND_MS);
  const roughly = await firstStep([fromMs, endMs], coarseMs);
  if (roughly <= startMs) return -Infinity;
  if (roughly === Infinity) return Infinity;
  const exactly = await firstStep([roughly - 2 * coarseMs, roughly], SECOND_MS);
  return Number.isFinite(exactly) ? exactly : roughly;
}
