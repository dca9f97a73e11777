// Prometheus's remote write, which Cortex and Prometheus both take.
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';

const METRIC_TYPES = { counter: 1, gauge: 2, histogram: 3, summary: 5 };

export interface Series {
  name: string;
  labels?: Readonly<Record<string, string>>;
  /** Oldest first, and up to 30 days old. The default is one sample of 1, now. */
  samples?: readonly (readonly [timeMs: number, value: number])[];
  /** What the metadata API says of this name. */
  type?: keyof typeof METRIC_TYPES;
}

/** How old a sample may be when the tenant already has newer ones. */
export const OLDEST_SAMPLE = '30d';

export async function remoteWrite(
  url: string,
  tenant: string,
  series: readonly Series[],
): Promise<void> {
  const response = await fetch(url, {
    method: 'POST',
    headers: {
      'x-scope-orgid': tenant,
      'content-type': 'application/x-protobuf',
      'content-encoding': 'snappy',
      'x-prometheus-remote-write-version': '0.1.0',
    },
    body: asSnappy(encodeWriteRequest(series)),
  });
  const answer = await response.text();
  if (!response.ok) throw new Error(`POST ${url} answered ${response.status}: ${answer}`);
}

/** The field numbers are those of Prometheus's `prompb.WriteRequest`. */
function encodeWriteRequest(series: readonly Series[]): Uint8Array {
  const writer = new BinaryWriter();
  const field = (number: number): BinaryWriter => writer.tag(number, WireType.LengthDelimited);
  // Cortex evaluates a query without a time at the last whole second.
  const now = Math.floor(Date.now() / 1000) * 1000;
  for (const { name, labels, samples = [[now, 1] as const], type } of series) {
    field(1).fork();
    const pairs = Object.entries({ ...labels, __name__: name });
    for (const [label, value] of pairs.sort(([a], [b]) => (a < b ? -1 : 1))) {
      field(1).fork();
      field(1).string(label);
      field(2).string(value).join();
    }
    for (const [timeMs, value] of samples) {
      field(2).fork().tag(1, WireType.Bit64).double(value);
      writer.tag(2, WireType.Varint).int64(Math.round(timeMs)).join();
    }
    writer.join();
    if (type === undefined) continue;
    field(3).fork().tag(1, WireType.Varint).int32(METRIC_TYPES[type]);
    field(2).string(name).join();
  }
  return writer.finish();
}

/** A Snappy block that compresses nothing: the length, then one literal. */
function asSnappy(data: Uint8Array): Buffer<ArrayBuffer> {
  const literalWithFourByteLength = 63 << 2;
  const header = new BinaryWriter().uint32(data.length);
  if (data.length > 0)
    header.raw(Uint8Array.of(literalWithFourByteLength)).fixed32(data.length - 1);
  return Buffer.concat([header.finish(), data]);
}
