import type { Fault } from './fault.ts';
import { slipOf } from './nearest.ts';
import { type Need, readsIn } from './needs.ts';
import type { Read } from './read.ts';
import { metricOf } from './selection.ts';
import { QueryFailure } from './source.ts';
import { countsFailures } from './vocabulary.ts';

/** What is known of a read so far. `open` is still to be asked. */
export type ReadState = 'fine' | 'open' | Fault | QueryFailure;

/** A read that keeps a need from being met. */
export interface Shortfall {
  readonly read: Read;
  readonly state: Exclude<ReadState, 'fine'>;
}

/** How near to working a selector with this fault is. */
const NEARNESS = ['missing-metric', 'missing-series', 'missing-label', 'missing-bucket'];

/** Empty where the need is met. */
export function shortfallsOf(need: Need, stateOf: (read: Read) => ReadState): Shortfall[] {
  switch (need.kind) {
    case 'read': {
      const state = stateOf(need.read);
      return state === 'fine' ? [] : [{ read: need.read, state }];
    }
    case 'all':
      return need.parts.flatMap((part) => shortfallsOf(part, stateOf));
    case 'any':
      return ofAlternatives(need.parts.map((part) => shortfallsOf(part, stateOf)));
    case 'each': {
      const alternatives = need.parts.map((part) => shortfallsOf(part, stateOf));
      const working = need.parts.filter((_, index) => alternatives[index]?.length === 0);
      if (working.length === 0) return ofAlternatives(alternatives);
      return slipsBeside(working.map(readsIn), alternatives.flat());
    }
    case 'filled': {
      const main = shortfallsOf(need.main, stateOf);
      if (main.length === 0) return [];
      return [...main.filter(mattersWhenFilled), ...shortfallsOf(need.filler, stateOf)];
    }
    case 'absent':
    case 'seldom':
      return shortfallsOf(need.inner, stateOf).filter(
        ({ state }) => !isFault(state) || state.evidence === 'slip',
      );
  }
}

export function isFault(state: ReadState): state is Fault {
  return typeof state === 'object' && !(state instanceof QueryFailure);
}

/** One alternative that works is enough. If none does, the one nearest to it is the one that was meant. */
function ofAlternatives(alternatives: readonly Shortfall[][]): Shortfall[] {
  if (alternatives.some((shortfalls) => shortfalls.length === 0)) return [];
  const undecided = alternatives.filter((each) => !each.some(({ state }) => isFault(state)));
  if (undecided.length > 0) return undecided.flat();
  return alternatives.reduce((best, next) => (nearness(next) > nearness(best) ? next : best));
}

/** `working` has the reads of each alternative that works. One without any is a default, as `vector(0)` is. */
function slipsBeside(working: readonly Read[][], shortfalls: readonly Shortfall[]): Shortfall[] {
  if (shortfalls.length === 0 || working.some((reads) => reads.length === 0)) return [];
  const matchers = working
    .flat()
    .flatMap(({ probe, outcomes }) => [...probe.matchers, ...outcomes]);
  const words = [...new Set(matchers.flatMap(({ label, value }) => [label, value]))];
  return shortfalls.filter(({ state }) => {
    if (!isFault(state)) return true;
    // A rule that has both spellings means to, as it does for a metric that was renamed.
    const { written = '' } = state;
    return state.evidence === 'slip' && !words.includes(written) && !slipOf(written, words);
  });
}

function nearness(shortfalls: readonly Shortfall[]): number {
  const ranks = shortfalls.flatMap(({ state }) =>
    isFault(state) ? [2 * NEARNESS.indexOf(state.code) + Number(state.evidence === 'slip')] : [],
  );
  return Math.min(...ranks);
}

/**
 * An SLO's errors are filled with zero, since their counter may start with the first error. A
 * metric from which errors are picked by a label counts the good events too, and has no such excuse.
 */
function mattersWhenFilled({ read, state }: Shortfall): boolean {
  if (!isFault(state) || state.evidence !== 'unseen') return true;
  const picksErrors = read.outcomes.length + read.bounds.length > 0;
  return picksErrors && !countsFailures(metricOf(read.probe.matchers) ?? '');
}
