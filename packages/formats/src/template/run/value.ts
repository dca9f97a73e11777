import { unquote } from '../constants.ts';
import type { Token } from '../lexer.ts';
import { TYPES, type Type, type TypeInfo } from './types.ts';

/** What is known of a value in every run. Nothing is reported about one of unknown type. */
export interface Value {
  readonly type?: Type;
  readonly constant?: string | number | boolean;
  /** The string that a constant text was written as. */
  readonly source?: Token;
  /** Written as an argument, where Go converts a number to the type that is wanted. */
  readonly isLiteral?: boolean;
  readonly isNeverEmpty?: boolean;
  /** Why this text never spells a number, if that is so. */
  readonly whyNoNumber?: () => string | undefined;
  /** It is made from the alert's value. */
  readonly followsValue?: boolean;
  /** What is known of a field or a map's entry, beyond its type. */
  readonly entry?: (name: string) => Value | undefined;
}

export const UNKNOWN: Value = {};

/** Of a longer string only the type is kept, since a variable can hand it to any number of calls. */
const LONGEST_CONSTANT = 2000;

export function infoOf({ type }: Value): TypeInfo | undefined {
  return type && TYPES[type];
}

/** What `if` makes of it, where that is always the same. */
export function truthOf(value: Value): boolean | undefined {
  if (value.constant !== undefined) return Boolean(value.constant);
  const kind = infoOf(value)?.kind;
  if (kind === 'nil') return false;
  return value.isNeverEmpty || kind === 'struct' || kind === 'pointer' ? true : undefined;
}

/** What holds whichever of them it is. */
export function oneOf(values: readonly Value[]): Value {
  const [first = UNKNOWN] = values;
  if (values.length === 1) return { ...first, isLiteral: false };
  return {
    type: values.every(({ type }) => type === first.type) ? first.type : undefined,
    followsValue: values.some(({ followsValue }) => followsValue),
  };
}

/** Of a string, a character, a number, `true`, `false` or `nil`. */
export function literalValue(token: Token): Value {
  const { kind, text } = token;
  if (kind === 'number') return { ...numberValue(text), isLiteral: true };
  if (kind === 'character') return { type: 'int', isLiteral: true };
  if (text === 'nil') return { type: 'nil', isLiteral: true };
  if (kind === 'word') return { type: 'bool', constant: text === 'true', isLiteral: true };
  if (text.length > LONGEST_CONSTANT) return { type: 'text', isLiteral: true };
  const unquoted = unquote(text);
  const constant = 'value' in unquoted ? unquoted.value : undefined;
  return { type: 'text', constant, source: token, isLiteral: true };
}

function numberValue(written: string): Value {
  const text = written.toLowerCase().replaceAll('_', '');
  if (text.endsWith('i')) return { type: 'complex' };
  // Go takes a signed hexadecimal with an e for a float.
  const isFloat = (text.startsWith('0x') ? /[.p]/ : /[.ep]/).test(text);
  const isDecimal = isFloat ? !text.includes('x') : /^[+-]?(?:0|[1-9]\d{0,14})$/.test(text);
  return { type: isFloat ? 'float' : 'int', constant: isDecimal ? Number(text) : undefined };
}

/** Accepts all that Go's ParseFloat does, and a little more. */
export function maySpellNumber(text: string): boolean {
  return /^[+-]?(?:inf(?:inity)?|nan|0x[\da-f_.p+-]+|(?=\.?\d)[\d_]*(?:\.[\d_]*)?(?:e[+-]?[\d_]+)?)$/i.test(
    text,
  );
}
