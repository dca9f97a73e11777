import { describe, expect, test } from '@jest/globals';
import { checkPromql, promqlResultType } from '../src/index.ts';

const severities = (expr: string, cortexMinor?: number) =>
  checkPromql(expr, { cortexMinor }).map(({ severity }) => severity);

describe('what every release accepts gives no finding', () => {
  test.each([
    'sum by (job) (rate(http_requests_total{code=~"5..", path!="",}[5m])) > 0.5',
    'SUM(a) WITHOUT (b,) AND ON () c OFFSET 5m',
    'offset offset 5m',
    'and and and or or',
    'sum + by{on="a", inf="b"} * start - fill + limitk + step',
    'sum by (on, bool, offset, sum, atan2) (a)',
    'a * on (b) group_left offset',
    'a > bool ignoring (b) group_right (b) c',
    'a + on () 1',
    '1 < bool 2',
    '1 + -a offset -5m',
    'rate(a[1h30m] @ 100 offset 1d) atan2 b @ end()',
    'max_over_time((a + b)[1h:5m] offset 1m) + max_over_time(a offset 1m [1h:])',
    'a # "comment (\r+ b # {',
    'a{b="#", c=\'\\\'\', d=`\\d\n`, e="\\x41\\101\\u00e9\\U0001F600"}',
    '{"a.b", "c d"="e"}',
    '{a!=""} or {a!~".*"} or {a=~"x{2,}|.+"}',
    'a{b=~"(?P<n>x)(?P<n>y)", c=~`\\Q\\p{Emoji}`, d=~"\\xff"}',
    '0X1F + 1. + .5E-3 + 08 - Inf * nAn',
    ':a:b',
    'label_join(a, "b", ",") + round(a) + hour() + holt_winters(a[1h], 0.5, 0.5)',
    'label_replace(a, ("b"), "$1", "c", "x)(y")',
  ])('%j', (expr) => {
    for (const minor of [undefined, 17, 21]) expect(severities(expr, minor)).toEqual([]);
  });
});

describe('what no release accepts is an error at the place marked §', () => {
  test.each([
    ['§ # nothing', 'empty'],
    ['sum§(rate(a[5m])', 'unclosed ('],
    ['rate(a[5m§)', 'add ] before'],
    ['a§)', 'closes nothing'],
    ['a{b=§"c}', 'unclosed string'],
    ['a{b=§“c”}', 'typographic quote'],
    ['a§\u00a0> 1', 'U+00A0'],
    ['a §= 1', 'with =='],
    ['a{b§=="c"}', 'takes =, not =='],
    ['a{b=§c}', 'quoted string'],
    ['a{b="c" §d="e"}', 'comma'],
    ['a §&& b', 'write and'],
    ['a §adn b', 'did you mean and?'],
    ['a §>', 'value on its right'],
    ['a[§$__rate_interval]', 'variables'],
    ['abs(a,§)', 'remove the comma'],
    ['rate(a[5m]) §by (b)', 'only an aggregation'],
    ['summ(a) §by (b)', 'did you mean sum?'],
    ['a * §group_left b', 'after on(...)'],
    ['§on', 'reserved word'],
    ['sum by (§without) (a)', 'reserved word'],
    ['sum by (§"") (a)', 'not empty'],
    ['a[5m] §anchored', 'no supported Cortex'],
    ['a{b=~"§\\d+"}', 'write \\\\d'],
    ['a{b="§\\ud800"}', 'not a character'],
    ['a{b="§\ufffd"}', 'damaged'],
    ['a{b=~§"*x"}', 'write .*'],
    ['a{b=~§"(?!x)"}', 'lookahead'],
    ['a{b=~§"x{2000}"}', 'repeat count'],
    ['a{b=~§`[\\p{Emoji}]`}', 'Unicode class'],
    ['§{a=~"(x{5})*", b!="c"}', 'needs a metric name'],
    ['a{§__name__="b"}', 'already named'],
    ['§1e999', 'too large'],
    ['a[§1.5h]', 'fraction'],
    ['a[§30m1h]', 'largest first'],
    ['a[§300y]', '292 years'],
    ['a[§0s]', 'above zero'],
    ['a[-§5m]', 'above zero'],
    ['a[5m§+1m]', 'arithmetic'],
    ['a @ §Inf', 'out of range'],
    ['rate(abs(a)§[5m])', 'subquery'],
    ['a offset 5m §[5m]', 'before offset'],
    ['sum(a) §offset 5m', 'directly after a selector'],
    ['a @ 1 §@ 2', 'twice'],
    ['a[5m]§[5m:]', 'needs an instant vector'],
    ['§rat(a[5m]) > 1', 'did you mean rate?'],
    ['§constructor(a)', 'unknown function'],
    ['rate(§a)', 'add a range'],
    ['§sum(a, b)', 'takes 1 argument'],
    ['topk(§a, b)', 'must be a scalar'],
    ['label_join(a, "b", "", "c", §d)', 'put it in quotes'],
    ['info(a, §b)', 'matchers alone'],
    ['1 + §a[5m]', 'not a range vector'],
    ['-§"a"', 'not a string'],
    ['time() §> 1', 'needs bool'],
    ['a + §bool b', 'only with a comparison'],
    ['a or §0', 'vector(...)'],
    ['a and on (b) §group_left c', 'many to many'],
    ['a * §on (b) 2', 'scalar has no labels'],
    ['a * on (b) group_left (§b) c', 'in both'],
    ['rate(a[0]) + §first_over_time(a[5m])', 'accepts both'],
  ])('%j', (marked, message) => {
    const errors = checkPromql(marked.replace('§', '')).filter(
      ({ severity }) => severity === 'error',
    );
    expect(errors).toMatchObject([
      {
        path: [],
        position: { offset: marked.indexOf('§') },
        message: expect.stringContaining(message),
      },
    ]);
  });

  test('lines and columns count from one', () => {
    expect(checkPromql('a +\r\n  rate(b)')[0]?.position).toEqual({
      offset: 12,
      line: 2,
      column: 8,
    });
  });

  test('many findings are capped, with errors first', () => {
    const found = severities(`${'label_join(a, "", "") + '.repeat(30)}rate(a)`);
    expect(found).toEqual(['error', ...Array(19).fill('warning')]);
  });
});

