const ASCII_CASE_BIT = 0x20;

/**
 * At most `most` of the names, in their order: those that share the most with `written` at their
 * start and end. A tenant may have a million, and comparing each in full would hold the event loop.
 */
export function shortlist(
  written: string,
  known: readonly string[],
  most: number,
): readonly string[] {
  if (known.length <= most) return known;
  const likeness = new Uint16Array(known.length);
  for (const [index, name] of known.entries()) likeness[index] = sharedEnds(written, name);
  const least = likeness.toSorted().at(-most) ?? 0;
  let roomForTies = most - likeness.filter((each) => each > least).length;
  return known.filter((_, index) => {
    const each = likeness[index] ?? 0;
    return each > least || (each === least && roomForTies-- > 0);
  });
}

function sharedEnds(left: string, right: string): number {
  const length = Math.min(left.length, right.length);
  const agree = (inLeft: number, inRight: number): boolean =>
    (left.charCodeAt(inLeft) | ASCII_CASE_BIT) === (right.charCodeAt(inRight) | ASCII_CASE_BIT);
  let [start, end] = [0, 0];
  while (start < length && agree(start, start)) start++;
  while (start + end < length && agree(left.length - 1 - end, right.length - 1 - end)) end++;
  return start + end;
}
