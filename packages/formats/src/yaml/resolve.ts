import { isNull, type YamlScalar } from './node.ts';

/** A bigint is an integer and a number is a float, as Go tells them apart. */
export type Resolved = null | boolean | bigint | number | string;

const TRUE = /^(?:y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(?:n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const INTEGER = /^([-+]?)(0x[\da-f]+|0b[01]+|0o?[0-7]+|0|[1-9]\d*)$/i;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;
const MAX_NUMBER_LENGTH = 400;

const TYPES_OF_TAG = new Map([
  ['!!bool', ['boolean']],
  ['!!int', ['bigint']],
  ['!!float', ['bigint', 'number']],
  ['!!null', []],
]);

/** What Go's yaml.v2 takes a scalar for, or undefined if its tag contradicts its text. */
export function resolveScalar(scalar: YamlScalar): Resolved | undefined {
  if (isNull(scalar)) return null;
  const { text, tag, plain } = scalar;
  if (tag === undefined) return plain ? resolveText(text) : text;
  if (tag === '!!timestamp') return /^\d{4}-\d\d?-\d\d?(?:$|[Tt ])/.test(text) ? text : undefined;
  const types = TYPES_OF_TAG.get(tag);
  if (!types) return text;
  const value = resolveText(text);
  return types.includes(typeof value) ? value : undefined;
}

function resolveText(text: string): Resolved {
  if (TRUE.test(text)) return true;
  if (FALSE.test(text)) return false;
  if (!/^[-+.\d]/.test(text) || text.length > MAX_NUMBER_LENGTH) return text;
  if (/^\.(?:nan|NaN|NAN)$/.test(text)) return Number.NaN;
  if (/^[-+]?\.(?:inf|Inf|INF)$/.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  // After a leading dot, Go takes an underscore only between digits.
  const digits = text.replace(text.startsWith('.') ? /(?<=\d)_(?=\d)/g : /_/g, '');
  const [, sign, magnitude] = INTEGER.exec(digits) ?? [];
  if (magnitude) {
    const value = BigInt(magnitude.replace(/^0(?=\d)/, '0o')) * (sign === '-' ? -1n : 1n);
    if (value >= -(2n ** 63n) && value < 2n ** (sign ? 63n : 64n)) return value;
  }
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text;
}
