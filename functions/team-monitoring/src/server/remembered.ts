import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import type { Answer } from './answer.ts';
import { requestDigest } from './request-digest.ts';

/** Generated rules deflate to about a thirtieth, so this holds the answers for several hundred XRs. */
const MAX_BYTES = 16 * 1024 * 1024;

/** What an entry takes besides the answer. */
const ENTRY_BYTES = 512;

interface Entry {
  readonly deflated: Answer;
  readonly length: number;
}

/** Answers a request that it has seen before from memory. The function is pure, so that never ages. */
export function remembering(
  answer: (request: Uint8Array) => Answer,
): (request: Uint8Array) => Answer {
  const entries = new LRUCache<string, Entry>({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ deflated }) => deflated.bytes.length + ENTRY_BYTES,
  });
  return (request) => {
    const key = requestDigest(request);
    const known = entries.get(key);
    if (known) {
      const chunkSize = known.length + ENTRY_BYTES;
      return { ...known.deflated, bytes: inflateRawSync(known.deflated.bytes, { chunkSize }) };
    }
    const result = answer(request);
    // A copy, since zlib returns a slice of a larger buffer.
    const bytes = new Uint8Array(deflateRawSync(result.bytes, { level: 1 }));
    entries.set(key, { deflated: { ...result, bytes }, length: result.bytes.length });
    return result;
  };
}
