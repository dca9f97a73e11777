import { CortexError } from '@crossplane-cortex/cortex-client';
import type { RangeSource } from '@crossplane-cortex/formats';

/**
 * To a range query that ends before `max_query_lookback`, Cortex 1.21's query-frontend means to answer
 * with no series, but it panics and hangs up. This gives that answer, once it has ruled out an outage.
 */
export function withinLookback(source: RangeSource): RangeSource {
  const startedMs = Date.now();
  let oldestAnsweredMs = Infinity;
  let newestHiddenMs = -Infinity;

  const answersAt = async (timeMs: number): Promise<boolean> => {
    try {
      await source('vector(1)', { firstMs: timeMs, lastMs: timeMs, stepMs: 1000 });
      return true;
    } catch (error) {
      if (isHangUp(error)) return false;
      throw error;
    }
  };
  const isHidden = async (timeMs: number): Promise<boolean> => {
    // The limit moves on with the clock, and no faster.
    if (timeMs > oldestAnsweredMs + (Date.now() - startedMs)) return false;
    return (await answersAt(Date.now())) && !(await answersAt(timeMs));
  };

  return async (promql, range) => {
    if (range.lastMs <= newestHiddenMs) return [];
    try {
      const series = await source(promql, range);
      oldestAnsweredMs = Math.min(oldestAnsweredMs, range.lastMs);
      return series;
    } catch (error) {
      if (!isHangUp(error) || !(await isHidden(range.lastMs))) throw error;
      newestHiddenMs = Math.max(newestHiddenMs, range.lastMs);
      return [];
    }
  };
}

/** A gateway turns it into 502 or 503. */
function isHangUp(error: unknown): boolean {
  if (!(error instanceof CortexError)) return false;
  return error.failure === 'Network' || error.status === 502 || error.status === 503;
}
