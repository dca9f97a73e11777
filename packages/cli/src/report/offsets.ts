import type { YamlNode, YamlScalar } from '@crossplane-cortex/formats';

const SPACE = /[ \t\r\n\u0085\u2028\u2029]/;
const SPACES = new RegExp(SPACE, 'g');

/** Where a node starts for a reader: at its quote, or at the first word of a block. */
export function startOf(source: string, node: YamlNode): number {
  const offset = node.offset ?? 0;
  if (node.kind !== 'scalar' || !/[|>]/.test(source[offset] ?? '')) return offset;
  return node.text.trim() ? offsetInScalar(source, node, node.text.search(/\S/)) : offset;
}

/**
 * Where the character at `index` of a scalar's text is written. Indenting and folding change only
 * white space, so the nth other character of the text is the nth of the source, escapes aside.
 */
export function offsetInScalar(source: string, scalar: YamlScalar, index: number): number {
  const { text } = scalar;
  const blanks = /^[ \t]*/.exec(text.slice(index))?.[0].length ?? 0;
  const isAtLineEnd = SPACE.test(text[index + blanks] ?? '\n');
  let wanted = text.slice(0, index).replace(SPACES, '').length;

  const { quote, start } = openingOf(source, scalar);
  let at = start;
  let afterLast = at;
  while (at < source.length && !(isAtLineEnd && wanted <= 0)) {
    const { written, counted } = unitAt(source, at, quote);
    if (counted > 0 && wanted <= 0) return Math.max(afterLast, at - blanks);
    wanted -= counted;
    at += written;
    if (counted > 0) afterLast = at;
  }
  return afterLast;
}

/** Where a scalar's content starts: after its quote, or after the line that opens its block. */
function openingOf(
  source: string,
  { plain, offset = 0 }: YamlScalar,
): { quote?: string; start: number } {
  if (plain) return { start: offset };
  const first = source[offset];
  if (first === '"' || first === "'") return { quote: first, start: offset + 1 };
  return { start: offset + (/^[|>].*(\r\n?|\n)?/.exec(source.slice(offset))?.[0].length ?? 0) };
}

/** How long the next piece of source is, and how many characters other than space it stands for. */
function unitAt(source: string, at: number, quote?: string): { written: number; counted: number } {
  const character = source[at] ?? '';
  if (quote === "'" && character === "'") return { written: 2, counted: 1 };
  if (quote !== '"' || character !== '\\') {
    return { written: 1, counted: SPACE.test(character) ? 0 : 1 };
  }
  const letter = source[at + 1] ?? '';
  const digits = { x: 2, u: 4, U: 8 }[letter];
  if (!digits) return { written: 2, counted: /[ntrNLP \t\r\n]/.test(letter) ? 0 : 1 };
  const code = Number.parseInt(source.slice(at + 2, at + 2 + digits), 16);
  if (code > 0xffff) return { written: 2 + digits, counted: 2 };
  return { written: 2 + digits, counted: SPACE.test(String.fromCharCode(code)) ? 0 : 1 };
}
