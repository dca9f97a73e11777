import { RE2JS, RE2JSSyntaxException, RE2Set } from 're2js';
import { LIMITS } from './limits.ts';
import { digest } from './text.ts';

const MAX_WEIGHT = LIMITS.patternWeight;

/** Short syntax that is slow to parse, with its weight in characters. */
const COSTLY: readonly (readonly [syntax: RegExp, weight: number])[] = [
  // A Unicode class stands for hundreds of ranges.
  [/\\[pP]/g, 100],
  // The parser searches the rest of the pattern for the end of a POSIX class.
  [/\[:/g, 50],
];

/** Where case is ignored, a range is folded one character at a time, within these bounds. */
const FOLDED = { first: 0x41, last: 0x1e943 };
const FOLDED_CHARACTERS_PER_WEIGHT = 25;
const CLASS_MEMBER = String.raw`\\x\{[\da-fA-F]+\}|\\x[\da-fA-F]{2}|\\[0-7]{1,3}|\\.|.`;
const RANGE = new RegExp(`(${CLASS_MEMBER})(?:-(${CLASS_MEMBER}))?`, 'gsu');
const IGNORES_CASE = /\(\?[msU]*i/;

const MAX_CACHED_PATTERNS = 5000;

/** Most patterns are words, `|`, `.*` and `.+`, which need no parser to be known valid. */
const PLAIN = /^(?:[\w|/:@=, -]|\.[*+]?)*$/;

/** In a plain pattern, an alternative that is nothing but `.*`, or nothing. */
const EMPTY_BRANCH = /(?:^|\|)(?:\.\*)*(?:\||$)/;

/** Quoted text, an escape, a class, the start of a named group, a count, or one character. */
const PIECE =
  /\\Q.*?(?:\\E|$)|\\[pPx]\{\^?\w*\}|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]?|\(\?P?<\w+>|\{(0|[1-9]\d*)(?:,(\d*))?\}|./gs;

const FLAGS_OR_PIECE = new RegExp(String.raw`\(\?[imsU-]+[:)]|${PIECE.source}`, 'gs');

/** Unicode properties that re2js knows and Go does not. */
const FOREIGN_CLASS =
  /^\\[pP]\{\^?(?:(?:ASCII_)?Hex_Digit|Alphabetic|Dash|Emoji\w*|Extended_Pictographic|Lowercase|Uppercase|Math|Quotation_Mark|Terminal_Punctuation|White_Space)\}$/;

/** By digest, since a pattern may be a slice that keeps a whole resource in memory. */
function cached<Answer>(work: (pattern: string) => Answer): (pattern: string) => Answer {
  const answers = new Map<string, { readonly answer: Answer }>();
  return (pattern) => {
    const key = digest(pattern);
    const known = answers.get(key) ?? { answer: work(pattern) };
    if (answers.size >= MAX_CACHED_PATTERNS && !answers.has(key)) answers.clear();
    answers.set(key, known);
    return known.answer;
  };
}

// Several checks ask both of each pattern, and one near the limit takes a fifth of a second.
const cachedProblem = cached(findProblem);
const cachedMatchesEmpty = cached(compilesToMatchEmpty);

/** Why Go's regexp would refuse the pattern. It may be a secret, so the answer never quotes it. */
export function regexProblem(pattern: string): string | undefined {
  if (pattern.length > MAX_WEIGHT) return `longer than the limit of ${MAX_WEIGHT} characters`;
  return PLAIN.test(pattern) ? undefined : cachedProblem(pattern);
}

/** Whether the pattern matches all of the text. One that has a problem matches nothing. */
export function matchesWhole(pattern: string, text: string): boolean {
  return wholeMatcher(pattern)(text);
}

/** As `matchesWhole`, for many texts. The pattern is compiled once, and only when that is needed. */
export function wholeMatcher(pattern: string): (text: string) => boolean {
  if (regexProblem(pattern) !== undefined) return () => false;
  if (PLAIN.test(pattern) && !pattern.includes('.')) {
    const words = new Set(pattern.split('|'));
    return (text) => words.has(text);
  }
  let compiled: RE2JS | undefined;
  const verdicts = new Map<string, boolean>();
  const matches = (text: string): boolean => {
    if (text === '') return matchesEmpty(pattern);
    compiled ??= RE2JS.compile(withoutGroupNames(pattern));
    return compiled.matches(text);
  };
  return (text) => {
    const verdict = verdicts.get(text) ?? matches(text);
    verdicts.set(text, verdict);
    return verdict;
  };
}

function matchesEmpty(pattern: string): boolean {
  if (PLAIN.test(pattern)) return EMPTY_BRANCH.test(pattern);
  return cachedMatchesEmpty(pattern);
}

function compilesToMatchEmpty(pattern: string): boolean {
  // On empty text one repetition is as good as a thousand, and far quicker to compile.
  const shortened = pattern.replace(PIECE, (piece, least?: string) =>
    least === undefined ? piece : `{${Math.min(Number(least), 1)}}`,
  );
  return RE2JS.matches(withoutFolding(withoutGroupNames(shortened)), '');
}

function findProblem(pattern: string): string | undefined {
  if (regexWeight(pattern) > MAX_WEIGHT) {
    return `its repetitions and classes expand past the limit of ${MAX_WEIGHT} characters`;
  }
  if (escapesIn(pattern).some((sequence) => FOREIGN_CLASS.test(sequence))) {
    return 'unknown Unicode class; Go has only general categories and scripts';
  }
  try {
    // A set parses what is added to it, and leaves the costly compiling for later.
    new RE2Set().add(withoutFolding(withoutGroupNames(pattern)));
    return undefined;
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException)) return 'too large or too deeply nested';
    const fragment = error.getPattern() ?? '';
    if (/^\(\?<?[=!]/.test(fragment)) return 'RE2 has no lookahead or lookbehind';
    if (/^\\[1-9]$/.test(fragment)) return 'RE2 has no backreferences';
    return error.getDescription();
  }
}

/** Go lets groups share a name, and re2js does not. */
function withoutGroupNames(pattern: string): string {
  if (!pattern.includes('<')) return pattern;
  return pattern.replace(PIECE, (piece) => (piece.startsWith('(?') ? '(?:' : piece));
}

/** Folding is slow, and changes neither whether a pattern is valid nor whether it takes empty text. */
function withoutFolding(pattern: string): string {
  if (!IGNORES_CASE.test(pattern)) return pattern;
  return pattern.replace(FLAGS_OR_PIECE, (piece) =>
    /^\(\?[imsU-]/.test(piece) ? piece.replaceAll('i', 's') : piece,
  );
}

function escapesIn(text: string): string[] {
  return text.match(/\\Q.*?(?:\\E|$)|\\[pP]\{\^?\w*\}|\\./gs) ?? [];
}

/** Roughly the work of checking a pattern, in characters. For a budget over many patterns. */
export function regexWeight(pattern: string): number {
  if (PLAIN.test(pattern)) return pattern.includes('.') ? pattern.length : 0;
  const count = (syntax: RegExp): number => pattern.match(syntax)?.length ?? 0;
  const folding = IGNORES_CASE.test(pattern) ? foldingWeight(pattern) : 0;
  const costly = COSTLY.reduce((sum, [syntax, weight]) => sum + count(syntax) * weight, 0);
  return Math.max(repeatedLength(pattern), pattern.length) + costly + folding;
}

function foldingWeight(pattern: string): number {
  let characters = 0;
  for (const [piece] of pattern.matchAll(PIECE)) {
    if (!piece.startsWith('[')) continue;
    for (const [, low = '', high] of piece.slice(1).matchAll(RANGE)) {
      if (high === undefined) continue;
      const [first, last] = [codePointOf(low), codePointOf(high)];
      // A range that holds every letter has nothing to gain, and is left as it is.
      if (first <= FOLDED.first && last >= FOLDED.last) continue;
      characters += Math.max(Math.min(last, FOLDED.last) - Math.max(first, FOLDED.first), 0);
    }
  }
  return Math.floor(characters / FOLDED_CHARACTERS_PER_WEIGHT);
}

/** An escape such as `\n` counts as its letter, which is close enough. */
function codePointOf(member: string): number {
  if (/^\\x./.test(member)) return Number.parseInt(member.replace(/^\\x\{?/, ''), 16);
  if (/^\\[0-7]/.test(member)) return Number.parseInt(member.slice(1), 8);
  return member.codePointAt(member.startsWith('\\') ? 1 : 0) ?? 0;
}

/** How long the pattern is with every `x{n}` written out, or enough to tell that it is too long. */
function repeatedLength(pattern: string): number {
  const groupStarts: number[] = [];
  let total = 0;
  let operandStart = 0;
  for (const [piece, least, most] of pattern.matchAll(PIECE)) {
    if (least === undefined) {
      if (piece.startsWith('(')) groupStarts.push(total);
      operandStart = piece === ')' ? (groupStarts.pop() ?? 0) : total;
      total += 1;
      continue;
    }
    // The parser refuses a count above 1000, with a better reason.
    const count = Math.min(Math.max(Number(most || least), 1), 1000);
    total += (total - operandStart) * (count - 1);
    if (total > MAX_WEIGHT) break;
  }
  return total;
}

/** A pattern that matches exactly this text. */
export function escapeRegex(text: string): string {
  return text.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&');
}
