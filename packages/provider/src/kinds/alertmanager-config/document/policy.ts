import type { CortexClientOptions } from '@crossplane-cortex/cortex-client';

type RequestPolicy = Pick<CortexClientOptions, 'timeoutMs' | 'retry' | 'rateLimit'>;

/** The client's defaults, and the most that a shared write takes even where all ask for more. */
const SETTINGS = {
  timeoutMs: { usual: 30_000, most: 120_000 },
  maxAttempts: { usual: 3, most: 5 },
  initialBackoffMs: { usual: 250, most: 1000 },
  maxBackoffMs: { usual: 10_000, most: 30_000 },
};
const LEAST_REQUESTS_PER_SECOND = 5;

/**
 * How a document that all of these connections share is read and written. A setting departs from its
 * default only as far as all of them do, so no one team can make the write slower or more fragile.
 * The bounds are for a team that is alone in the tenant, since another may join at any time.
 */
export function sharedPolicy(
  policies: readonly RequestPolicy[],
): RequestPolicy & { readonly timeoutMs: number } {
  const agreed = (
    name: keyof typeof SETTINGS,
    pick: (policy: RequestPolicy) => number | undefined,
  ): number => {
    const { usual, most } = SETTINGS[name];
    const values = policies.map((policy) => pick(policy) ?? usual);
    return Math.min(Math.max(usual, Math.min(...values)), Math.max(...values), most);
  };
  const requestsPerSecond = Math.max(
    LEAST_REQUESTS_PER_SECOND,
    ...policies.map(({ rateLimit }) => rateLimit?.requestsPerSecond ?? Number.POSITIVE_INFINITY),
  );
  return {
    timeoutMs: agreed('timeoutMs', ({ timeoutMs }) => timeoutMs),
    retry: {
      maxAttempts: agreed('maxAttempts', ({ retry }) => retry?.maxAttempts),
      initialBackoffMs: agreed('initialBackoffMs', ({ retry }) => retry?.initialBackoffMs),
      maxBackoffMs: agreed('maxBackoffMs', ({ retry }) => retry?.maxBackoffMs),
    },
    rateLimit: Number.isFinite(requestsPerSecond) ? { requestsPerSecond } : undefined,
  };
}
