/** A field's number and type, a double, and a boolean or null, in protobuf's encoding. */
const [TAG, DOUBLE, FLAG] = [1, 8, 1];

/** The bytes that a JSON object takes as a protobuf Struct, which is how Crossplane gets it. */
export function structBytes(value: object): number {
  let bytes = 0;
  for (const [key, item] of Object.entries(value)) {
    // An empty key is the default, which protobuf leaves out.
    if (item !== undefined) bytes += framed((key ? textBytes(key) : 0) + framed(valueBytes(item)));
  }
  return bytes;
}

/** The bytes of the JSON that the API server would store. Go writes each of <, > and & in six. */
export function storedBytes(value: object): number {
  const json = JSON.stringify(value);
  return Buffer.byteLength(json) + 5 * (json.length - json.replace(/[<>&]+/g, '').length);
}

function valueBytes(value: unknown): number {
  if (typeof value === 'string') return textBytes(value);
  if (typeof value === 'number') return TAG + DOUBLE;
  if (typeof value !== 'object' || value === null) return TAG + FLAG;
  if (!Array.isArray(value)) return framed(structBytes(value));
  return framed(value.reduce((sum: number, item) => sum + framed(valueBytes(item)), 0));
}

function textBytes(text: string): number {
  return framed(Buffer.byteLength(text));
}

/** With its tag and its length, which takes a byte for each seven bits. */
function framed(bytes: number): number {
  return TAG + Math.ceil((32 - Math.clz32(bytes)) / 7 || 1) + bytes;
}
