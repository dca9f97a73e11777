// What we rely on in @lezer/lr beyond its documented interface. An upgrade must keep these passing.
import { expect, test } from '@jest/globals';
import { checkPromql, promqlSelectors, promqlTree } from '../src/index.ts';

test('the longest chain that we allow is parsed whole, and binds to the left throughout', () => {
  const names = Array.from({ length: 2401 }, (_, index) => `m${index}`);
  const root = promqlTree(names.join(' - '));
  expect(promqlSelectors(root).map(({ metric }) => metric)).toEqual(names);
  const rightSides = [];
  for (let node = root; node.kind === 'binary'; node = node.left)
    rightSides.push(node.right.metric);
  expect(rightSides.reverse()).toEqual(names.slice(1));
});

test.each([
  ['sum(a) second', 'second', 8],
  ['a + * b', '*', 5],
  ['a{b="c" d="e"}', 'd', 9],
  ['a +', 'end of the expression', 3],
])('the parser of %j stops at %s', (expr, token, column) => {
  expect(checkPromql(expr)).toMatchObject([
    { message: expect.stringContaining(`unexpected ${token}`), position: { column } },
  ]);
});
