import type { Labels } from '../rules/group.ts';

/** From `startMs` until just before `endMs`. */
export interface Stretch {
  readonly startMs: number;
  readonly endMs: number;
}

export interface StepSeries {
  readonly labels: Labels;
  /** Oldest first. A native histogram has no `value`. */
  readonly points: readonly { readonly timeMs: number; readonly value?: number }[];
}

/**
 * One range query, whose last step is `lastMs`. It throws a `RangeFailure` where other queries may
 * still work. Any other error ends the replay.
 */
export type RangeSource = (
  promql: string,
  range: { readonly firstMs: number; readonly lastMs: number; readonly stepMs: number },
) => Promise<readonly StepSeries[]>;

export class RangeFailure extends Error {
  override readonly name = 'RangeFailure';
  /**
   * - `evaluation`: the series make it fail at some step, as they would in the ruler.
   * - `too-large`: it is past a limit that fewer steps may be within.
   * - `overload`: it ran out of time, or the server failed.
   * - `refused`: fewer steps would not help.
   */
  readonly kind: 'evaluation' | 'too-large' | 'overload' | 'refused';

  constructor(kind: RangeFailure['kind'], message: string) {
    super(message);
    this.kind = kind;
  }
}

/** The rule cannot be replayed at all. The message is a clause that says why. */
export class NotReplayable extends Error {
  override readonly name = 'NotReplayable';
}

/** Evaluations that gave no result. */
export interface Gap extends Stretch {
  /** `failed` would have failed in the ruler too. Of `unknown` nothing can be said. */
  readonly kind: 'failed' | 'unknown';
  readonly reason: string;
}

export function stepAtOrAfter(timeMs: number, stepMs: number): number {
  return Math.ceil(timeMs / stepMs) * stepMs;
}

/** Sorts them, and joins those that are at most `withinMs` apart. A joined one is like its first. */
export function joinStretches<Each extends Stretch>(
  stretches: readonly Each[],
  withinMs = 0,
): Each[] {
  const joined: Each[] = [];
  for (const next of stretches.toSorted((a, b) => a.startMs - b.startMs)) {
    const last = joined.at(-1);
    if (!last || next.startMs - last.endMs > withinMs) joined.push(next);
    else joined[joined.length - 1] = { ...last, endMs: Math.max(last.endMs, next.endMs) };
  }
  return joined;
}
