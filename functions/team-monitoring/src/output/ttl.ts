import { z } from 'zod';
import type { Child } from './children.ts';
import type { XrCondition } from './status.ts';

/**
 * Crossplane does not watch required resources, so it sees a change only when the answer expires. It
 * may wait a tenth longer, which leaves the provider a quarter of the minute that we promise.
 */
const POLLING_SECONDS = 40;

/** While Crossplane's circuit breaker is open it drops events, and only expiry makes up for those. */
const UNSETTLED_SECONDS = 60;

/** Every change comes as an event, so this is only a safety net. Each expiry applies every child again. */
const SETTLED_SECONDS = 15 * 60;

const withConditions = z.object({
  status: z.object({ conditions: z.array(z.object({ type: z.string(), status: z.string() })) }),
});

interface Result {
  readonly children: readonly Child[];
  readonly conditions: readonly XrCondition[];
  readonly isPolling: boolean;
}

/** How long Crossplane may wait before it calls again, if nothing that it watches changes. */
export function ttlSeconds(xr: unknown, { children, conditions, isPolling }: Result): number {
  if (isPolling) return POLLING_SECONDS;
  // The event that opens the breaker still gets through, and its reconcile shows the XR as such.
  const isBreakerOpen = withConditions
    .safeParse(xr)
    .data?.status.conditions.some(({ type, status }) => type === 'Responsive' && status !== 'True');
  const isSettled =
    children.every(({ ready }) => ready) &&
    conditions.some(({ type, status }) => type === 'MonitoringHealthy' && status === 'True');
  return isSettled && !isBreakerOpen ? SETTLED_SECONDS : UNSETTLED_SECONDS;
}
