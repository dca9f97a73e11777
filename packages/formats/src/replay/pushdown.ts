import type { Binary, Call, Expression } from '../promql/ast.ts';
import type { LabelMatcher } from '../series/selection.ts';

/** Functions that give one result for each series of their vector, with its labels. */
const KEEPS_LABELS =
  /^(?:(?!absent)\w+_over_time|i?rate|increase|i?delta|deriv|changes|resets|abs|ceil|floor|round|clamp(?:_min|_max)?|timestamp|histogram_(?:count|sum|avg))$/;

/**
 * Where only the results of `node` that pass a matcher are wanted, tells for each operand whether its
 * series that fail the matcher can be left unread. So one SLO's alert does not pay for all the others
 * that a shared rule sums up by SLO. When in doubt, they are read.
 */
export function operandsOf(
  node: Expression,
): [operand: Expression, passesOn: (matcher: LabelMatcher) => boolean][] {
  if (node.kind === 'binary') {
    return [
      [node.left, ({ label }) => throughBinary(node, node.left, label)],
      [node.right, ({ label }) => throughBinary(node, node.right, label)],
    ];
  }
  if ('operand' in node) return [[node.operand, () => true]];
  if (!('args' in node)) return [];
  return node.args.map((arg) => [arg, ({ label }) => isVector(arg) && throughCall(node, label)]);
}

function isVector({ type }: Expression): boolean {
  return type === 'instant vector' || type === 'range vector';
}

function throughCall({ kind, name, args, grouping, isWithout }: Call, label: string): boolean {
  if (name === 'label_replace' || name === 'label_join') {
    const [, written] = args;
    return written?.kind === 'string' && written.value !== label;
  }
  if (kind === 'call') return KEEPS_LABELS.test(name);
  return name !== 'count_values' && grouping.some(({ value }) => value === label) !== isWithout;
}

function throughBinary(
  { left, right, matching }: Binary,
  side: Expression,
  label: string,
): boolean {
  if (!isVector(left) || !isVector(right)) return isVector(side);
  const isListed = matching?.labels.some(({ value }) => value === label) ?? false;
  return isListed === (matching?.keyword.text === 'on');
}
