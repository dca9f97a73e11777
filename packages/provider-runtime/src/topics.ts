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

/** Sets of values by key, with no empty set left behind. */
export class SetMap<Value> {
  readonly #sets = new Map<string, Set<Value>>();

  keys(): string[] {
    return [...this.#sets.keys()];
  }

  get(key: string): Value[] {
    return [...(this.#sets.get(key) ?? [])];
  }

  add(key: string, value: Value): void {
    this.#sets.set(key, (this.#sets.get(key) ?? new Set<Value>()).add(value));
  }

  delete(key: string, value: Value): void {
    const set = this.#sets.get(key);
    if (set?.delete(value) && set.size === 0) this.#sets.delete(key);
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
