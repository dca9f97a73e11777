import { isUtf8 } from 'node:buffer';

const BYTE = String.raw`\\x[\da-fA-F]{2}|\\[0-3][0-7]{2}`;
const ESCAPE = new RegExp(
  String.raw`((?:${BYTE})+)|\\(u[\da-fA-F]{4}|U[\da-fA-F]{8})|\\(.)`,
  'gsu',
);
const ONE_CHARACTER = new RegExp(String.raw`^'(?:[^\\]|${BYTE}|\\u.{4}|\\U.{8}|\\.)'$`, 'u');
const SHORT_ESCAPES = new Map([...'abfnrtv\\'].map((key, i) => [key, '\x07\b\f\n\r\t\v\\'[i]]));

/** The value of a quoted constant, or where its first bad escape starts. */
export function unquote(literal: string): { value: string } | { badEscapeAt: number } {
  const quote = literal.charAt(0);
  const body = literal.slice(1, -1);
  if (quote === '`') return { value: body.replaceAll('\r', '') };
  if (!body.includes('\\')) return { value: body };
  let value = '';
  let copied = 0;
  for (const { 0: written, 1: bytes, 2: code, 3: letter = '', index } of body.matchAll(ESCAPE)) {
    let meant = letter === quote ? quote : SHORT_ESCAPES.get(letter);
    if (bytes) meant = decodeBytes(bytes);
    if (code) meant = decodeCodePoint(Number.parseInt(code.slice(1), 16));
    if (meant === undefined) return { badEscapeAt: index + 1 };
    value += body.slice(copied, index) + meant;
    copied = index + written.length;
  }
  return { value: value + body.slice(copied) };
}

export function holdsOneCharacter(literal: string): boolean {
  return ONE_CHARACTER.test(literal);
}

function decodeBytes(escapes: string): string {
  const bytes = escapes
    .split('\\')
    .slice(1)
    .map((digits) => Number(digits.startsWith('x') ? `0${digits}` : `0o${digits}`));
  const buffer = Buffer.from(bytes);
  if (isUtf8(buffer)) return buffer.toString();
  // Lone surrogates keep different names different where Go's bytes are not text.
  return bytes.map((byte) => String.fromCharCode(byte < 0x80 ? byte : 0xdc00 + byte)).join('');
}

function decodeCodePoint(code: number): string | undefined {
  const isValid = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return isValid ? String.fromCodePoint(code) : undefined;
}

const INTEGER = /^([+-]?)(0x[\da-f]+|0o[0-7]+|0b[01]+|0[0-7]*|[1-9]\d*)$/;
const DECIMAL_FLOAT = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/;
const HEX_FLOAT = /^[+-]?0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/;
/** An underscore stands between two digits, or between a base's prefix and a digit. */
const STRAY_UNDERSCORE = /(?<!\d|0[ob])_|_(?!\d)/;
const STRAY_HEX_UNDERSCORE = /(?<![\da-fx])_|_(?![\da-f])/;

/** Whether Go reads this as an integer of 64 bits, a finite float, or a complex number. */
export function isNumber(written: string): boolean {
  if (written.endsWith('i')) return isComplex(written.slice(0, -1).toLowerCase());
  const text = written.toLowerCase();
  return isInteger(text) || (/[.ep]/.test(text) && isFloat(text));
}

function isComplex(text: string): boolean {
  const exponent = /^[+-]?0x/.test(text) ? /(?<=[^p])[+-]/ : /(?<=[^e])[+-]/;
  const cut = text.search(exponent);
  if (cut < 0 || isFloat(text)) return isFloat(text);
  return isFloat(text.slice(0, cut)) && isFloat(text.slice(cut));
}

function isInteger(text: string): boolean {
  const [, sign, digits] = INTEGER.exec(withoutUnderscores(text)) ?? [];
  if (digits === undefined) return false;
  const short = digits.replace(/^0([xob]?)0*(?=.)/, (_, base: string) => `0${base || 'o'}`);
  if (short.length > 66) return false;
  const size = BigInt(short);
  if (sign === '') return size < 2n ** 64n;
  return sign === '-' ? size <= 2n ** 63n : size < 2n ** 63n;
}

function isFloat(text: string): boolean {
  const plain = withoutUnderscores(text);
  if (DECIMAL_FLOAT.test(plain)) return Number.isFinite(Number(plain));
  const [, whole, fraction = '', exponent] = HEX_FLOAT.exec(plain) ?? [];
  if (whole === undefined) return false;
  const digits = `${whole}${fraction}`.replace(/^0+/, '');
  if (digits === '') return true;
  const leading = digits.slice(0, 16);
  const mantissa = Number(`0x${leading}`) / 16 ** (leading.length - 1);
  const scale = Number(exponent) + 4 * (digits.length - 1 - fraction.length);
  return Number.isFinite(mantissa * 2 ** scale);
}

/** Empty, which is no number, if an underscore is out of place. */
function withoutUnderscores(text: string): string {
  const stray = /^[+-]?0x/.test(text) ? STRAY_HEX_UNDERSCORE : STRAY_UNDERSCORE;
  return stray.test(text) ? '' : text.replaceAll('_', '');
}
