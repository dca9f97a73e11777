import type { Session } from './session.ts';

/**
 * Remembers through which session each resource was last reconciled. What its status says of Cortex
 * holds for that one, and need not hold for other credentials or another address.
 */
export class LastSessions {
  /** The informer hands out the same spec object for as long as the generation stays. */
  readonly #bySpec = new WeakMap<object, Session['id']>();

  /** Returns whether that is a change. After a restart the settings count as unchanged. */
  note({ spec }: { readonly spec: object }, { id }: Pick<Session, 'id'>): boolean {
    const last = this.#bySpec.get(spec) ?? id;
    this.#bySpec.set(spec, id);
    return last !== id;
  }
}
