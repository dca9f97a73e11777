/** Something that reads other things, and wants to run again when they change. */
export interface Subscriber {
  readonly wake: () => void;
  /** Takes charge of a subscription, and calls `release` once it is no longer wanted. */
  retain(release: () => void): void;
}

/** For a read whose result nobody keeps. */
export const NO_SUBSCRIBER: Subscriber = { wake: () => {}, retain: (release) => release() };

/** Wakes the subscriber after a delay, unless it has run again by then. */
export function wakeAfter(delayMs: number, subscriber: Subscriber): void {
  const timer = setTimeout(subscriber.wake, delayMs);
  subscriber.retain(() => clearTimeout(timer));
}

/** A subscriber that also tells whether what was read through it has changed since. */
export interface NoticingSubscriber extends Subscriber {
  readonly hasChanged: () => boolean;
  onChange?: (() => void) | undefined;
}

export function noticingChanges(subscriber: Subscriber): NoticingSubscriber {
  let hasChanged = false;
  const noticing: NoticingSubscriber = {
    hasChanged: () => hasChanged,
    retain: (release) => subscriber.retain(release),
    wake: () => {
      hasChanged = true;
      noticing.onChange?.();
      subscriber.wake();
    },
  };
  return noticing;
}

/**
 * All that one reconcile has read. After `mute` nothing wakes the reader any more, but what it
 * retains stays until `releaseAll`. Anything retained after that is released at once.
 */
export class Subscriptions implements Subscriber {
  readonly wake: () => void;
  #releases: (() => void)[] | undefined = [];
  #isMuted = false;

  constructor(wake: () => void) {
    this.wake = () => {
      if (!this.#isMuted) wake();
    };
  }

  retain(release: () => void): void {
    if (this.#releases) this.#releases.push(release);
    else release();
  }

  /** Takes charge of all that `earlier` retains. */
  inherit(earlier: Subscriptions): void {
    for (const release of earlier.#releases?.splice(0) ?? []) this.retain(release);
  }

  mute(): void {
    this.#isMuted = true;
  }

  releaseAll(): void {
    for (const release of this.#releases ?? []) release();
    this.#releases = undefined;
  }
}

/**
 * Sets of values by key, with no empty set left behind. Most keys have one value, which is kept
 * without a Set, since that takes 200 bytes. So a value must not be a Set itself.
 */
export class SetMap<Value extends object | string> {
  readonly #sets = new Map<string, Value | Set<Value>>();

  keys(): string[] {
    return [...this.#sets.keys()];
  }

  get(key: string): Value[] {
    const kept = this.#sets.get(key);
    if (kept === undefined) return [];
    return kept instanceof Set ? [...kept] : [kept];
  }

  add(key: string, value: Value): void {
    const kept = this.#sets.get(key);
    if (kept instanceof Set) kept.add(value);
    else if (kept === undefined) this.#sets.set(key, value);
    else if (kept !== value) this.#sets.set(key, new Set([kept, value]));
  }

  delete(key: string, value: Value): void {
    const kept = this.#sets.get(key);
    if (kept === value) this.#sets.delete(key);
    if (kept instanceof Set && kept.delete(value) && kept.size === 1)
      for (const only of kept) this.#sets.set(key, only);
  }
}

/** Wakes a topic's subscribers when it is published, for as long as they retain the subscription. */
export class Topics {
  readonly #listeners = new SetMap<() => void>();

  /** `isRelevant` can spare the subscriber a wake-up. */
  subscribe(topic: string, subscriber: Subscriber, isRelevant?: () => boolean): void {
    const { wake } = subscriber;
    const listener = (): void => {
      if (isRelevant?.() ?? true) wake();
    };
    this.#listeners.add(topic, listener);
    subscriber.retain(() => this.#listeners.delete(topic, listener));
  }

  publish(topic: string): void {
    for (const listener of this.#listeners.get(topic)) listener();
  }
}
