interface Loaded {
  readonly definitionHash: string;
}

/** Three times the ruler's default poll, in case an edit does not show in what it reports. */
const LONGEST_WAIT_MS = 3 * 60_000;

/**
 * After an edit the ruler goes on reporting the old version of a group until it reloads, and it does
 * not say which version it reports. So this remembers how the old one looked, for a limited time.
 */
export class Superseded {
  readonly #definitions = new Map<string, { hash: string; expiry: NodeJS.Timeout }>();

  /** `loaded` is what the ruler reported before the edit. */
  add(key: string, loaded: Loaded | undefined): void {
    // The second of two quick edits may have undone the first, so the older record must go.
    this.#delete(key);
    if (!loaded) return;
    const expiry = setTimeout(() => this.#delete(key), LONGEST_WAIT_MS).unref();
    this.#definitions.set(key, { hash: loaded.definitionHash, expiry });
  }

  isStillLoaded(key: string, { definitionHash }: Loaded): boolean {
    if (this.#definitions.get(key)?.hash === definitionHash) return true;
    this.#delete(key);
    return false;
  }

  #delete(key: string): void {
    clearTimeout(this.#definitions.get(key)?.expiry);
    this.#definitions.delete(key);
  }
}
