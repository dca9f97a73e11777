/**
 * Long work that yields wherever it can be interrupted. A server runs it a slice at a time, so that
 * its event loop stays free. Anything else calls `finish`.
 */
export type Steps<Result> = Generator<void, Result, void>;

export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
