import { setTimeout as delay } from 'node:timers/promises';
import { CortexError } from '../contract/errors.ts';
import type { Operation } from '../contract/operation.ts';
import type { ParsedOptions } from '../options/schema.ts';

export const RATE_LIMITED =
  'Cortex or its gateway asked for fewer requests; wait, or raise its limit';

/**
 * Decides when the next request may go, by our own rate limit and the server's `Retry-After`.
 *
 * - `admit` resolves once a token is free and no pause is in force. It has no deadline of its own;
 *   the signal ends the wait, and gives the token back.
 * - A pause is never cut short. If it is longer than `retry.maxBackoffMs`, `admit` does not wait it
 *   out, but throws `RateLimited` until it has passed.
 */
export class Throttle {
  readonly #maxWaitMs: number;
  readonly #intervalMs: number;
  readonly #burstMs: number;
  /** When the token bucket will be full again. */
  #refilledAt = 0;
  #waitUntil = 0;
  #failUntil = 0;
  #status: number | undefined;

  constructor({ rateLimit, retry }: ParsedOptions) {
    this.#maxWaitMs = retry.maxBackoffMs;
    this.#intervalMs = rateLimit ? 1000 / rateLimit.requestsPerSecond : 0;
    const burst = rateLimit?.burst ?? Math.ceil(rateLimit?.requestsPerSecond ?? 1);
    this.#burstMs = burst * this.#intervalMs;
  }

  /** Holds back all requests. `status` is that of the answer that asked for the pause. */
  pause(durationMs: number, status: number | undefined): void {
    const until = performance.now() + durationMs;
    this.#waitUntil = Math.max(this.#waitUntil, until);
    if (durationMs <= this.#maxWaitMs) return;
    this.#failUntil = this.#waitUntil;
    this.#status = status;
  }

  async admit(operation: Operation, signal: AbortSignal | undefined): Promise<void> {
    do {
      this.failIfPaused(operation);
      await sleep(this.#waitUntil - performance.now(), signal);
      if (!this.#paused) await this.#takeToken(signal);
    } while (this.#paused);
  }

  failIfPaused(operation: Operation, detail?: string): void {
    const retryAfterMs = Math.ceil(this.#failUntil - performance.now());
    if (retryAfterMs <= 0) return;
    const status = this.#status;
    const fields = { operation, status, retryAfterMs, detail };
    throw new CortexError(`${RATE_LIMITED} (HTTP ${status})`, { kind: 'RateLimited', ...fields });
  }

  get #paused(): boolean {
    return performance.now() < this.#waitUntil;
  }

  async #takeToken(signal: AbortSignal | undefined): Promise<void> {
    const now = performance.now();
    this.#refilledAt = Math.max(this.#refilledAt, now) + this.#intervalMs;
    try {
      await sleep(this.#refilledAt - this.#burstMs - now, signal);
    } catch (error) {
      this.#refilledAt -= this.#intervalMs;
      throw error;
    }
  }
}

/** Rejects with the signal's own reason. */
export async function sleep(durationMs: number, signal: AbortSignal | undefined): Promise<void> {
  if (durationMs > 0) await delay(Math.ceil(durationMs), undefined, { signal }).catch(() => {});
  signal?.throwIfAborted();
}
