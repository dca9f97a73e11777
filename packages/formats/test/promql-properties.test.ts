import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { RE2JS } from 're2js';
import { checkPromql, forceMatchers, quotePromqlString } from '../src/index.ts';
import { matchesWhole, regexProblem } from '../src/regex.ts';

const RUNS = { seed: 1, numRuns: 500 };

const joined = (pieces: string, separator: string, maxLength: number) =>
  fc
    .array(fc.constantFrom(...pieces.split(' ')), { maxLength })
    .map((parts) => parts.join(separator));

const PIECES = String.raw`a sum rate info by on group_left bool offset or step min start ( ) [ ] { } , : @ - ^ == = =~ 1 5m "a" "\ ' # a[5m] a{ sum( ()`;
const anyText = fc.oneof(
  joined(PIECES, ' ', 8),
  joined(PIECES, '', 8),
  fc.string({ unit: 'binary' }),
);

/** Valid instant vectors, with § wherever a forced matcher belongs. */
const { vector } = fc.letrec<{ vector: string }>((tie) => ({
  vector: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom('a{§}', 'offset{§} offset 1m', 'sum{§ # b\n}', 'rate(a:b{§}[5m])', 'vector(1)'),
    tie('vector').map((inner) => `sum by (a) (${inner})`),
    tie('vector').map((inner) => `-max_over_time((${inner})[1h:] @ 1)`),
    fc
      .tuple(
        tie('vector'),
        fc.constantFrom('+', '^', 'OR', '> bool', '* on (a) group_left ()'),
        tie('vector'),
      )
      .map((parts) => parts.join(' ')),
  ),
}));

test('any text gives one-line findings with a position inside it', () => {
  fc.assert(
    fc.property(anyText, (expr) => {
      for (const { message, position } of checkPromql(expr)) {
        expect(message).toMatch(/^[^\r\n]+$/);
        expect(position?.offset).toBeLessThan(Math.max(expr.length, 1));
      }
    }),
    { ...RUNS, numRuns: 3000 },
  );
});

test('forcing reaches every selector, keeps an expression valid, and is done once', () => {
  fc.assert(
    fc.property(vector, fc.string({ unit: 'binary' }), (marked, ns) => {
      const expr = marked.replaceAll('{§}', '').replaceAll('§', '');
      const forced = forceMatchers(expr, { ns });
      expect(forced).toBe(marked.replaceAll('§', () => `ns=${quotePromqlString(ns)}`));
      expect([...checkPromql(expr), ...checkPromql(forced)]).toEqual([]);
      expect(forceMatchers(forced, { ns })).toBe(forced);
    }),
    RUNS,
  );
});

test('the shortcuts for patterns agree with a full compile', () => {
  const compile = (pattern: string) => {
    try {
      return RE2JS.compile(pattern);
    } catch {
      return undefined;
    }
  };
  fc.assert(
    fc.property(
      joined(String.raw`a . .* .+ * ? | ( ) [ ] {2} {0,3} {02} \Q \E \b ^ $`, '', 5),
      (pattern) => {
        const compiled = compile(pattern);
        expect(regexProblem(pattern) === undefined).toBe(compiled !== undefined);
        for (const text of ['', 'aa']) {
          expect(matchesWhole(pattern, text)).toBe(compiled?.matches(text) ?? false);
        }
      },
    ),
    { ...RUNS, numRuns: 2000 },
  );
});

test.each(['(secret', '[secret', '(?P<secret!>a)', '\\p{secret}', 'secret**'])(
  'the problem with %s does not quote it',
  (pattern) => {
    expect(regexProblem(pattern)).not.toContain('secret');
  },
);
