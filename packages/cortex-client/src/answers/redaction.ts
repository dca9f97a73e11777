import { unescape as percentDecode } from 'node:querystring';
import type { CortexClientOptions } from '../options/schema.ts';

// This many of a secret's characters in a row count as a leak. Fewer turn up in any text by chance.
const FRAGMENT_LENGTH = 8;
// Servers often quote only the start of a value, so there a shorter match counts.
const PREFIX_LENGTH = 6;

/**
 * The credentials and header values that requests carry, in each form that a server may echo, for
 * masking `CortexError.detail`. A user name alone is left out, since it is often the tenant's name.
 */
export function credentialsOf({ auth, headers = {} }: CortexClientOptions): string[] {
  const values = Object.values(headers);
  // A value such as "Token abc" may be echoed without its scheme.
  const secrets = [...values, ...values.map((value) => value.replace(/^\S+ +/, ''))];
  if (auth?.type === 'bearer') secrets.push(auth.token, `Bearer ${auth.token}`);
  if (auth?.type === 'basic') {
    const pair = `${auth.username}:${auth.password}`;
    secrets.push(auth.password, pair, Buffer.from(pair).toString('base64'));
  }
  // HTTP drops the white space around a header's value.
  const forms = secrets.flatMap((secret) => (secret.trim() ? [secret, secret.trim()] : []));
  return [...new Set(forms)];
}

/** What no message of the client's own may show. */
export function secretsOf(options: CortexClientOptions): string[] {
  const username = options.auth?.type === 'basic' && options.auth.username.trim();
  return [...credentialsOf(options), ...(username ? [username] : [])];
}

/**
 * Whether text shows a secret, whole or cut short, in raw, escaped, base64 or hex form. Forms are
 * compared by their letters and digits alone, which no scheme of escaping changes.
 */
export function revealsSecret(text: string, secrets: readonly string[]): boolean {
  const once = decodeEscapes(text);
  const readings = [text, once, decodeEscapes(once)];
  const stripped = readings.map(lettersAndDigits);
  const unwrapped = readings.flatMap(decodeBinary);
  if (
    secrets.some((secret) => secret.length > 2 && unwrapped.some((bytes) => bytes.includes(secret)))
  ) {
    return true;
  }
  return secrets.flatMap(encodings).some((form) => {
    const letters = lettersAndDigits(form);
    if (letters.length < FRAGMENT_LENGTH) return readings.some((reading) => hasWord(reading, form));
    return stripped.some((candidate) => sharesFragment(candidate, letters));
  });
}

function encodings(secret: string): string[] {
  const bytes = Buffer.from(secret);
  // Inside a longer base64 text, a secret can start at any of three alignments.
  const [whole = '', ...shifted] = [0, 1, 2].map((skip) =>
    bytes.subarray(skip).toString('base64').replace(/=+$/, ''),
  );
  const long = [...shifted, bytes.toString('hex')].filter((form) => form.length >= FRAGMENT_LENGTH);
  return [secret, whole, ...long];
}

/** Every word read as base64 and as hex, which finds secrets too short to match by fragments. */
function decodeBinary(text: string): Buffer[] {
  const words = text.match(/[\w+/-]{4,}/g) ?? [];
  return words.flatMap((word) => [Buffer.from(word, 'base64'), Buffer.from(word, 'hex')]);
}

function decodeEscapes(text: string): string {
  const character = (code: number): string => String.fromCodePoint(Math.min(code, 0x10ffff));
  return percentDecode(text)
    .replace(/\\u([\da-f]{4})|\\x([\da-f]{2})|&#x([\da-f]+);/gi, (_, unit, byte, entity) =>
      character(Number.parseInt(unit ?? byte ?? entity, 16)),
    )
    .replace(/&#(\d+);/g, (_, code) => character(Number(code)))
    .replace(/\\[nrt]|&(?:quot|amp|lt|gt|apos);/g, ' ');
}

function lettersAndDigits(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

function sharesFragment(text: string, secret: string): boolean {
  if (text.includes(secret.slice(0, PREFIX_LENGTH))) return true;
  for (let start = 0; start + FRAGMENT_LENGTH <= text.length; start++) {
    if (secret.includes(text.slice(start, start + FRAGMENT_LENGTH))) return true;
  }
  return false;
}

/** A value of a few characters counts only where it stands alone, or it would match anything. */
function hasWord(text: string, secret: string): boolean {
  const letters = lettersAndDigits(secret);
  if (letters === '') return text.replaceAll('\\', '').includes(secret.replaceAll('\\', ''));
  if (letters.length >= 5) return lettersAndDigits(text).includes(letters);
  const words = (value: string): string =>
    ` ${value
      .split(/[^\p{L}\p{N}]+/u)
      .join(' ')
      .trim()} `;
  return words(text).includes(words(secret));
}
