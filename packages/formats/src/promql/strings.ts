import { isUtf8 } from 'node:buffer';
import { excerpt, SyntaxProblem, type Token } from './token.ts';

export interface StringValue {
  readonly value: string;
  /** Escapes such as `\xff` can spell bytes that are not text. */
  readonly isUtf8: boolean;
}

const NAMED_ESCAPES = new Map(
  Object.entries({ a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', '\\': '\\' }),
);
const ESCAPE = /\\(?:[0-7]{3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)/gsu;

/** A PromQL string literal that stands for exactly this text. */
export function quotePromqlString(text: string): string {
  // PromQL has JSON's escapes, but takes no lone surrogate, and U+FFFD only when escaped.
  return JSON.stringify(text.replace(/\p{Cs}/gu, '\ufffd')).replaceAll('\ufffd', '\\ufffd');
}

export function readString({ text, from }: Token): StringValue {
  const body = text.slice(1, -1);
  const damaged = body.search(/[\ufffd\p{Cs}]/u);
  if (damaged >= 0) {
    throw new SyntaxProblem(
      from + 1 + damaged,
      'the string holds a damaged character (U+FFFD); retype it, or write \\ufffd',
    );
  }
  if (text.startsWith('`') || !body.includes('\\')) return { value: body, isUtf8: true };

  const pieces: Buffer[] = [];
  let copied = 0;
  for (const { 0: sequence, index } of body.matchAll(ESCAPE)) {
    const escaped = escapedBytes(sequence, text.charAt(0));
    if (!escaped) throw new SyntaxProblem(from + 1 + index, describeBadEscape(sequence));
    pieces.push(Buffer.from(body.slice(copied, index)), escaped);
    copied = index + sequence.length;
  }
  const bytes = Buffer.concat([...pieces, Buffer.from(body.slice(copied))]);
  return { value: bytes.toString(), isUtf8: isUtf8(bytes) };
}

function escapedBytes(sequence: string, quote: string): Buffer | undefined {
  const letter = sequence.charAt(1);
  if (sequence.length < 4) {
    const character = letter === quote ? quote : NAMED_ESCAPES.get(letter);
    return character === undefined ? undefined : Buffer.from(character);
  }
  if (letter === 'u' || letter === 'U') {
    const code = Number.parseInt(sequence.slice(2), 16);
    const isCharacter = code < 0xd800 || (code > 0xdfff && code <= 0x10ffff);
    return isCharacter ? Buffer.from(String.fromCodePoint(code)) : undefined;
  }
  const byte = Number.parseInt(sequence.slice(letter === 'x' ? 2 : 1), letter === 'x' ? 16 : 8);
  return byte <= 0xff ? Buffer.of(byte) : undefined;
}

function describeBadEscape(sequence: string): string {
  const shown = excerpt(sequence);
  if (sequence.length >= 4) return `the escape ${shown} is not a character`;
  if (/["']/.test(sequence)) return `this string needs no escape in ${shown}; drop the backslash`;
  return `unknown escape ${shown}; write \\${shown}, or put the string in backticks`;
}
