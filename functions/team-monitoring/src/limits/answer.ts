import { SPLIT_ADVICE } from '@crossplane-cortex/api';
import { type FieldPath, type Finding, formatCount, pastLimit } from '@crossplane-cortex/formats';

const KIB = 1024;

/** Crossplane's gRPC client takes no more, and has no option for that. */
export const MAX_ANSWER_BYTES = 4 * KIB * KIB;

/** What is left for the resources and the status, beside the warnings and conditions. */
export const MAX_CONTENT_BYTES = MAX_ANSWER_BYTES - 96 * KIB;

/** etcd takes 1.5 MiB by default. The rest is for status and for what the API server adds. */
export const MAX_CHILD_BYTES = (1536 - 128) * KIB;

export function answerTooLarge(path: FieldPath, bytes: number, fix = SPLIT_ADVICE): Finding {
  const fact = `Crossplane takes only 4 MiB from a function, but this expands to at least ${formatCount(bytes)} bytes`;
  return pastLimit(path, fact, MAX_CONTENT_BYTES, fix);
}

export function childTooLarge(path: FieldPath, kind: string, bytes: number, fix: string): Finding {
  const fact = `the ${kind} made from this must fit etcd, but has at least ${formatCount(bytes)} bytes`;
  return pastLimit(path, fact, MAX_CHILD_BYTES, fix);
}
