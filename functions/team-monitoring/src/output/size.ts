import { ANNOTATIONS, SPLIT_ADVICE } from '@crossplane-cortex/api';
import type { Finding } from '@crossplane-cortex/formats';
import { answerTooLarge, MAX_CONTENT_BYTES } from '../limits/answer.ts';
import { storedBytes, structBytes } from '../limits/wire-size.ts';
import { isActiveChild, type Observed } from '../request/observed.ts';
import type { Xr } from '../request/xr.ts';
import type { Child } from './children.ts';

/** A child's names, references and annotations, apart from the one that can be long. */
const CHILD_METADATA_BYTES = 2048;

/** What wraps a child in the answer: tags, lengths and its readiness. */
const CHILD_FRAME_BYTES = 16;

/** Room for `status.monitoring` with each of its lists full. */
const STATUS_BYTES = 192 * 1024;

interface Answer {
  readonly desired: readonly Child[];
  readonly retained: readonly Child[];
  readonly status: object | undefined;
  /** What earlier steps of the pipeline have put there. */
  readonly earlierBytes: number;
}

/** What each child takes in etcd besides its rules or routes. */
export function childOverhead({ metadata }: Xr): number {
  return CHILD_METADATA_BYTES + storedBytes([metadata.annotations?.[ANNOTATIONS.ignore]]);
}

/** What these take of the function's answer. */
export function childrenBytes(children: readonly Child[]): number {
  return children.reduce(
    (sum, { key, resource }) => sum + key.length + structBytes(resource) + CHILD_FRAME_BYTES,
    0,
  );
}

/** The most that the answer can take with these children, were all the others that exist retained. */
export function mostBytes(desired: readonly Child[], observed: Observed, overhead: number): number {
  const keys = new Set(desired.map(({ key }) => key));
  return [...observed]
    .filter(([key, child]) => !keys.has(key) && isActiveChild(child))
    .reduce(
      (sum, [, { spec = {} }]) => sum + overhead + structBytes(spec),
      childrenBytes(desired) + STATUS_BYTES,
    );
}

/** Whether Crossplane would take the answer. Paths start at the monitoring's root. */
export function checkAnswerFits({ desired, retained, status, earlierBytes }: Answer): Finding[] {
  const own = childrenBytes(desired) + structBytes(status ?? {});
  if (own > MAX_CONTENT_BYTES) return [answerTooLarge([], own)];

  const withRetained = own + childrenBytes(retained);
  if (withRetained > MAX_CONTENT_BYTES) {
    const fix = 'what is replaced stays until its successor is ready, so rename less at a time';
    return [answerTooLarge([], withRetained, fix)];
  }
  // If the earlier steps alone are too large, no change to the monitoring would help.
  const whole = withRetained + earlierBytes;
  if (whole <= MAX_CONTENT_BYTES || earlierBytes > MAX_CONTENT_BYTES) return [];
  return [answerTooLarge([], whole, `that includes the pipeline's earlier steps; ${SPLIT_ADVICE}`)];
}
