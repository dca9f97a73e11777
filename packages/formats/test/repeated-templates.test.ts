import { expect, test } from '@jest/globals';
import { checkRuleGroup, type Rule } from '../src/index.ts';
import { memoizeByText } from '../src/memoize.ts';

const codesOf = (rule: Partial<Rule>, cortexMinor?: number) =>
  checkRuleGroup(
    { name: 'g', rules: [{ alert: 'A', expr: 'x > 1', ...rule }] },
    { cortexMinor },
  ).map(({ code }) => code);

test('a template that is sound as an annotation is judged again as a label', () => {
  const texts = { value: '{{ $value }}' };
  expect(codesOf({ annotations: texts })).toEqual([]);
  expect(codesOf({ labels: texts })).toEqual(['value-in-label']);
});

test('a template that is sound in one release is judged again for another', () => {
  const annotations = { a: '{{ with $value }}a{{ else with $labels.a }}b{{ end }}' };
  expect(codesOf({ annotations }, 21)).toEqual([]);
  expect(codesOf({ annotations }, 17)).toEqual(['needs-newer-cortex']);
});

test.each([
  [{ labels: { a: '{{ $value }}' } }, 'up == 0', 'x > 1', 'value-in-label'],
  [{ annotations: { a: '{{ humanize $labels.a }}' } }, 'x > 1', 'x{a="b"} > 1', 'template-fails'],
  [{ annotations: { a: '{{ $labels.a }}' } }, 'x > 1', 'sum(x) > 1', 'label-dropped'],
])('%j is judged again for another query', (rule, sound, faulty, code) => {
  expect(codesOf({ ...rule, expr: sound })).toEqual([]);
  expect(codesOf({ ...rule, expr: faulty })).toEqual([code]);
});

test('only short texts are remembered, and only so many', () => {
  const read = memoizeByText((text) => ({ text }));
  const first = read('a');
  expect(read('a')).toBe(first);
  const long = 'a'.repeat(1001);
  expect(read(long)).not.toBe(read(long));
  for (let other = 0; other < 500; other++) read(`${other}`);
  expect(read('a')).not.toBe(first);
});
