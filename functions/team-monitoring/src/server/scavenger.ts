import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** gRPC holds each byte in about three buffers, and V8 collects in full after 8 MiB of those. */
const EVERY_BYTES = 512 * 1024;

/**
 * Frees the buffers of finished calls early. Left to pile up, they cause a full collection every few
 * calls, which takes longer than a call. A young one takes under a millisecond. Report each call's bytes.
 */
export function createScavenger(): (bytes: number) => void {
  setFlagsFromString('--expose-gc');
  const collect: (options: { type: 'minor' }) => void = runInNewContext('gc');
  let pending = 0;
  return (bytes) => {
    pending += bytes;
    if (pending < EVERY_BYTES) return;
    pending = 0;
    setImmediate(() => collect({ type: 'minor' }));
  };
}
