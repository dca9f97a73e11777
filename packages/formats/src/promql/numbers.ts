import { DURATION_PATTERN, parseDuration } from '../duration.ts';
import { excerpt, SyntaxProblem, type Token } from './token.ts';

export interface NumberValue {
  /** A duration counts in seconds. */
  readonly value: number;
  readonly hasUnit: boolean;
}

const DIGITS = String.raw`\d+(?:_\d+)*`;
const DECIMAL = new RegExp(
  `^(?:${DIGITS}(?:\\.(?:${DIGITS})?)?|\\.${DIGITS})(?:e[+-]?${DIGITS})?$`,
  'i',
);
/** Most numbers are these, which JavaScript reads as Go does. */
const SIMPLE = /^(?:0|[1-9]\d{0,15})(?:\.\d+)?$/;
const HEXADECIMAL = /^0x_?[\da-f]+(?:_[\da-f]+)*$/i;
const OCTAL = /^0[0-7]{1,21}$/;

export function readNumber(token: Token): NumberValue {
  const { text, from } = token;
  if (SIMPLE.test(text)) return { value: Number(text), hasUnit: false };
  if (text === 'inf') return { value: Number.POSITIVE_INFINITY, hasUnit: false };
  if (text === 'nan') return { value: Number.NaN, hasUnit: false };
  if (DECIMAL.test(text) || HEXADECIMAL.test(text)) {
    return { value: plainValue(token), hasUnit: false };
  }
  const milliseconds = parseDuration(text);
  if (milliseconds === undefined) throw new SyntaxProblem(from, describeBadNumber(text));
  return { value: milliseconds / 1000, hasUnit: true };
}

function plainValue({ text, from }: Token): number {
  const digits = text.replaceAll('_', '');
  const value = OCTAL.test(digits) ? Number.parseInt(digits, 8) : Number(digits);
  const fits = Number.isFinite(value) && !(HEXADECIMAL.test(text) && BigInt(digits) >= 2n ** 63n);
  if (!fits) throw new SyntaxProblem(from, `the number ${excerpt(text)} is too large`);
  return value;
}

function describeBadNumber(text: string): string {
  const shown = excerpt(text);
  if (DURATION_PATTERN.test(text)) return `the duration ${shown} is longer than 292 years`;
  if (/^\d*\.\d+(ms|[smhdwy])$/.test(text)) {
    return `the duration ${shown} has a fraction; use whole numbers, as in 1h30m`;
  }
  if (/^\d+[a-z][a-z\d]*$/i.test(text) && !/^(0[xbo]|\d+e\d*$)/i.test(text)) {
    return `${shown} is neither a number nor a duration; the units are y, w, d, h, m, s and ms, largest first`;
  }
  return `${shown} is neither a number nor a duration`;
}
