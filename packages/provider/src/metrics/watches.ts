import { hostname } from 'node:os';
import type { EventRecorder, Logger, WatchObserver } from '@crossplane-cortex/provider-runtime';
import { metrics } from './metrics.ts';

const PODS = { group: '', version: 'v1', kind: 'Pod', plural: 'pods' };
const WARN_AT = 0.8;

interface WatchBudget {
  readonly limit: number;
  /** The provider's own, where the Event goes. */
  readonly namespace: string;
  readonly events: EventRecorder;
  readonly logger: Logger;
}

/** Counts watches, and warns each time that their number comes near the limit. It refuses none. */
export function observeWatches({ limit, namespace, events, logger }: WatchBudget): WatchObserver {
  let count = 0;
  return {
    started: ({ kind }) => {
      metrics.watches.set(++count);
      metrics.watchRestarts.inc({ kind }, 0);
      if (count !== Math.ceil(limit * WARN_AT)) return;
      const message = `Has ${count} watches of the ${limit} that --max-concurrent-watches allows; list fewer --namespaces, or raise it`;
      logger.info({ watches: count, limit }, 'Watches are near their limit');
      events.record(
        PODS,
        { metadata: { namespace, name: hostname() } },
        'Warning',
        'WatchLimitApproached',
        message,
      );
    },
    failed: ({ kind }) => metrics.watchRestarts.inc({ kind }),
    stopped: () => metrics.watches.set(--count),
  };
}
