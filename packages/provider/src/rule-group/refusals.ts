import { ReconcileError } from '@crossplane-cortex/provider-runtime';
import type { Session } from '../connection/sessions.ts';

/** Just short of the loop's slow retry, which must find the refusal forgotten. */
const REMEMBER_MS = 55_000;

/** Keeps a group that is woken for another reason, such as its health, from being refused again. */
export class Refusals {
  readonly #bySession = new WeakMap<Session, Map<string, ReconcileError>>();

  /** `attempt` is equal for writes that would get the same answer. */
  async unlessRefused(
    session: Session,
    attempt: string,
    write: () => Promise<void>,
  ): Promise<void> {
    const refusals = this.#bySession.get(session) ?? new Map<string, ReconcileError>();
    this.#bySession.set(session, refusals);
    const earlier = refusals.get(attempt);
    if (earlier) throw earlier;
    try {
      await write();
    } catch (error) {
      if (error instanceof ReconcileError && error.options.retry === 'slowly') {
        refusals.set(attempt, error);
        setTimeout(() => refusals.delete(attempt), REMEMBER_MS).unref();
      }
      throw error;
    }
  }
}
