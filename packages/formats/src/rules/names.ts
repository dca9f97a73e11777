import { type CheckOptions, checkAvailability, UTF8_NAMES } from '../cortex-version.ts';
import { aboutKey, errorAt, type Finding, hazardAt, positionIn, warningAt } from '../finding.ts';
import { LABEL_NAME_PATTERN, METRIC_NAME_PATTERN } from '../name-patterns.ts';

/** The ruler keeps each namespace in a file named after it. */
const MAX_FILE_NAME_BYTES = 255;

/** The filesystem store names a file after the base64 of a name, which is a third longer. */
export const MAX_FILESYSTEM_STORE_BYTES = 189;

/** Bytes that Go's url.PathEscape leaves alone. Every other byte becomes three. */
const UNESCAPED = /[A-Za-z0-9\-_.~$&+=:@]/g;

export function checkRulerNamespace(namespace: string): Finding[] {
  const unescaped = namespace.match(UNESCAPED)?.length ?? 0;
  const bytes = unescaped + 3 * (Buffer.byteLength(namespace) - unescaped);
  if (bytes <= MAX_FILE_NAME_BYTES) return checkPathSegment(namespace);
  return [
    hazardAt(
      'unsafe-name',
      [],
      `is ${bytes} bytes long once URL-escaped; shorten it to ${MAX_FILE_NAME_BYTES}, ` +
        'or the ruler stops loading every rule of the tenant',
    ),
  ];
}

/** A namespace or group name, which must be able to stand in a URL's path. */
export function checkPathSegment(name: string): Finding[] {
  if (name === '') return [errorAt('empty-value', [], 'must not be empty')];
  if (/^\/+$|(^|\/)\.\.?(\/|$)/.test(name)) {
    return [
      hazardAt(
        'unsafe-name',
        [],
        `${JSON.stringify(name)} cannot stand in a URL's path; choose another`,
      ),
    ];
  }
  return [...checkStorableName(name), ...checkStoredLength(name)];
}

function checkStoredLength(name: string): Finding[] {
  const bytes = Buffer.byteLength(name);
  if (bytes <= MAX_FILESYSTEM_STORE_BYTES) return [];
  const message = `is ${bytes} bytes long; shorten it to ${MAX_FILESYSTEM_STORE_BYTES}, or Cortex cannot store it where ruler_storage.backend is filesystem`;
  return [warningAt('long-name', [], message)];
}

/** Cortex stores such a name, and then cannot read back the file that it writes for the ruler. */
export function checkStorableName(name: string): Finding[] {
  if (!/^\s/.test(name) || !name.includes('\n')) return checkUnicode(name);
  return [
    hazardAt('unsafe-name', [], 'starts with white space and spans lines; write it on one line'),
  ];
}

/** The metric that a recording rule writes. */
export function checkRecordName(name: string, options: CheckOptions): Finding[] {
  if (METRIC_NAME_PATTERN.test(name)) return [];
  const unstorable = checkStorableName(name);
  if (unstorable.length > 0) return unstorable;
  const brace = name.search(/[{}]/);
  if (brace >= 0) {
    const message = 'a metric name takes no braces; move a selector to expr, and labels to labels';
    return [{ ...errorAt('invalid-name', [], message), position: positionIn(name, brace) }];
  }
  const advice = 'use letters, digits, _ and :, and no digit first';
  return checkAvailability([], 'this metric name', { ...UTF8_NAMES, advice }, options);
}

/** The name of a label or an annotation. */
export function checkLabelName(name: string, options: CheckOptions): Finding[] {
  if (LABEL_NAME_PATTERN.test(name)) return [];
  if (name === '') {
    return [
      aboutKey(errorAt('invalid-name', [], 'the name is empty; give it one, or remove the entry')),
    ];
  }
  const advice = 'use letters, digits and _, and no digit first';
  return [
    ...checkUnicode(name),
    ...checkAvailability([], 'this name', { ...UTF8_NAMES, advice }, options),
  ].map(aboutKey);
}

/** An escape in JSON or YAML can give half a character, which has no UTF-8 form. */
export function checkUnicode(text: string): Finding[] {
  if (!/\p{Surrogate}/u.test(text)) return [];
  return [
    errorAt(
      'unstorable-text',
      [],
      'holds half of a surrogate pair; write the whole character, or remove it',
    ),
  ];
}
