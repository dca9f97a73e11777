import { deflateRawSync, inflateRawSync } from 'node:zlib';

/** Bytes as they are kept and passed between threads. Generated rules shrink to about a tenth. */
export interface Packed {
  readonly deflated: Uint8Array;
  readonly length: number;
}

/** zlib takes no smaller chunk, and allocates a second one if the first is filled exactly. */
const SPARE_BYTES = 64;

export function pack(bytes: Uint8Array): Packed {
  // A copy, since zlib returns a slice of a larger buffer.
  return { deflated: new Uint8Array(deflateRawSync(bytes, { level: 1 })), length: bytes.length };
}

export function unpack({ deflated, length }: Packed): Buffer {
  return inflateRawSync(deflated, { chunkSize: length + SPARE_BYTES });
}
