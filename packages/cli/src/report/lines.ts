import type { FileOffset } from '../input/located-finding.ts';
import type { Source } from '../input/source.ts';

export interface LineAndColumn {
  /** From 1, like the column, which counts characters. */
  readonly line: number;
  readonly column: number;
  /** The offset within the line's text. */
  readonly index: number;
}

interface Lines {
  readonly texts: readonly string[];
  readonly starts: readonly number[];
  /** Where the characters that take two code units end. */
  readonly pairEnds: readonly number[];
}

const split = new WeakMap<Source, Lines>();

export function linesOf(source: Source): Lines {
  const known = split.get(source);
  if (known) return known;
  const breaks = [...source.text.matchAll(/\r\n?|\n/g)];
  const lines = {
    texts: source.text.split(/\r\n?|\n/),
    starts: [0, ...breaks.map((match) => match.index + match[0].length)],
    pairEnds: [...source.text.matchAll(/[\u{10000}-\u{10ffff}]/gu)].map(({ index }) => index + 2),
  };
  split.set(source, lines);
  return lines;
}

export function lineAndColumnAt({ source, offset }: FileOffset): LineAndColumn {
  const { texts, starts, pairEnds } = linesOf(source);
  const line = countUpTo(starts, offset);
  const start = starts[line - 1] ?? 0;
  const index = Math.min(offset - start, texts[line - 1]?.length ?? 0);
  const pairs = countUpTo(pairEnds, start + index) - countUpTo(pairEnds, start);
  return { line, column: index - pairs + 1, index };
}

/** By bisection, since a generated file may have thousands of findings on its one line. */
function countUpTo(ascending: readonly number[], limit: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if ((ascending[middle] ?? 0) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** As `file:line:column`. */
export function formatLocation(at: FileOffset): string {
  const { line, column } = lineAndColumnAt(at);
  return `${at.source.name}:${line}:${column}`;
}
