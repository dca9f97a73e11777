import type { Subscriber } from '@crossplane-cortex/provider-runtime';
import type { Feed, Reading } from './feed.ts';

/**
 * One reconcile's look at one key of a feed. It remembers the last reading that it handed out, and
 * wakes the subscriber once the feed says something else. Before the first reading it wakes nobody,
 * and never for a failure that is still unconfirmed.
 */
export class FeedWatch<Value> {
  /** Called after each poll that agrees with the last reading. */
  onUnchangedPoll: (() => void) | undefined;
  readonly #feed: Feed<Value>;
  readonly #key: string;
  readonly #fingerprint: ((value: Value) => string) | undefined;
  #seen: string | undefined;

  /** `fingerprint` picks out what matters to the subscriber. Without it, only errors do. */
  constructor(
    feed: Feed<Value>,
    key: string,
    subscriber: Subscriber,
    fingerprint?: (value: Value) => string,
  ) {
    this.#feed = feed;
    this.#key = key;
    this.#fingerprint = fingerprint;
    feed.subscribe(key, subscriber, (cause) => {
      const reading = feed.peek(key);
      if (this.#seen === undefined || reading?.isUnconfirmed) return;
      if (this.#seen !== this.#describe(reading)) subscriber.wake();
      else if (cause === 'poll') this.onUnchangedPoll?.();
    });
  }

  get previousPollAt(): number | undefined {
    return this.#feed.previousPollAt;
  }

  /** What the feed knows, after waiting for its first poll if need be. */
  async polled(): Promise<Reading<Value> | undefined> {
    await this.#feed.load(this.#key);
    return this.#remember(this.#feed.peek(this.#key));
  }

  /** What the feed knows now. If that is nothing, its first poll starts in the background. */
  peek(): Reading<Value> | undefined {
    void this.#feed.load(this.#key);
    return this.#remember(this.#feed.peek(this.#key));
  }

  /** Asks Cortex now. */
  async read(read: () => Promise<Value | undefined>): Promise<Reading<Value>> {
    // The subscriber is about to get the news itself, and needs no second reconcile for it.
    this.#seen = undefined;
    const reading = await this.#feed.readOne(this.#key, read);
    // Backoff paces the retry of a failed read. Only news from the polls cuts that short.
    this.#remember(reading.error ? this.#feed.peek(this.#key) : reading);
    return reading;
  }

  /** See `Feed.invalidate`. It wakes other subscribers, but not this one. */
  invalidate(): void {
    this.#remember({ value: undefined });
    this.#feed.invalidate(this.#key);
  }

  #remember<Seen extends Reading<Value> | undefined>(reading: Seen): Seen {
    this.#seen = this.#describe(reading);
    return reading;
  }

  #describe(reading: Reading<Value> | undefined): string {
    if (!reading || reading.isUnconfirmed) return 'unknown';
    if (reading.error) return `error ${reading.error.message}`;
    if (!this.#fingerprint) return 'readable';
    return reading.value === undefined ? 'absent' : `present ${this.#fingerprint(reading.value)}`;
  }
}
