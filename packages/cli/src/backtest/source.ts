import { setTimeout as sleep } from 'node:timers/promises';
import { type CortexClient, CortexError } from '@crossplane-cortex/cortex-client';
import { RangeFailure, type RangeSource } from '@crossplane-cortex/formats';
import { withinLookback } from './lookback.ts';

const RATE_LIMIT_RETRIES = 6;
const WAIT_MS = { first: 500, longest: 60_000 };

/** The engine's errors that come from the series at one step. They carry no code. */
const EVALUATION_ERROR =
  /same labelset|found duplicate series|multiple matches for labels|many-to-many matching/;

/** The tenant's history. `onQuery` is called for each query that is sent. */
export function rangeSourceOf(
  client: Pick<CortexClient, 'queryRange'>,
  onQuery: () => void,
): RangeSource {
  const source = withinLookback(patientSourceOf(client, onQuery));
  return (promql, range) =>
    source(promql, range).catch((error: unknown) => {
      throw error instanceof CortexError ? asRangeFailure(error) : error;
    });
}

/** It waits out a rate limit. */
function patientSourceOf(
  client: Pick<CortexClient, 'queryRange'>,
  onQuery: () => void,
): RangeSource {
  return async (promql, { firstMs, lastMs, stepMs }) => {
    const range = { start: new Date(firstMs), end: new Date(lastMs), stepSeconds: stepMs / 1000 };
    for (let retries = 0; ; retries++) {
      onQuery();
      try {
        const { data, warnings } = await client.queryRange(promql, range);
        // The engine's own warnings are about the query, and the ruler goes on despite them.
        if (warnings.every((warning) => warning.startsWith('PromQL '))) return data;
        throw new RangeFailure(
          'refused',
          'Cortex answered with a warning, so series may be left out',
        );
      } catch (error) {
        if (!(error instanceof CortexError) || error.kind !== 'RateLimited') throw error;
        const waitMs = error.retryAfterMs ?? WAIT_MS.first * 2 ** retries;
        if (retries === RATE_LIMIT_RETRIES || waitMs > WAIT_MS.longest) throw error;
        await sleep(waitMs);
      }
    }
  };
}

/** An error that every other query would meet too stays as it is, and ends the tenant's replay. */
function asRangeFailure(error: CortexError): Error {
  const { kind, status, limit, failure, detail = '', message } = error;
  if (kind === 'Refused') {
    if (EVALUATION_ERROR.test(detail)) return new RangeFailure('evaluation', message);
    // Each limit on samples, series, chunks and bytes gives 422, and a query that is wrong gives 400.
    const isTooLarge = limit === 'QueryLength' || status === 413 || status === 422;
    return new RangeFailure(isTooLarge ? 'too-large' : 'refused', message);
  }
  const isOversized = kind === 'InvalidResponse' && status === 200;
  const isOverload = kind === 'ServerError' || failure === 'Timeout' || isOversized;
  return isOverload ? new RangeFailure('overload', message) : error;
}
