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

/** One field's place in the request, and that of its content if it is a message. */
interface Field {
  readonly start: number;
  readonly content: number;
  readonly end: number;
  readonly type: Shape[number] | undefined;
}

/**
 * Equal for two encoded requests if they hold the same, at a small part of the cost of decoding.
 * Go writes a map's entries in a new order each time, so this hashes a copy in which they are sorted.
 *
 * The request's own tag would not do: Crossplane keeps it when it adds the required resources.
 */
export function requestDigest(bytes: Uint8Array): string {
  const reader = new BinaryReader(bytes);
  const sorted = new Uint8Array(bytes.length);
  let written = 0;
  const copy = (from: number, to: number): void => {
    // Most pieces are a few bytes, for which a loop is faster than making a view.
    if (to - from < 64)
      for (let at = from; at < to; at++) sorted[written + at - from] = bytes[at] ?? 0;
    else sorted.set(bytes.subarray(from, to), written);
    written += to - from;
  };
  // An entry starts with its key, and no two keys are equal.
  const byKey = (left: Field, right: Field): number => {
    if (left.type !== right.type) return left.start - right.start;
    for (let at = 0; left.content + at < left.end; at++) {
      const difference = (bytes[left.content + at] ?? 0) - (bytes[right.content + at] ?? 0);
      if (difference !== 0) return difference;
    }
    return 0;
  };
  const copyMessage = (from: number, to: number, shape: Shape): void => {
    const fields = fieldsOf(reader, from, to, shape);
    if (fields.length > 1) fields.sort((a, b) => (a.type?.isMap ? byKey(a, b) : a.start - b.start));
    for (const { start, content, end, type } of fields) {
      copy(start, type ? content : end);
      if (type) copyMessage(content, end, type.shape);
    }
  };
  copyMessage(0, bytes.length, REQUEST);
  return createHash('sha256').update(sorted).digest('base64');
}

function fieldsOf(reader: BinaryReader, from: number, to: number, shape: Shape): Field[] {
  const fields: Field[] = [];
  for (reader.pos = from; reader.pos < to; ) {
    const start = reader.pos;
    const [number, wireType] = reader.tag();
    const type = wireType === WireType.LengthDelimited ? shape[number] : undefined;
    const length = wireType === WireType.LengthDelimited ? reader.uint32() : undefined;
    const content = reader.pos;
    if (length === undefined) reader.skip(wireType);
    else reader.pos += length;
    if (reader.pos > to) throw new RangeError('a field runs past the end of its message');
    fields.push({ start, content, end: reader.pos, type });
  }
  return fields;
}
