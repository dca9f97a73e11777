import { errorAt, type Finding, hazardAt } from '../finding.ts';

/** The ruler keeps each namespace in a file named after it. */
const MAX_FILE_NAME_BYTES = 255;

/** Bytes that Go's url.PathEscape leaves alone. Every other byte becomes three. */
const UNESCAPED = /[A-Za-z0-9\-_.~$&+=:@]/g;

export function checkRulerNamespace(namespace: string): Finding[] {
  const unescaped = namespace.match(UNESCAPED)?.length ?? 0;
  const bytes = unescaped + 3 * (Buffer.byteLength(namespace) - unescaped);
  if (bytes <= MAX_FILE_NAME_BYTES) return checkPathSegment(namespace);
  return [
    hazardAt(
      [],
      `is ${bytes} bytes long once URL-escaped; shorten it to ${MAX_FILE_NAME_BYTES}, ` +
        'or the ruler stops loading every rule of the tenant',
    ),
  ];
}

/** A namespace or group name, which must be able to stand in a URL's path. */
export function checkPathSegment(name: string): Finding[] {
  if (name === '') return [errorAt([], 'must not be empty')];
  if (/^\/+$|(^|\/)\.\.?(\/|$)/.test(name)) {
    return [hazardAt([], `${JSON.stringify(name)} cannot stand in a URL's path; choose another`)];
  }
  return checkStorableName(name);
}

/** Cortex stores such a name, and then cannot read back the file that it writes for the ruler. */
export function checkStorableName(name: string): Finding[] {
  if (!/^\s/.test(name) || !name.includes('\n')) return [];
  return [hazardAt([], 'starts with white space and spans lines; write it on one line')];
}
