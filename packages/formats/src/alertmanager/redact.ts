import { scalarsOf } from '../yaml/node.ts';
import type { Content } from './fragment.ts';
import { credentialsIn, mayHoldCredential } from './schema/secrets.ts';

const MASK = '***';
const MAX_LENGTH = 500;

/** Go cuts a quoted value to its first seven characters, so anything this long counts as a leak. */
const TELLING_LENGTH = 6;

/** These are no secret, and hold words such as "alertmanager" that a reason needs. */
const USER_NAME_KEY = /^(smtp_)?auth_(username|identity)$/;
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
  // Other people's secrets are masked only where they appear whole. If pieces were masked too, an
  // author could learn one by putting guesses into a config and seeing which come back masked.
  const notOwn = [...new Set([...otherSecrets, ...sensitiveValues(others)])]
    .flatMap(spellings)
    .filter((secret) => reason.includes(secret))
    .sort((left, right) => right.length - left.length);
  const maskOthers = (text: string): string =>
    notOwn.reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
  // Someone else's short value may occur inside one of the author's secrets, and cut it into pieces
  // too short to be recognised. So each is also looked for as it reads after that masking.
  const ownSecrets = [...ownValues, ...sensitiveValues(own ? [own] : [])]
    .flatMap(spellings)
    .flatMap((secret) => [secret, maskOthers(secret)]);
  const harmless = new Set<string>();
  for (const { key, scalar } of scalarsOf(own?.config)) {
    if (NAMING_KEY.test(key?.text ?? '')) harmless.add(scalar.text);
    harmless.add(key?.text ?? '');
  }
  const templates = Object.entries(own?.templateFiles ?? {}).flat();

  return (
    maskOverlaps(maskOthers(reason).slice(0, MAX_LENGTH), ownSecrets)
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

function sensitiveValues(contents: readonly Content[]): string[] {
  return contents
    .flatMap(({ config }) => [
      ...(config ? credentialsIn(config) : []),
      ...[...scalarsOf(config)].filter(({ key }) => isSensitiveKey(key?.text ?? '')),
    ])
    .map(({ scalar }) => scalar.text);
}

function isSensitiveKey(key: string): boolean {
  return mayHoldCredential(key) && !USER_NAME_KEY.test(key);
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
