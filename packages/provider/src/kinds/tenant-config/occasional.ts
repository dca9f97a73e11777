import type { CortexError } from '@crossplane-cortex/cortex-client';
import { isTransient } from '../../session/failure.ts';
import { tryRead } from '../../session/feed.ts';

/** What is known of something that Cortex is seldom asked. Undefined stands for "nothing yet". */
export type Answer<Value> =
  | { readonly value: Value; readonly error?: undefined }
  /** It was asked, and the reply does not tell. */
  | { readonly value?: undefined; readonly error: CortexError };

const MOST_POLLS_AFTER_FAILURE = 10;

/**
 * A question whose answer changes only with Cortex's own setup, so most polls skip it. An answer
 * outlasts an outage, and one failure of any other kind.
 */
export class Occasional<Value> {
  readonly #ask: () => Promise<Value>;
  readonly #everyPolls: number;
  #answer: Answer<Value> | undefined;
  #pollsLeft = 0;
  #failures = 0;

  constructor(ask: () => Promise<Value>, everyPolls: number) {
    this.#ask = ask;
    this.#everyPolls = everyPolls;
  }

  get answer(): Answer<Value> | undefined {
    return this.#answer;
  }

  /** The next poll asks. */
  expire(): void {
    this.#pollsLeft = 0;
  }

  async poll(): Promise<void> {
    if (--this.#pollsLeft > 0) return;
    const { value: answer, error } = await tryRead(async () => ({ value: await this.#ask() }));
    if (!error) {
      this.#answer = answer;
      this.#failures = 0;
      this.#pollsLeft = this.#everyPolls;
      return;
    }
    this.#pollsLeft = Math.min(2 ** this.#failures++, MOST_POLLS_AFTER_FAILURE);
    const isLasting = !this.#answer || this.#failures > 1;
    // The first error stays, since each new wording would be a status write.
    if (isLasting && !isTransient(error) && !this.#answer?.error) this.#answer = { error };
  }
}
