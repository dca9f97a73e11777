import { REFUSAL_MEMORY_MS, type WriteResult, wasRefused } from '../../target/write.ts';

/**
 * A refused group is tried again each minute, but it is also woken for other reasons, such as its
 * health. In between, this answers with the last refusal, and Cortex is not asked.
 */
export class Refusals {
  readonly #byAttempt = new Map<string, WriteResult>();

  /** `attempt` is equal for writes that would get the same answer. */
  async unlessRefused(attempt: string, write: () => Promise<WriteResult>): Promise<WriteResult> {
    const earlier = this.#byAttempt.get(attempt);
    if (earlier) return earlier;
    const result = await write();
    if (wasRefused(result)) {
      this.#byAttempt.set(attempt, result);
      setTimeout(() => this.#byAttempt.delete(attempt), REFUSAL_MEMORY_MS).unref();
    }
    return result;
  }
}
