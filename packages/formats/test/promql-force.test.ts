import { expect, test } from '@jest/globals';
import { checkPromql, forceMatchers, quotePromqlString } from '../src/index.ts';

test.each([
  ['a', 'a{ns="x"}'],
  ['a {}', 'a {ns="x"}'],
  ['a{ # }\n}', 'a{ns="x" # }\n}'],
  ['a{b="}", # c\n}', 'a{b="}", ns="x", # c\n}'],
  ['a # b\n[5m]', 'a{ns="x"} # b\n[5m]'],
  ['a # b\r+ c', 'a{ns="x"} # b\r+ c{ns="x"}'],
  ['{"a.b"}', '{"a.b", ns="x"}'],
  ['a{ns=~".*"}', 'a{ns=~".*", ns="x"}'],
  ['a{ns="y"} or a{ns!="x"}', 'a{ns="y", ns="x"} or a{ns!="x", ns="x"}'],
  ["absent(a{'ns'=`x`})", "absent(a{'ns'=`x`})"],
  ['offset offset 5m or or', 'offset{ns="x"} offset 5m or or{ns="x"}'],
  [
    'sum by (a) (sum) / on (b) group_left (c) d',
    'sum by (a) (sum{ns="x"}) / on (b) group_left (c) d{ns="x"}',
  ],
  ['topk(scalar(a), -b @ end())', 'topk(scalar(a{ns="x"}), -b{ns="x"} @ end())'],
  ['label_join(a, "b", "😀") + c', 'label_join(a{ns="x"}, "b", "😀") + c{ns="x"}'],
  ['vector(1) + time()', 'vector(1) + time()'],
  ['info(a, {b=~".+"})', 'info(a{ns="x"}, {b=~".+", ns="x"})'],
  ['info(a)', 'info(a{ns="x"}, {ns="x"})'],
])('forcing a matcher into %j', (expr, expected) => {
  expect(forceMatchers(expr, { ns: 'x' })).toBe(expected);
  expect(checkPromql(expected).filter(({ severity }) => severity === 'error')).toEqual([]);
});

test('names and values stay text, in a fixed order', () => {
  expect(forceMatchers('a', { z: '"} or b{c="', 'k.8': '\\\n' })).toBe(
    String.raw`a{"k.8"="\\\n", z="\"} or b{c=\""}`,
  );
});

test('no matchers change nothing', () => {
  expect(forceMatchers('info(a)', {})).toBe('info(a)');
});

test('what cannot be narrowed is refused', () => {
  expect(() => forceMatchers('a or (b', { ns: 'x' })).toThrow('unclosed');
  expect(() => forceMatchers('a', { __name__: 'b' })).toThrow('__name__');
});

test('characters that PromQL refuses in a string are escaped', () => {
  expect(quotePromqlString('\ufffd\ud800\0😀')).toBe('"\\ufffd\\ufffd\\u0000😀"');
});
