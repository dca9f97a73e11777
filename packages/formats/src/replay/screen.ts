import { type Expression, withoutParentheses } from '../promql/ast.ts';
import type { Substituted } from './substitute.ts';

const HOUR_MS = 3_600_000;
/** Deeper parts are taken whole. */
const MAX_DEPTH = 8;

/**
 * A much cheaper query that has a result whenever the alert's has one, if there is such a query. An
 * SLO's alert needs a window of days `and` one of hours. Recorded, both are cheap. From raw series
 * the first is not, so it is worked out only for the times at which the second holds.
 */
export function screenOf({ root, stored, textOf, readsRecorded }: Substituted): string | undefined {
  if (!readsRecorded) return undefined;
  const costOf = (parts: readonly Expression[]): number =>
    stored
      .filter(({ at }) => parts.some(({ from, to }) => at >= from && at < to))
      .reduce((sum, { reachMs }) => sum + 1 + Math.max(reachMs, 0) / HOUR_MS, 0);

  /** Parts of which at least one has a result if `whole` has. */
  const needed = (whole: Expression, depth: number): Expression[] => {
    const node = withoutParentheses(whole);
    if (node.kind !== 'binary' || depth > MAX_DEPTH) return [node];
    const operator = node.operator.text;
    if (operator !== 'and' && operator !== 'or') return [node];
    const [left, right] = [needed(node.left, depth + 1), needed(node.right, depth + 1)];
    if (operator === 'or') return [...left, ...right];
    return costOf(left) <= costOf(right) ? left : right;
  };

  const parts = needed(root, 0);
  if (costOf(parts) * 3 >= costOf([root])) return undefined;
  return parts.map((part) => `group(${textOf(part)})`).join(' or ');
}
