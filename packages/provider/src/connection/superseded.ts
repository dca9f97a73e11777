interface Loaded {
  readonly definitionHash: string;
}

/** Three times the ruler's default poll, in case an edit does not show in what it reports. */
const LONGEST_WAIT_MS = 3 * 60_000;

/** The ruler reports no version. So a group has not been reloaded while it is reported as before. */
export class Superseded {
  readonly #definitions = new Map<string, { hash: string; expiry: NodeJS.Timeout }>();

  add(key: string, loaded: Loaded | undefined): void {
    // Nothing is known after two quick edits, the second of which may have undone the first.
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
