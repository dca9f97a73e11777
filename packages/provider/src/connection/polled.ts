import { CortexError } from '@crossplane-cortex/cortex-client';
import { type Subscriber, Topics } from '@crossplane-cortex/provider-runtime';
import { metrics } from '../metrics/metrics.ts';

/** An undefined value means that Cortex does not have the thing. */
export type Reading<Value> =
  | { readonly value: Value | undefined; readonly error?: undefined }
  | { readonly value?: undefined; readonly error: CortexError };

/** The result of one poll. Undefined for a key of which it says nothing. */
export type Lookup<Value> = (key: string) => Reading<Value> | undefined;

/** One resource's look at one key. It wakes the resource once a poll differs from what it saw. */
export interface View<Value> {
  /** What is known, after waiting for the first poll if need be. */
  polled(): Promise<Reading<Value> | undefined>;
  /** What is known now. If that is nothing, the first poll starts in the background. */
  peek(): Reading<Value> | undefined;
  /** Has each later poll that finds no difference counted as an update avoided. */
  markInSync(kind: string): void;
  /** When the poll before the latest one ended, which is when any new difference was not yet there. */
  previousPollAt(): number | undefined;
  /** Reads this key alone. The result stands until a poll that starts later. */
  readNow(read: () => Promise<Value | undefined>): Promise<Reading<Value>>;
}

export async function readingOf<Value>(
  read: () => Promise<Value | undefined>,
): Promise<Reading<Value>> {
  try {
    return { value: await read() };
  } catch (error) {
    if (error instanceof CortexError) return { error };
    throw error;
  }
}

/** Something of a tenant's that one request reads whole, however many resources care about it. */
export class Polled<Value> {
  readonly #readAll: (keys: string[]) => Promise<Lookup<Value>>;
  readonly #onCrash: (error: unknown) => CortexError;
  readonly #topics = new Topics();
  readonly #ownReadings = new Map<string, { reading: Reading<Value>; startedAt: number }>();
  #clock = 0;
  #polledAt: { previous?: number; latest?: number } = {};
  #isPublishingPoll = false;
  #lookup: Lookup<Value> | undefined;
  #polling: Promise<void> | undefined;

  constructor(
    readAll: (keys: string[]) => Promise<Lookup<Value>>,
    onCrash: (error: unknown) => CortexError,
  ) {
    this.#readAll = readAll;
    this.#onCrash = onCrash;
  }

  /** Polls if anyone is looking, and otherwise forgets what would only grow old. */
  async tick(): Promise<void> {
    if (this.#topics.subscribed().length > 0) return this.poll();
    this.#lookup = undefined;
    this.#ownReadings.clear();
  }

  /** Joins a poll that is under way. Never rejects. */
  poll(): Promise<void> {
    this.#polling ??= this.#poll().finally(() => {
      this.#polling = undefined;
    });
    return this.#polling;
  }

  /** `fingerprint` picks out what matters to the resource. Without it, only errors do. */
  view(key: string, subscriber: Subscriber, fingerprint?: (value: Value) => string): View<Value> {
    const describe = (reading: Reading<Value> | undefined): string => {
      if (!reading) return 'unknown';
      if (reading.error) return `error ${reading.error.message}`;
      if (!fingerprint) return 'readable';
      return reading.value === undefined ? 'absent' : `present ${fingerprint(reading.value)}`;
    };
    let seen: string | undefined;
    const see = (): Reading<Value> | undefined => {
      const reading = this.#known(key);
      seen = describe(reading);
      return reading;
    };
    let inSyncAs: string | undefined;
    this.#topics.subscribe(key, subscriber, () => {
      const differs = seen !== undefined && seen !== describe(this.#known(key));
      if (inSyncAs && !differs && this.#isPublishingPoll)
        metrics.updatesAvoided.inc({ kind: inSyncAs });
      return differs;
    });

    return {
      polled: async () => {
        if (!this.#known(key) && !this.#lookup) await this.poll();
        return see();
      },
      peek: () => {
        if (!this.#known(key) && !this.#lookup) void this.poll();
        return see();
      },
      markInSync: (kind) => {
        inSyncAs = kind;
      },
      previousPollAt: () => this.#polledAt.previous,
      readNow: async (read) => {
        seen = undefined;
        const startedAt = ++this.#clock;
        const reading = await readingOf(read);
        seen = describe(reading);
        if (startedAt > (this.#ownReadings.get(key)?.startedAt ?? 0)) {
          const before = this.#known(key);
          this.#ownReadings.set(key, { reading, startedAt });
          if (!before || before.value !== reading.value || before.error !== reading.error)
            this.#topics.publish(key);
        }
        return reading;
      },
    };
  }

  #known(key: string): Reading<Value> | undefined {
    return this.#ownReadings.get(key)?.reading ?? this.#lookup?.(key);
  }

  async #poll(): Promise<void> {
    const startedAt = ++this.#clock;
    this.#lookup = await this.#readAll(this.#topics.subscribed()).catch((cause) => {
      const error = this.#onCrash(cause);
      return () => ({ error });
    });
    for (const [key, own] of this.#ownReadings) {
      if (own.startedAt < startedAt) this.#ownReadings.delete(key);
    }
    this.#polledAt = { previous: this.#polledAt.latest, latest: Date.now() };
    this.#isPublishingPoll = true;
    for (const key of this.#topics.subscribed()) this.#topics.publish(key);
    this.#isPublishingPoll = false;
  }
}
