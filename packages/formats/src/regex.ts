import { RE2JS, RE2JSSyntaxException, RE2Set } from 're2js';

/** The work grows with a pattern's size, and blocks the process meanwhile. */
const MAX_PATTERN_LENGTH = 100_000;
const MAX_WEIGHT = 100_000;

/** Short syntax that is slow to parse, with its weight in characters. */
const COSTLY: readonly (readonly [syntax: RegExp, weight: number])[] = [
  // A Unicode class stands for hundreds of ranges.
  [/\\[pP]/g, 100],
  // The parser searches the rest of the pattern for the end of a POSIX class.
  [/\[:/g, 50],
];
/** Where case is ignored, a range beyond ASCII is folded one character at a time. */
const WIDE_RANGE = /-(?:\\x\{|\P{ASCII})/gu;
const FOLDED_RANGE_WEIGHT = 1000;

const MAX_CACHED_PATTERNS = 5000;
const MAX_CACHED_LENGTH = 1000;

/** Most patterns are words, `|`, `.*` and `.+`, which need no parser to be known valid. */
const PLAIN = /^(?:[\w|/:@=, -]|\.[*+]?)*$/;

/** Quoted text, an escape, a class, the start of a named group, a count, or one character. */
const PIECE =
  /\\Q.*?(?:\\E|$)|\\[pPx]\{\^?\w*\}|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]?|\(\?P?<\w+>|\{(0|[1-9]\d*)(?:,(\d*))?\}|./gs;

/** Unicode properties that re2js knows and Go does not. */
const FOREIGN_CLASS =
  /^\\[pP]\{\^?(?:(?:ASCII_)?Hex_Digit|Alphabetic|Dash|Emoji\w*|Extended_Pictographic|Lowercase|Uppercase|Math|Quotation_Mark|Terminal_Punctuation|White_Space)\}$/;

const problems = new Map<string, string | undefined>();

/** Why Go's regexp would refuse the pattern. It may be a secret, so the answer never quotes it. */
export function regexProblem(pattern: string): string | undefined {
  if (problems.has(pattern)) return problems.get(pattern);
  const problem = findProblem(pattern);
  if (pattern.length <= MAX_CACHED_LENGTH) {
    if (problems.size >= MAX_CACHED_PATTERNS) problems.clear();
    problems.set(pattern, problem);
  }
  return problem;
}

/** Whether the pattern matches all of the text. One that has a problem matches nothing. */
export function matchesWhole(pattern: string, text: string): boolean {
  if (regexProblem(pattern) !== undefined) return false;
  if (text !== '') return RE2JS.matches(withoutGroupNames(pattern), text);
  if (PLAIN.test(pattern)) return pattern.split('|').some((branch) => !branch.replaceAll('.*', ''));
  // On empty text one repetition is as good as a thousand, and far quicker to compile.
  const shortened = pattern.replace(PIECE, (piece, least?: string) =>
    least === undefined ? piece : `{${Math.min(Number(least), 1)}}`,
  );
  return RE2JS.matches(withoutGroupNames(shortened), '');
}

function findProblem(pattern: string): string | undefined {
  if (pattern.length > MAX_PATTERN_LENGTH) {
    return `longer than the limit of ${MAX_PATTERN_LENGTH} characters`;
  }
  if (PLAIN.test(pattern)) return undefined;
  if (regexWeight(pattern) > MAX_WEIGHT) {
    return `its repetitions and classes expand past the limit of ${MAX_WEIGHT} characters`;
  }
  if (escapesIn(pattern).some((sequence) => FOREIGN_CLASS.test(sequence))) {
    return 'unknown Unicode class; Go has only general categories and scripts';
  }
  try {
    // A set parses what is added to it, and leaves the costly compiling for later.
    new RE2Set().add(withoutGroupNames(pattern));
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

function escapesIn(text: string): string[] {
  return text.match(/\\Q.*?(?:\\E|$)|\\[pP]\{\^?\w*\}|\\./gs) ?? [];
}

/** Roughly the work of checking a pattern, in characters. For a budget over many patterns. */
export function regexWeight(pattern: string): number {
  if (PLAIN.test(pattern)) return 0;
  const count = (syntax: RegExp): number => pattern.match(syntax)?.length ?? 0;
  const folding = /\(\?[msU]*i/.test(pattern) ? count(WIDE_RANGE) * FOLDED_RANGE_WEIGHT : 0;
  const costly = COSTLY.reduce((sum, [syntax, weight]) => sum + count(syntax) * weight, 0);
  return repeatedLength(pattern) + costly + folding;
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
