import { createHash } from 'node:crypto';
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';

/** Where a message has maps: its fields that are one, or that lead to one, by their numbers. */
interface Shape {
  readonly [field: number]: { readonly shape: Shape; readonly isMap?: true };
}

const mapOf = (value: Shape): Shape[number] => ({ shape: { 2: { shape: value } }, isMap: true });

// From google/protobuf/struct.proto, whose three messages hold each other.
const VALUE: Record<number, Shape[number]> = {};
const STRUCT: Shape = { 1: mapOf(VALUE) };
VALUE[5] = { shape: STRUCT };
VALUE[6] = { shape: { 1: { shape: VALUE } } };

// From Crossplane's run_function.proto. A map that is missing here only costs hits.
const RESOURCE: Shape = { 1: { shape: STRUCT } };
const STATE: Shape = { 1: { shape: RESOURCE }, 2: mapOf(RESOURCE) };
const REQUEST: Shape = {
  2: { shape: STATE },
  3: { shape: STATE },
  4: { shape: STRUCT },
  5: { shape: STRUCT },
  8: mapOf({ 1: { shape: RESOURCE } }),
};

const KEY_FIELD = 1;

/** Where a part of the request starts, and where the next one does. */
interface Range {
  readonly start: number;
  readonly end: number;
}

interface MapEntry extends Range {
  readonly key: Range;
}

const NO_KEY: Range = { start: 0, end: 0 };

/**
 * Equal for two encoded requests if they hold the same, at a small part of the cost of decoding.
 * Go writes a map's entries in a new order each time, so this hashes a copy in which they are sorted.
 *
 * The request's own tag would not do: Crossplane keeps it when it adds the required resources.
 */
export function requestDigest(request: Uint8Array): string {
  return createHash('sha256').update(new MapSorter(request).sorted()).digest('base64');
}

/** Nearly every call is for a small request, and a buffer for each would keep the collector busy. */
const reused = new Uint8Array(2 * 1024 * 1024);

class MapSorter {
  readonly #length: number;
  /** A copy of the request, and as much room again in which to put a map's entries in order. */
  readonly #bytes: Uint8Array;
  readonly #reader: BinaryReader;

  constructor(request: Uint8Array) {
    this.#length = request.length;
    const needed = 2 * request.length;
    this.#bytes = needed <= reused.length ? reused : new Uint8Array(needed);
    this.#bytes.set(request);
    this.#reader = new BinaryReader(this.#bytes.subarray(0, request.length));
  }

  /** Valid until the next sorter is made. */
  sorted(): Uint8Array {
    this.#sortMessage(this.#length, REQUEST);
    return this.#bytes.subarray(0, this.#length);
  }

  /** Reads on until `end`, innermost maps first. If the message is a map's entry, returns its key. */
  #sortMessage(end: number, shape: Shape): Range {
    const reader = this.#reader;
    let key = NO_KEY;
    let entries: MapEntry[] | undefined;
    let lastTag = 0;
    while (reader.pos < end) {
      const start = reader.pos;
      const tag = reader.uint32();
      // Only neighbours change places, so that nothing else can move.
      if (entries && tag !== lastTag) {
        this.#sortEntries(entries);
        entries = undefined;
      }
      lastTag = tag;
      const [number, wireType] = [tag >>> 3, tag & 7];
      if (wireType !== WireType.LengthDelimited) {
        reader.skip(wireType);
        continue;
      }
      const next = reader.uint32() + reader.pos;
      if (next > end) throw pastTheEnd();
      const field = shape[number];
      if (field?.isMap) {
        entries ??= [];
        entries.push({ start, end: next, key: this.#sortMessage(next, field.shape) });
      } else if (field) this.#sortMessage(next, field.shape);
      else if (number === KEY_FIELD) key = { start: reader.pos, end: next };
      reader.pos = next;
    }
    if (reader.pos > end) throw pastTheEnd();
    if (entries) this.#sortEntries(entries);
    return key;
  }

  /** The sort is stable, since of two entries with one key the last counts. */
  #sortEntries(entries: MapEntry[]): void {
    const [first] = entries;
    if (!first || entries.length === 1) return;
    entries.sort(this.#byKey);
    let written = this.#length;
    for (const { start, end } of entries) {
      this.#bytes.copyWithin(written, start, end);
      written += end - start;
    }
    this.#bytes.copyWithin(first.start, this.#length, written);
  }

  /** By length first, which settles most pairs at once. */
  readonly #byKey = ({ key: left }: MapEntry, { key: right }: MapEntry): number => {
    const length = left.end - left.start;
    let difference = length - (right.end - right.start);
    for (let at = 0; difference === 0 && at < length; at++)
      difference = (this.#bytes[left.start + at] ?? 0) - (this.#bytes[right.start + at] ?? 0);
    return difference;
  };
}

function pastTheEnd(): RangeError {
  return new RangeError('a field runs past the end of its message');
}
