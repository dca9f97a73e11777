import { digest, MAX_FILESYSTEM_STORE_BYTES } from '@crossplane-cortex/formats';

const PREFIX = 'prometheusrule.';

const HASH_LENGTH = 8;
const READABLE_BYTES = MAX_FILESYSTEM_STORE_BYTES - HASH_LENGTH - 1;

/**
 * The name in Cortex of a PrometheusRule's group. An object's name holds no colon, so two objects
 * never give the same one. It has no UID, so an object that is made again takes up its old groups.
 */
export function groupNameOf(objectName: string, writtenName: string): string {
  const name = `${PREFIX}${objectName}:${writtenName}`;
  if (Buffer.byteLength(name) <= MAX_FILESYSTEM_STORE_BYTES) return name;
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(READABLE_BYTES));
  return `${name.slice(0, read)}:${digest(name).slice(0, HASH_LENGTH)}`;
}

/** How the names of this object's groups start, or those of any object's. */
export function groupPrefixOf(objectName?: string): string {
  return objectName === undefined ? PREFIX : `${PREFIX}${objectName}:`.slice(0, READABLE_BYTES);
}

/** The part of such a name that tells one group from another. */
export function withoutPrefix(groupName: string): string {
  return groupName.slice(PREFIX.length);
}
