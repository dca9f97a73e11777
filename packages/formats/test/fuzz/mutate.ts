import fc from 'fast-check';

/** Far above real use. Work that grows with the square of the length shows well before this. */
const MAX_LENGTH = 100_000;

const position = fc.nat(100_000);

/**
 * Texts made from `seeds` by a few edits. Repeating a short piece, or wrapping a piece in a pair again
 * and again, is what finds slow inputs and deep recursion.
 */
export function mutationsOf(seeds: string[], tokens: string[], maxRepeats: number) {
  const seed = fc.noBias(fc.constantFrom(...seeds));
  const token = fc.noBias(
    fc.oneof(
      { weight: 6, arbitrary: fc.constantFrom(...tokens) },
      { weight: 1, arbitrary: fc.string({ unit: 'binary', minLength: 1, maxLength: 2 }) },
      { weight: 1, arbitrary: seed },
    ),
  );
  const times = fc.oneof(
    { weight: 12, arbitrary: fc.integer({ min: 1, max: 3 }) },
    { weight: 1, arbitrary: fc.noBias(fc.integer({ min: 1, max: maxRepeats })) },
  );
  const edit = fc.record({
    kind: fc.constantFrom('insert', 'replace', 'delete', 'repeat', 'wrap'),
    at: fc.noBias(position),
    length: fc.integer({ min: 1, max: 24 }),
    left: token,
    right: token,
    times,
  });
  return fc
    .tuple(seed, fc.array(edit, { minLength: 1, maxLength: 4 }))
    .map(([text, edits]) => edits.reduce(applyEdit, text));
}

function applyEdit(text: string, { kind, at, length, left, right, times }) {
  const start = at % (text.length + 1);
  const piece = text.slice(start, start + length);
  const room = Math.max(0, MAX_LENGTH - text.length);
  const many = (unit: string, unitLength = unit.length) =>
    unit.repeat(Math.min(times, Math.floor(room / (unitLength || 1))));
  const pair = left.length + right.length;
  const edited = {
    insert: () => many(left) + piece,
    replace: () => left,
    delete: () => '',
    repeat: () => piece + many(piece),
    wrap: () => many(left, pair) + piece + many(right, pair),
  }[kind]();
  return text.slice(0, start) + edited + text.slice(start + length);
}
