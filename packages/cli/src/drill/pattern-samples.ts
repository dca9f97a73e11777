import { matchesWhole } from '@crossplane-cortex/formats';

/** A count, the start of a group, a class, quoted text, an escape, or one character. */
const PIECE =
  /\{\d+(?:,\d*)?\}|\(\?(?:P?<\w+>|[a-zA-Z-]*[:)])|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\\Q.*?(?:\\E|$)|\\[pPx]\{[^}]*\}|\\x..|\\[pP].|\\.|./gsu;

/** Anchors and flags, which stand for no text. */
const EMPTY = /^(?:[$^]|\\[AbBz]|\(\?[a-zA-Z-]*\))$/;
const REPETITION = /^(?:[*+?]|\{\d.*\})$/;

/** What is tried for a class. */
const CHARACTERS = [...'abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-_./: '];

const MAX_SAMPLES = 32;
const MAX_SAMPLE_LENGTH = 1000;

/**
 * Texts that a regular expression is likely to match. Where it leaves room, as with `.*`, the first
 * ones hold `filler`. This is a guess, so try each against the pattern.
 */
export function samplesOf(pattern: string, filler: string): string[] {
  const pieces = pattern.match(PIECE) ?? [];
  let at = 0;

  const alternatives = (): string[] => {
    const samples = sequence();
    while (pieces[at] === '|') {
      at++;
      samples.push(...sequence());
    }
    return samples;
  };

  const sequence = (): string[] => {
    let samples = [''];
    while (at < pieces.length && pieces[at] !== '|' && pieces[at] !== ')') {
      const ends = repeated();
      samples = samples
        .flatMap((start) => ends.map((end) => (start + end).slice(0, MAX_SAMPLE_LENGTH)))
        .slice(0, MAX_SAMPLES);
    }
    return samples;
  };

  const repeated = (): string[] => {
    const piece = pieces[at++] ?? '';
    const isGroup = piece.startsWith('(') && !piece.endsWith(')');
    const once = isGroup ? alternatives() : textsOf(piece);
    if (isGroup) at++;
    const repetition = pieces[at] ?? '';
    if (!REPETITION.test(repetition)) return once;
    // A second question mark only makes the repetition lazy.
    at += pieces[at + 1] === '?' ? 2 : 1;
    const least = repetition === '+' ? 1 : Number(/\d+/.exec(repetition)?.[0] ?? 0);
    const hasRoom = !isGroup && repetition !== '?' && once.length > 1;
    const filled = hasRoom
      ? [[...filler].filter((each) => matchesWhole(piece, each)).join('')]
      : [];
    const shortest = once.map((text) => text.repeat(Math.max(least, 1)));
    return [...new Set([...filled, ...(least === 0 ? [''] : []), ...shortest])];
  };

  return [...new Set(alternatives())];
}

function textsOf(piece: string): string[] {
  if (EMPTY.test(piece)) return [''];
  if (piece.startsWith('\\Q')) return [piece.slice(2).replace(/\\E$/, '')];
  if (/^\\\W$/.test(piece)) return [piece.slice(1)];
  if (!/^[.[\\]/.test(piece)) return [piece];
  // More than one, since another matcher may refuse the first.
  return [...new Set([...CHARACTERS, ...piece])]
    .filter((each) => matchesWhole(piece, each))
    .slice(0, 3);
}
