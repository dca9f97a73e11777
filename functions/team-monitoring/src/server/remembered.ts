import { LRUCache } from 'lru-cache';
import type { Answer } from './answer.ts';

/** An XR with 20 SLOs takes about 45 kB, so this holds the answers for several hundred of those. */
const MAX_BYTES = 16 * 1024 * 1024;

/** What an entry takes besides the response. */
const ENTRY_BYTES = 512;

type Step<Result> = (request: Uint8Array) => Result | Promise<Result>;

/**
 * Answers a request that it has seen before from memory. The function is pure, so that never ages.
 * A failure is not kept, since it may come from the load of the moment.
 */
export function remembering(digest: Step<string>, answer: Step<Answer>): Step<Answer> {
  const answers = new LRUCache<string, Answer>({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ response }) => response.deflated.length + ENTRY_BYTES,
  });
  return async (request) => {
    const key = await digest(request);
    const result = answers.get(key) ?? (await answer(request));
    answers.set(key, result);
    return result;
  };
}
