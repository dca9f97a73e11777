/** Several times what a rule takes to check, so that only a round that Cortex holds up runs over. */
const TURN_MS_PER_RULE = 10;
const LONGEST_TURN_MS = 10_000;

/**
 * Lets the tenants' rounds run one after another, since each keeps its parsed rules in memory. One
 * that outlasts its turn goes on beside the next, so a tenant that hangs blocks no other for long.
 */
export class Turns {
  #last: Promise<void> = Promise.resolve();

  /** Resolves when the round may begin, with the function that ends its turn. */
  take(rules: number): Promise<() => void> {
    const earlier = this.#last;
    return new Promise((begin) => {
      this.#last = earlier.then(
        () =>
          new Promise((end) => {
            setTimeout(end, Math.min(LONGEST_TURN_MS, rules * TURN_MS_PER_RULE)).unref();
            begin(() => end());
          }),
      );
    });
  }
}
