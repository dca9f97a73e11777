import { RE2JS, RE2JSSyntaxException } from 're2js';

/** Compiling takes time in proportion to both, and blocks the process meanwhile. */
const MAX_PATTERN_LENGTH = 100_000;
const MAX_REPEATED_LENGTH = 1_000_000;

const MAX_CACHED_PATTERNS = 5000;
const MAX_CACHED_LENGTH = 1000;

/** Most patterns are words, `|`, `.*` and `.+`, which need no compiler to be known valid. */
const PLAIN = /^(?:[\w|/:@=, -]|\.[*+]?)*$/;

interface Verdict {
  readonly problem?: string;
  readonly matchesEmpty: boolean;
}

const verdicts = new Map<string, Verdict>();

/** Why Go's regexp would refuse the pattern. It may be a secret, so the answer never quotes it. */
export function regexProblem(pattern: string): string | undefined {
  return verdictOn(pattern).problem;
}

/** Whether the pattern matches all of the text. One that has a problem matches nothing. */
export function matchesWhole(pattern: string, text: string): boolean {
  if (text === '') return verdictOn(pattern).matchesEmpty;
  const compiled = compile(pattern);
  return typeof compiled !== 'string' && compiled.matches(text);
}

function verdictOn(pattern: string): Verdict {
  const known = verdicts.get(pattern);
  if (known) return known;
  const verdict = judge(pattern);
  if (pattern.length <= MAX_CACHED_LENGTH) {
    if (verdicts.size >= MAX_CACHED_PATTERNS) verdicts.clear();
    verdicts.set(pattern, verdict);
  }
  return verdict;
}

function judge(pattern: string): Verdict {
  if (pattern.length <= MAX_PATTERN_LENGTH && PLAIN.test(pattern)) {
    return { matchesEmpty: pattern.split('|').some((branch) => !branch.replaceAll('.*', '')) };
  }
  const compiled = compile(pattern);
  if (typeof compiled === 'string') return { problem: compiled, matchesEmpty: false };
  return { matchesEmpty: compiled.matches('') };
}

/** The compiled pattern, or the reason why there is none. */
function compile(pattern: string): RE2JS | string {
  if (pattern.length > MAX_PATTERN_LENGTH) {
    return `longer than the limit of ${MAX_PATTERN_LENGTH} characters`;
  }
  if (repeatedLength(pattern) > MAX_REPEATED_LENGTH) {
    return `its counted repetitions expand past the limit of ${MAX_REPEATED_LENGTH} characters`;
  }
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException)) return 'too large or too deeply nested';
    const fragment = error.getPattern() ?? '';
    if (/^\(\?<?[=!]/.test(fragment)) return 'RE2 has no lookahead or lookbehind';
    if (/^\\[1-9]$/.test(fragment)) return 'RE2 has no backreferences';
    return error.getDescription();
  }
}

const PIECE = /\\[pPx]\{\w*\}|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]?|\{(\d+)(?:,(\d*))?\}|./gs;

/** Roughly how long the pattern is with every `x{n}` written out. */
function repeatedLength(pattern: string): number {
  if (!pattern.includes('{')) return pattern.length;
  const groupStarts: number[] = [];
  let total = 0;
  let operandStart = 0;
  for (const [piece, least, most] of pattern.matchAll(PIECE)) {
    if (least !== undefined) {
      // The compiler refuses a count above 1000, with a better reason.
      const count = Math.min(Math.max(Number(most || least), 1), 1000);
      total += (total - operandStart) * (count - 1);
      if (total > MAX_REPEATED_LENGTH) break;
      continue;
    }
    if (piece === '(') groupStarts.push(total);
    operandStart = piece === ')' ? (groupStarts.pop() ?? 0) : total;
    total += 1;
  }
  return total;
}
