import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { sharedPieces } from '../src/shared-pieces.ts';

test('the shared pieces are those that a plain search finds', () => {
  // "Aa" and "BB" have the same hash.
  const text = fc.string({ unit: fc.constantFrom('Aa', 'BB', 'é'), maxLength: 12 });
  fc.assert(
    fc.property(text, fc.array(text), (short, sources) => {
      const expected = [...short]
        .map((_, start) => [start, start + 4])
        .filter(
          ([start, end]) =>
            end <= short.length && sources.some((each) => each.includes(short.slice(start, end))),
        );
      expect(sharedPieces(short, sources, 4)).toEqual(expected);
    }),
    { seed: 1, numRuns: 300 },
  );
});
