import { digest } from '@crossplane-cortex/formats';
import { REFUSAL_MEMORY_MS } from '../../target/write.ts';
import type { Rendered } from './render.ts';
import type { ReceiverProblem } from './variables.ts';

/**
 * Remembers which receivers Cortex has refused in a rendered spec. Meanwhile they count like those
 * that lack a Secret, so the rest of the part is in sync and at rest. They are forgotten in time for
 * the resource's next retry, which thus offers them to Cortex again.
 */
export class RefusedReceivers {
  readonly #byAttempt = new Map<string, readonly ReceiverProblem[]>();

  /** `uid` is the resource's, and `rendered` is as `renderResource` returned it. */
  add(uid: string, rendered: Rendered, reasons: ReadonlyMap<string, string>): void {
    const attempt = `${uid} ${rendered.hash}`;
    const earlier = this.#byAttempt.get(attempt);
    const problems = [...reasons].map(([receiver, message]) => ({ receiver, message }));
    this.#byAttempt.set(attempt, [...(earlier ?? []), ...problems]);
    if (!earlier) setTimeout(() => this.#byAttempt.delete(attempt), REFUSAL_MEMORY_MS).unref();
  }

  applyTo(uid: string, rendered: Rendered): Rendered {
    const refused = this.#byAttempt.get(`${uid} ${rendered.hash}`) ?? [];
    if (refused.length === 0) return rendered;
    // Status must not say that Cortex has held the whole spec.
    const hash = digest(JSON.stringify([rendered.hash, refused.map(({ receiver }) => receiver)]));
    return { ...rendered, hash, problems: [...rendered.problems, ...refused] };
  }
}
