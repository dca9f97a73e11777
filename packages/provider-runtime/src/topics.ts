/** Something that reads other things, and wants to run again when they change. */
export interface Subscriber {
  readonly wake: () => void;
  /** Takes charge of a subscription, and calls `release` once it is no longer wanted. */
  retain(release: () => void): void;
}

/** For a read whose result nobody keeps. */
export const NO_SUBSCRIBER: Subscriber = { wake: () => {}, retain: (release) => release() };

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

export class Topics {
  readonly #listeners = new SetMap<() => void>();

  subscribed(): string[] {
    return this.#listeners.keys();
  }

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
