import { CortexError } from '@crossplane-cortex/cortex-client';
import { SetMap, type Subscriber } from '@crossplane-cortex/provider-runtime';
import { afterPoll, afterRound, type Fault, isDue } from './faults.ts';

/** An undefined value means that Cortex does not have the thing. */
export type Reading<Value> =
  | {
      readonly value: Value | undefined;
      readonly error?: undefined;
      readonly isUnconfirmed?: undefined;
    }
  | {
      readonly value?: undefined;
      readonly error: CortexError;
      /** The next poll may well work, so a status that says something else should stay. */
      readonly isUnconfirmed?: true;
    };

/** The result of one poll. Undefined for a key of which it says nothing. */
export type PollResult<Value> = (key: string) => Reading<Value> | undefined;

/** The key for the poll's answer as a whole. Its reading has an error if the request failed. */
export const WHOLE_ANSWER = '';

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

/** Makes one poll. `keys` are those that someone has subscribed to. Must not reject. */
export type Poll<Value> = (keys: readonly string[]) => Promise<PollResult<Value>>;

/** `update` is any news between two polls. */
type Listener = (cause: 'poll' | 'update') => void;

/**
 * The cache of something that one request reads for a whole tenant, such as its rule groups.
 *
 * A single key can also be read between polls. Of a poll and a single read, the one that started
 * later counts, so a slow poll never hides what a resource has just written and read back.
 *
 * Values show at once. A fault begins and ends only at `endRound`, which the session calls for all
 * its feeds together, so that a resource that reads several hears of an outage once.
 */
export class Feed<Value> {
  readonly #readAll: Poll<Value>;
  readonly #listeners = new SetMap<Listener>();
  readonly #overhearers: (() => void)[] = [];
  readonly #singleReads = new Map<string, { reading: Reading<Value>; sequence: number }>();
  #faults = new Map<string, Fault>();
  /** Numbers polls and single reads in the order in which they start. */
  #sequence = 0;
  #result: PollResult<Value> | undefined;
  #polling: Promise<void> | undefined;
  #polledAt: { previous?: number; latest?: number } = {};
  #isIdle = false;

  constructor(readAll: Poll<Value>) {
    this.#readAll = readAll;
  }

  /** When the poll before the latest ended. A difference that the latest found came after this. */
  get previousPollAt(): number | undefined {
    return this.#polledAt.previous;
  }

  /** Whether a fault has lasted long enough to be reported, and is not yet. */
  get hasDueFault(): boolean {
    return [...this.#faults.values()].some(isDue);
  }

  /** Whether the session's last round left this feed out, since nobody had subscribed. */
  get isIdle(): boolean {
    return this.#isIdle;
  }

  peek(key: string): Reading<Value> | undefined {
    const single = this.#singleReads.get(key);
    if (single) return single.reading;
    const fault = this.#faultAt(key);
    if (fault?.isReported) return { error: fault.error };
    const reading = this.#result?.(key);
    return reading?.error ? { error: fault?.error ?? reading.error, isUnconfirmed: true } : reading;
  }

  /** Calls the listener after each poll, and after any other news of this key. */
  subscribe(key: string, subscriber: Subscriber, listener: Listener): void {
    this.#listeners.add(key, listener);
    subscriber.retain(() => this.#listeners.delete(key, listener));
  }

  /** Calls the listener after each round, and after news of any key. It makes no poll happen. */
  overhear(listener: () => void): void {
    this.#overhearers.push(listener);
  }

  /** Polls if anyone has subscribed, and otherwise forgets what would only grow old. */
  async tick(): Promise<void> {
    this.#isIdle = this.#listeners.keys().length === 0;
    if (!this.#isIdle) return this.#joinPoll();
    this.#result = undefined;
    this.#singleReads.clear();
    this.#faults.clear();
    this.#notifyAll('update');
  }

  /** Ends the faults that are over. With `confirms`, it also reports those that go on. */
  endRound(confirms: boolean): void {
    let hasChanged = false;
    for (const [key, fault] of this.#faults) {
      const next = afterRound(fault, confirms);
      hasChanged ||= next !== fault;
      if (next) this.#faults.set(key, next);
      else this.#faults.delete(key);
    }
    if (hasChanged) this.#notifyAll('update');
  }

  /** Polls now, outside the session's rounds. Joins a poll that is under way. */
  async poll(): Promise<void> {
    await this.#joinPoll();
    this.endRound(false);
  }

  /** Makes the first poll, unless that is done or the key is known without it. */
  async load(key: string): Promise<void> {
    if (!this.#result && !this.peek(key)) await this.#joinPoll();
  }

  /** A failure is only the reader's own. Whether it concerns the others is for the polls to say. */
  async readOne(key: string, read: () => Promise<Value | undefined>): Promise<Reading<Value>> {
    const sequence = ++this.#sequence;
    const reading = await tryRead(read);
    if (!reading.error) this.#store(key, reading, sequence);
    return reading;
  }

  /** What is known of the key is out of date. It counts as absent until a poll that starts later. */
  invalidate(key: string): void {
    this.#store(key, { value: undefined }, ++this.#sequence);
  }

  /** A key that nobody had subscribed to at the last poll shares the fault of the whole answer. */
  #faultAt(key: string): Fault | undefined {
    if (this.#faults.size === 0 || this.#singleReads.has(key)) return undefined;
    const error = this.#result?.(key)?.error;
    const isShared = error !== undefined && error === this.#result?.(WHOLE_ANSWER)?.error;
    return this.#faults.get(key) ?? (isShared ? this.#faults.get(WHOLE_ANSWER) : undefined);
  }

  #store(key: string, reading: Reading<Value>, sequence: number): void {
    if (sequence < (this.#singleReads.get(key)?.sequence ?? 0)) return;
    const before = this.peek(key);
    this.#singleReads.set(key, { reading, sequence });
    // Many fragments share one key, and each of their reads mostly finds the same document.
    if (before && !before.error && before.value === reading.value) return;
    for (const listener of this.#listeners.get(key)) listener('update');
    for (const listener of this.#overhearers) listener();
  }

  #joinPoll(): Promise<void> {
    this.#polling ??= this.#poll().finally(() => {
      this.#polling = undefined;
    });
    return this.#polling;
  }

  async #poll(): Promise<void> {
    const sequence = ++this.#sequence;
    const result = await this.#readAll(this.#listeners.keys());
    const faults = new Map<string, Fault>();
    for (const key of [WHOLE_ANSWER, ...this.#listeners.keys()]) {
      const isFirst = !this.#result && !this.#singleReads.has(key);
      const fault = afterPoll(this.#faultAt(key), result(key)?.error, isFirst, Date.now());
      if (fault) faults.set(key, fault);
    }
    this.#faults = faults;
    this.#result = result;
    for (const [key, single] of this.#singleReads) {
      if (single.sequence < sequence) this.#singleReads.delete(key);
    }
    this.#polledAt = { previous: this.#polledAt.latest, latest: Date.now() };
    this.#notifyAll('poll');
  }

  #notifyAll(cause: Parameters<Listener>[0]): void {
    for (const key of this.#listeners.keys()) {
      for (const listener of this.#listeners.get(key)) listener(cause);
    }
    for (const listener of this.#overhearers) listener();
  }
}
