import type { Duration, Expression, NumberLiteral, Suffix, Suffixed } from './ast.ts';
import { withArticle } from './check-call.ts';
import { FEATURES } from './features.ts';
import { readNumber } from './numbers.ts';
import type { Report } from './report.ts';
import type { Token } from './token.ts';

const MAX_SECONDS = 2 ** 63 / 1e9;

/** What the suffixes so far have made of the operand. */
interface Target {
  readonly shape: 'selector' | 'range' | 'other';
  readonly type: Expression['type'];
  readonly offset?: 'fixed' | 'computed';
  readonly at?: 'fixed' | 'computed';
}

export function checkNumber(number: NumberLiteral, report: Report): void {
  checkSpelling(number.token, report);
  if (!number.hasUnit) return;
  report.uses(number, FEATURES.durationAsNumber);
  if (number.value === 0) report.uses(number, FEATURES.zeroWithUnit);
}

function checkSpelling(token: Token, report: Report): void {
  if (token.text.includes('_')) report.uses(token, FEATURES.digitSeparator);
  // Later lexers take that digit for an exponent, and stumble over what follows it.
  if (/^0x[\da-f]e([-+e_]|$)/i.test(report.source.slice(token.from, token.from + 5))) {
    report.uses(token, FEATURES.hexadecimalExponent);
  }
}

export function checkSuffixes({ operand, suffixes }: Suffixed, report: Report): void {
  let target: Target = {
    shape: operand.kind === 'selector' ? 'selector' : 'other',
    type: operand.type,
  };
  for (const suffix of suffixes) {
    const misplaced = placementProblem(suffix, target);
    if (misplaced) report.error('promql-invalid-modifier', suffix, misplaced);
    target = applySuffix(suffix, target, report);
  }
}

function placementProblem(
  { kind }: Suffix,
  { shape, type, offset, at }: Target,
): string | undefined {
  if (kind === 'subquery') {
    if (!type || type === 'instant vector') return undefined;
    return `a subquery needs an instant vector before it, not ${withArticle(type)}`;
  }
  if (kind === 'range') {
    if (shape === 'range') return 'there is already a range; remove one';
    if (shape === 'other')
      return 'a range goes directly after a selector; move it there, or make it a subquery, as in [5m:]';
    if (offset !== 'fixed' && at !== 'fixed') return undefined;
    return `the range must come before ${offset === 'fixed' ? 'offset' : '@'}`;
  }
  if (shape === 'other')
    return `${kind} goes directly after a selector, a range or a subquery; move it there`;
  return (kind === 'offset' ? offset : at) ? `${kind} is given twice; remove one` : undefined;
}

function applySuffix(suffix: Suffix, target: Target, report: Report): Target {
  if (suffix.kind === '@') {
    if (suffix.time) checkTime(suffix.time, report);
    return { ...target, at: suffix.time ? 'fixed' : 'computed' };
  }
  const isOffset = suffix.kind === 'offset';
  const [seconds] = suffix.durations.map((duration) => checkDuration(duration, isOffset, report));
  if (suffix.kind === 'subquery') {
    checkColon(suffix.colon, report);
    if (!suffix.durations[0]?.some(({ kind }) => kind === 'number')) {
      report.warning(
        'invalid-duration',
        suffix,
        'Cortex may refuse step() as the range of a subquery; write a fixed duration',
      );
    }
    return { shape: 'range', type: 'range vector' };
  }
  if (suffix.kind === 'range') return { ...target, shape: 'range', type: 'range vector' };
  // To Prometheus, an offset of zero is no offset.
  return seconds === 0
    ? target
    : { ...target, offset: seconds === undefined ? 'computed' : 'fixed' };
}

function checkColon(colon: Token, report: Report): void {
  if (report.source[colon.from] === ':') return;
  report.uses(colon, FEATURES.letterAsColon);
  report.warning(
    'unitless-duration',
    colon,
    'this letter is not read as a unit; write the unit directly after its number, as in 5m',
  );
}

function checkTime(time: NumberLiteral, report: Report): void {
  checkNumber(time, report);
  if (!(Math.abs(time.value) < 2 ** 63)) {
    report.error(
      'promql-invalid-modifier',
      time,
      'the time after @ is out of range; give a Unix time in seconds',
    );
  }
}

/** Returns the seconds of a fixed duration. */
function checkDuration(tokens: Duration, isOffset: boolean, report: Report): number | undefined {
  const start = tokens.findIndex(({ kind }) => kind !== 'sign');
  const token = tokens[start];
  if (token?.kind !== 'number' || start < tokens.length - 1) {
    checkComputedDuration(tokens, isOffset, report);
    return undefined;
  }
  const { value, hasUnit } = readNumber(token);
  const minuses = tokens.filter(({ text }) => text === '-').length;
  const seconds = minuses % 2 === 0 ? value : -value;
  const isPlain = start === 0 || (isOffset && start === 1 && minuses === 1);
  const isTooShort = !(seconds > 0) && (hasUnit || !isPlain || seconds !== 0);
  if (!isOffset && (isTooShort || token.text === 'inf')) {
    report.error(
      'invalid-duration',
      token,
      'a range or step must be a duration above zero, such as 5m',
    );
    return seconds;
  }
  checkSpelling(token, report);
  if (!isPlain) report.uses(token, FEATURES.signedDuration);
  if (!hasUnit) report.uses(token, FEATURES.numberAsDuration);
  if (value > MAX_SECONDS) report.uses(token, FEATURES.endlessDuration);
  if (value === 0 && hasUnit) report.uses(token, FEATURES.zeroWithUnit);
  if (value === 0 && !isOffset) report.uses(token, FEATURES.zeroRange);
  return seconds;
}

/** Prometheus keeps arithmetic and parentheses behind a switch that no Cortex sets, but not calls. */
function checkComputedDuration(tokens: Duration, isOffset: boolean, report: Report): void {
  const call = tokens.find(({ kind }) => kind === 'durationFunction');
  const isSignedOffset = isOffset && call !== undefined && tokens[0]?.kind === 'sign';
  const arithmetic = tokens.find(({ kind, text }, index) => {
    if (text !== '(') return kind === 'operator';
    return tokens[index - 1]?.kind !== 'durationFunction' && !(isSignedOffset && index === 1);
  });
  if (arithmetic) {
    report.error(
      'invalid-duration',
      arithmetic,
      'no supported Cortex enables arithmetic or parentheses in a duration; write the result, as in 1h30m',
    );
  } else if (call) {
    report.uses(call, FEATURES.durationFunction);
  }
  for (const token of tokens.filter(({ kind }) => kind === 'number')) {
    if (readNumber(token).value > MAX_SECONDS) report.uses(token, FEATURES.endlessDuration);
  }
}
