/** Allows a burst at once, and after that one for each interval. */
export class TokenBucket {
  readonly #burst: number;
  readonly #intervalMs: number;
  /** When the bucket is full again, if nothing more is taken. */
  #fullAt = 0;

  constructor({ burst, intervalMs }: { burst: number; intervalMs: number }) {
    this.#burst = burst;
    this.#intervalMs = intervalMs;
  }

  /** Takes a token and returns 0, or takes none and returns the milliseconds until there is one. */
  take(now: number): number {
    const fullAt = Math.max(this.#fullAt, now) + this.#intervalMs;
    const waitMs = fullAt - now - this.#burst * this.#intervalMs;
    if (waitMs > 0) return waitMs;
    this.#fullAt = fullAt;
    return 0;
  }
}
