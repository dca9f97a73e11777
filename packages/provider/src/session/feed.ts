import { CortexError } from '@crossplane-cortex/cortex-client';
import { SetMap, type Subscriber } from '@crossplane-cortex/provider-runtime';

/** An undefined value means that Cortex does not have the thing. */
export type Reading<Value> =
  | { readonly value: Value | undefined; readonly error?: undefined }
  | { readonly value?: undefined; readonly error: CortexError };

/** The result of one poll. Undefined for a key of which it says nothing. */
export type PollResult<Value> = (key: string) => Reading<Value> | undefined;

/** Makes one poll. `keys` are those that someone has subscribed to. Must not reject. */
export type Poll<Value> = (keys: readonly string[]) => Promise<PollResult<Value>>;

/** The key for the poll's answer as a whole. Its reading has an error if the request failed. */
export const WHOLE_ANSWER = '';

type Listener = (cause: 'poll' | 'read') => void;

export async function tryRead<Value>(
  read: () => Promise<Value | undefined>,
): Promise<Reading<Value>> {
  try {
    return { value: await read() };
  } catch (error) {
    if (error instanceof CortexError) return { error };
    throw error;
  }
}

/**
 * The cache of something that one request reads for a whole tenant, such as its rule groups.
 *
 * A single key can also be read between polls. Of a poll and a single read, the one that started
 * later counts, so a slow poll never hides what a resource has just written and read back.
 */
export class Feed<Value> {
  readonly #readAll: Poll<Value>;
  readonly #listeners = new SetMap<Listener>();
  readonly #singleReads = new Map<string, { reading: Reading<Value>; sequence: number }>();
  /** Numbers polls and single reads in the order in which they start. */
  #sequence = 0;
  #result: PollResult<Value> | undefined;
  #polling: Promise<void> | undefined;
  #polledAt: { previous?: number; latest?: number } = {};

  constructor(readAll: Poll<Value>) {
    this.#readAll = readAll;
  }

  /** When the poll before the latest ended. A difference that the latest found came after this. */
  get previousPollAt(): number | undefined {
    return this.#polledAt.previous;
  }

  peek(key: string): Reading<Value> | undefined {
    return this.#singleReads.get(key)?.reading ?? this.#result?.(key);
  }

  /** Calls the listener after each poll, and after each single read of this key. */
  subscribe(key: string, subscriber: Subscriber, listener: Listener): void {
    this.#listeners.add(key, listener);
    subscriber.retain(() => this.#listeners.delete(key, listener));
  }

  /** Polls if anyone has subscribed, and otherwise forgets what would only grow old. */
  async tick(): Promise<void> {
    if (this.#listeners.keys().length > 0) return this.poll();
    this.#result = undefined;
    this.#singleReads.clear();
  }

  /** Joins a poll that is under way. */
  poll(): Promise<void> {
    this.#polling ??= this.#poll().finally(() => {
      this.#polling = undefined;
    });
    return this.#polling;
  }

  /** Makes the first poll, unless that is done or the key is known without it. */
  async load(key: string): Promise<void> {
    if (!this.#result && !this.peek(key)) await this.poll();
  }

  async readOne(key: string, read: () => Promise<Value | undefined>): Promise<Reading<Value>> {
    const sequence = ++this.#sequence;
    const reading = await tryRead(read);
    this.#store(key, reading, sequence);
    return reading;
  }

  /** What is known of the key is out of date. It counts as absent until a poll that starts later. */
  invalidate(key: string): void {
    this.#store(key, { value: undefined }, ++this.#sequence);
  }

  #store(key: string, reading: Reading<Value>, sequence: number): void {
    if (sequence < (this.#singleReads.get(key)?.sequence ?? 0)) return;
    const before = this.peek(key);
    this.#singleReads.set(key, { reading, sequence });
    // Many fragments share one key, and each of their reads mostly finds the same document.
    if (before && before.value === reading.value && before.error === reading.error) return;
    for (const listener of this.#listeners.get(key)) listener('read');
  }

  async #poll(): Promise<void> {
    const sequence = ++this.#sequence;
    this.#result = await this.#readAll(this.#listeners.keys());
    for (const [key, single] of this.#singleReads) {
      if (single.sequence < sequence) this.#singleReads.delete(key);
    }
    this.#polledAt = { previous: this.#polledAt.latest, latest: Date.now() };
    for (const key of this.#listeners.keys()) {
      for (const listener of this.#listeners.get(key)) listener('poll');
    }
  }
}