describe('what depends on the release', () => {
  // For 1.17 to 1.21: x is an error, ! a warning, and a dot nothing.
  test.each([
    ['rate(a[300])', 'x....'],
    ['a > 5m', 'x....'],
    ['1_000', 'x....'],
    ['0x1e', '.xxxx'],
    ['rate(a[0])', 'x..xx'],
    ['rate(a[5m m])', '!!!xx'],
    ['a offset 0s', 'xxx..'],
    ['a offset +5m', 'xxx..'],
    ['rate(a[max(step(), 1m)])', 'xxx..'],
    ['sum by ("a") (b)', 'xx...'],
    ['sum by (a:b) (c)', 'xxx!.'],
    ['a * on ("b.c") d', 'xxx!.'],
    ['limitk(1, a)', 'xx!!!'],
    ['info(a, {})', 'xx!!!'],
    ['double_exponential_smoothing(a[1h], 0.5, 0.5)', 'xxx!!'],
    ['first_over_time(a[5m])', 'xxxx!'],
    ['xrate(a[5m])', 'xxxx!'],
  ])('%s', (expr, expected) => {
    const marks = [17, 18, 19, 20, 21].map((minor) => {
      const [worst] = severities(expr, minor);
      return worst ? { error: 'x', warning: '!' }[worst] : '.';
    });
    expect(marks.join('')).toBe(expected);
    expect(new Set(severities(expr))).toEqual(new Set(['warning']));
    expect(checkPromql(expr).some(({ message }) => /needs Cortex 1\.\d+/.test(message))).toBe(true);
  });
});

describe('what is stored but fails later is a warning', () => {
  test.each([
    ['a[5m]', 'range vector'],
    ['("a")', 'string'],
    ['label_replace(a, "b", "", "c", "(")', 'regular expression'],
    ['count_values("a-b", c)', 'label name'],
  ])('%s', (expr, message) => {
    expect(checkPromql(expr, { cortexMinor: 21 })).toMatchObject([
      { severity: 'warning', message: expect.stringContaining(message) },
    ]);
  });
});

test('a function that stops the tenant from loading can never be sent', () => {
  expect(checkPromql('xrate(a[5m])', { cortexMinor: 21 })).toMatchObject([
    { severity: 'warning', protectsTenant: true },
  ]);
});

describe('limits', () => {
  test.each([
    ['a chain of 2,400 operators', `${'a + '.repeat(2400)}a`],
    ['a chain of calls', `${'rate(a[5m] offset 1m) or '.repeat(1500)}a`],
    ['500 nested aggregations', `${'sum by (a) ('.repeat(500)}a${')'.repeat(500)}`],
    ['500 powers', `${'a ^ '.repeat(500)}a`],
  ])('%s is within them', (_name, expr) => {
    expect(checkPromql(expr)).toEqual([]);
  });

  test.each([
    ['length', 'a'.repeat(262_145)],
    ['nesting', `${'('.repeat(501)}a${')'.repeat(501)}`],
    ['signs', `${'-'.repeat(501)}a`],
    ['a chain', `${'a + '.repeat(2401)}a`],
    ['chains within chains', `(${'a + '.repeat(1500)}a)${' + a'.repeat(1500)}`],
    ['repetition in all patterns', `a{${`b=~"${'x{1000}'.repeat(90)}",`.repeat(4)}}`],
    ['case folding', `a{b=~"(?i)${'[a-😀]'.repeat(101)}"}`],
    ['repetition in a pattern', `a{b=~"${'x{1000}'.repeat(101)}"}`],
  ])('too much %s is refused', (_name, expr) => {
    expect(checkPromql(expr)).toMatchObject([
      { severity: 'error', message: expect.stringContaining('limit of') },
    ]);
  });
});

test.each([
  ['-1 + time()', 'scalar'],
  ['1 + a offset 5m', 'instant vector'],
  ['(a[5m:])', 'range vector'],
  ['"a"', 'string'],
  ['nothing(a)', undefined],
  ['a +', undefined],
])('the result of %s is %s', (expr, type) => {
  expect(promqlResultType(expr)).toBe(type);
});
