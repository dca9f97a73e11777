import { type Finding, formatCount, pastLimit } from '@crossplane-cortex/formats';

/** etcd takes 1,536 KiB by default. The rest is for the metadata and the status. */
const MAX_SPEC_BYTES = 1500 * 1024;

/** Go's JSON writes each of these as \u003c or the like. */
const ESCAPED_BY_GO = /[<>&]/g;

/** A resource with no room for its status could run without being able to say so. */
export function checkStoredSize(forProvider: object): Finding[] {
  const json = JSON.stringify(forProvider);
  const bytes =
    Buffer.byteLength(json) + 5 * (json.length - json.replace(ESCAPED_BY_GO, '').length);
  if (bytes <= MAX_SPEC_BYTES) return [];
  const fact = `takes ${formatCount(bytes)} bytes in etcd, where status needs room too`;
  return [pastLimit(['spec', 'forProvider'], fact, MAX_SPEC_BYTES, 'split it')];
}
