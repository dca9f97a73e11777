import type { CallOptions, CortexClient, QueryAnswer } from '@crossplane-cortex/cortex-client';
// Not from the package's index, which would have `validate` load the HTTP client.
import { CortexError } from '@crossplane-cortex/cortex-client/errors';
import { QueryFailure, type SeriesSource } from '@crossplane-cortex/formats';

export type QueryClient = Pick<
  CortexClient,
  'query' | 'getLabelNames' | 'getLabelValues' | 'getMetricTypes'
>;

/** Lets `checkSeries` ask a client. Aborting the signal ends the check with its reason. */
export function seriesSourceOf(client: QueryClient, options: CallOptions = {}): SeriesSource {
  return {
    query: (promql, time) => whole(client.query(promql, { ...options, time })),
    labelNames: (filter) => whole(client.getLabelNames(filter, options)),
    labelValues: (label, filter) => whole(client.getLabelValues(label, filter, options)),
    metricTypes: () => whole(client.getMetricTypes(options)),
  };
}

async function whole<Data>(call: Promise<QueryAnswer<Data>>): Promise<Data> {
  const { data, warnings } = await call.catch((error: unknown) => {
    throw error instanceof CortexError ? new QueryFailure(kindOf(error), error.message) : error;
  });
  if (warnings.length === 0) return data;
  // Cortex warns when it answers without some of its ingesters, and their series would look missing.
  throw new QueryFailure('failed', 'Cortex answered with a warning, so series may be left out');
}

function kindOf({ kind, limit, failure, status }: CortexError): QueryFailure['kind'] {
  if (kind === 'Refused') return limit === 'QueryLength' ? 'too-long' : 'refused';
  const isOversized = kind === 'InvalidResponse' && status === 200;
  return kind === 'ServerError' || failure === 'Timeout' || isOversized ? 'failed' : 'unavailable';
}
