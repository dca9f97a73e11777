import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { table, truncate, wrap } from '../src/layout.ts';

const widest = (lines: string[]) => Math.max(0, ...lines.map((line) => [...line].length));
const text = fc.string({
  unit: fc.constantFrom('a', 'b', ' ', '😀', '\n', '\u001b'),
  maxLength: 200,
  size: 'max',
});

test('wrap breaks between words, and inside one only where no line can hold it', () => {
  expect(wrap('one two three four five', 14, '- ', '  ')).toEqual([
    '- one two',
    '  three four',
    '  five',
  ]);
  expect(wrap('see https://example.com/a/b', 12)).toEqual(['see', 'https://exam', 'ple.com/a/b']);
});

test('wrap keeps to the width, and loses only spaces', () => {
  fc.assert(
    fc.property(text, (written) => {
      const lines = wrap(written, 20, '  ');
      expect(widest(lines)).toBeLessThanOrEqual(20);
      expect(lines.join('').replaceAll(' ', '')).toBe(truncate(written, 200).replaceAll(' ', ''));
    }),
    { seed: 1 },
  );
});

test('a table cuts its widest column first', () => {
  const rows = [
    ['NAME', 'LABELS', 'AGE'],
    ['Down', 'instance="a-very-long-name"', '5m'],
  ];
  expect(table(rows, 24)).toEqual(['NAME  LABELS         AGE', 'Down  instance="a-…  5m']);
});

test('no text makes a table too wide, or steers the terminal', () => {
  fc.assert(
    fc.property(fc.array(fc.array(text, { maxLength: 5 })), (rows) => {
      const lines = table(rows, 40, '  ');
      expect(widest(lines)).toBeLessThanOrEqual(40);
      expect(lines.join('')).not.toMatch(/\p{Cc}/u);
    }),
    { seed: 1 },
  );
});
