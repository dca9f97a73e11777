import { refusedArgument } from '../contract/errors.ts';
import type { Operation } from '../contract/operation.ts';

// Go's reader looks no further than 1,024 characters for the colon after a key.
const MAX_IMPLICIT_KEY_LENGTH = 1000;
// JSON leaves these bare, and Go's reader refuses them or takes them for line breaks.
const UNSAFE_CHARACTERS = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/**
 * Writes YAML in which every string reaches Go unchanged. It is JSON, unless a key is very long.
 *
 * js-yaml's `dump` would not do the same. In flow style it leaves out the `?` that Go needs before a
 * long key, so Cortex refuses the group. In block style the body is no longer JSON, and can be longer.
 * Cortex counts the body's bytes against the limit on an Alertmanager config's size, so a config that
 * fits today could be refused.
 */
export function writeYaml(operation: Operation, value: unknown): string {
  if (typeof value === 'string') return quoteString(operation, value);
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map((item) => writeYaml(operation, item)).join(',')}]`;
  const pairs = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => {
      const quoted = quoteString(operation, key);
      const indicator = quoted.length > MAX_IMPLICIT_KEY_LENGTH ? '? ' : '';
      return `${indicator}${quoted}: ${writeYaml(operation, item)}`;
    });
  return `{${pairs.join(',')}}`;
}

function quoteString(operation: Operation, text: string): string {
  if (/\p{Surrogate}/u.test(text)) {
    throw refusedArgument(operation, 'a text is not valid Unicode: it has half a surrogate pair');
  }
  return JSON.stringify(text).replace(
    UNSAFE_CHARACTERS,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
