import { setTimeout as sleep } from 'node:timers/promises';

/** Retries `attempt` until it stops throwing and returns its result, or rethrows its last error. */
export async function eventually<T>(
  attempt: () => T | Promise<T>,
  { timeoutMs = 30_000 }: { timeoutMs?: number } = {},
): Promise<T> {
  const deadline = performance.now() + timeoutMs;
  for (let pauseMs = 10; ; pauseMs = Math.min(pauseMs * 2, 200)) {
    try {
      return await attempt();
    } catch (error) {
      const remainingMs = deadline - performance.now();
      if (remainingMs <= 0) throw error;
      await sleep(Math.min(pauseMs, remainingMs));
    }
  }
}
