import { scalarsOf } from '../yaml/node.ts';
import type { Content } from './fragment.ts';

const MASK = '***';
const MAX_LENGTH = 500;

/** Go cuts a quoted value to its first seven characters, so anything this long counts as a leak. */
const TELLING_LENGTH = 6;

const CREDENTIAL_KEY = /url|key|token|secret|password|credentials|authorization|^values$|chat_id/i;
const NAMING_KEY = /^(name|receiver|templates|group_by|(mute|active)_time_intervals)$/;

interface RefusalContext {
  /** The part of the author who will read the result, and the values of its variables. */
  readonly own: Content | undefined;
  readonly ownValues: readonly string[];
  /** The rest of the document, and the connection's credentials. */
  readonly others: readonly Content[];
  readonly otherSecrets: readonly string[];
}

/**
 * Makes Cortex's reason for a refusal fit to show. Cortex quotes the value at fault, whole or cut
 * short, and that may be a variable's value or a credential written inline.
 */
export function redactRefusal(
  reason: string,
  { own, ownValues, others, otherSecrets }: RefusalContext,
): string {
  const ownSecrets = [...ownValues, ...credentialsOf(own ? [own] : [])];
  // Only whole: masking pieces of these would tell an author, guess by guess, what they hold.
  const notOwn = [...otherSecrets, ...credentialsOf(others)]
    .flatMap(spellings)
    .sort((left, right) => right.length - left.length);
  const withoutOthers = notOwn.reduce((text, secret) => text.replaceAll(secret, MASK), reason);
  const harmless = new Set<string>();
  for (const { key, scalar } of scalarsOf(own?.config)) {
    if (NAMING_KEY.test(key?.text ?? '')) harmless.add(scalar.text);
    harmless.add(key?.text ?? '');
  }
  const templates = Object.entries(own?.templateFiles ?? {}).flat();

  return (
    maskOverlaps(withoutOthers.slice(0, MAX_LENGTH), ownSecrets.flatMap(spellings))
      .replace(/"(?:[^"\\]|\\.)*(?:"|$)|`[^`]*(?:`|$)/gs, (quotation) => {
        const inner = quotation.slice(1, -1);
        const isSafe = harmless.has(inner) || templates.some((text) => text.includes(inner));
        return isSafe ? quotation : `"${MASK}"`;
      })
      // These count the merged document's lines, which are not the user's.
      .replace(/\bline \d+: /g, '')
      .replace(/\s+/g, ' ')
      .trim()
  );
}

function credentialsOf(contents: readonly Content[]): string[] {
  return contents
    .flatMap(({ config }) => [...scalarsOf(config)])
    .filter(({ key }) => CREDENTIAL_KEY.test(key?.text ?? ''))
    .map(({ scalar }) => scalar.text);
}

function spellings(secret: string): string[] {
  const escaped = JSON.stringify(secret).slice(1, -1);
  const bytes = Buffer.from(secret);
  return [
    secret,
    escaped,
    JSON.stringify(escaped).slice(1, -1),
    encodeURIComponent(bytes.toString()),
    // Inside a longer text, base64 spells a value in one of three ways.
    ...[0, 1, 2].map((skip) => bytes.subarray(skip).toString('base64')),
  ].filter(Boolean);
}

function maskOverlaps(text: string, secrets: readonly string[]): string {
  const hidden = new Array<boolean>(text.length).fill(false);
  for (const secret of new Set(secrets)) {
    const length = Math.min(TELLING_LENGTH, secret.length);
    for (let start = 0; start + length <= text.length; start++) {
      if (secret.includes(text.slice(start, start + length))) {
        hidden.fill(true, start, start + length);
      }
    }
  }
  return text
    .split('')
    .map((character, index) => {
      if (!hidden[index]) return character;
      return hidden[index - 1] ? '' : MASK;
    })
    .join('');
}
