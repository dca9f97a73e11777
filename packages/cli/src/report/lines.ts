import type { Source } from '../input/source.ts';

export interface Place {
  /** From 1, like the column, which counts characters. */
  readonly line: number;
  readonly column: number;
  /** Of the place within its line's text. */
  readonly index: number;
}

export interface Lines {
  readonly texts: readonly string[];
  readonly starts: readonly number[];
}

const split = new WeakMap<Source, Lines>();

export function linesOf(source: Source): Lines {
  const known = split.get(source);
  if (known) return known;
  const breaks = [...source.text.matchAll(/\r\n?|\n/g)];
  const lines = {
    texts: source.text.split(/\r\n?|\n/),
    starts: [0, ...breaks.map((match) => match.index + match[0].length)],
  };
  split.set(source, lines);
  return lines;
}

export function placeOf({ source, offset }: { source: Source; offset: number }): Place {
  const { texts, starts } = linesOf(source);
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  const before = (texts[low] ?? '').slice(0, offset - (starts[low] ?? 0));
  const pairs = before.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0;
  return { line: low + 1, column: before.length - pairs + 1, index: before.length };
}

export function describePlace(at: { source: Source; offset: number }): string {
  const { line, column } = placeOf(at);
  return `${at.source.name}:${line}:${column}`;
}
