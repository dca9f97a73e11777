import { type Binary, type Call, type Expression, isComparison } from '../ast.ts';
import { inputOf, PICKS_SERIES } from './calls.ts';

/** The bounds, both included, of every value but NaN that a part of a query returns. */
export interface Range {
  readonly min: number;
  readonly max: number;
}

type RangeOf = (node: Expression) => Range;

const INFINITY = Number.POSITIVE_INFINITY;
export const ANY_VALUE: Range = { min: -INFINITY, max: INFINITY };

function define(names: string, min: number, max: number): [string, Range][] {
  return names.split(' ').map((name) => [name, { min, max }]);
}

const RESULTS: ReadonlyMap<string, Range> = new Map([
  ...define('count count_values count_over_time', 1, INFINITY),
  ...define('group absent absent_over_time present_over_time', 1, 1),
  ...define('abs changes resets', 0, INFINITY),
  ...define('minute', 0, 59),
  ...define('hour', 0, 23),
  ...define('day_of_week', 0, 6),
]);

/** These take every drop for a restart of the counter, so they show none. */
const OF_COUNTERS = new Set(['rate', 'irate', 'increase']);
const KEEPS_VALUES = new Set([
  ...PICKS_SERIES,
  'min',
  'max',
  'vector',
  'label_replace',
  'label_join',
]);

/** What `a < b` is when read from the side of `b`. */
const MIRRORED: Readonly<Record<string, string>> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };
const OPPOSITE: Readonly<Record<string, string>> = {
  ...{ '<': '>=', '<=': '>', '==': '!=' },
  ...{ '>=': '<', '>': '<=', '!=': '==' },
};

/** The range of a node, from those of its operands. */
export function rangeStep(node: Expression, rangeOf: RangeOf): Range {
  switch (node.kind) {
    case 'number':
      return exactly(node.value);
    case 'parentheses':
      return rangeOf(node.operand);
    case 'signed': {
      const { min, max } = rangeOf(node.operand);
      return node.isNegative ? { min: -max, max: -min } : { min, max };
    }
    case 'call':
    case 'aggregation':
      return callRange(node, rangeOf);
    case 'binary':
      return binaryRange(node, rangeOf);
    default:
      return ANY_VALUE;
  }
}

function exactly(value: number): Range {
  return Number.isNaN(value) ? ANY_VALUE : { min: value, max: value };
}

function callRange(node: Call, rangeOf: RangeOf): Range {
  const input = inputOf(node) ?? node.args[0];
  if (OF_COUNTERS.has(node.name)) {
    // A subquery may well give negative samples, which no counter has.
    const isCounter = input?.kind === 'suffixed' && input.suffixes[0]?.kind === 'range';
    return isCounter ? { min: 0, max: INFINITY } : ANY_VALUE;
  }
  const given = input ? rangeOf(input) : ANY_VALUE;
  if (node.name === 'sum' && given.min >= 0) return { min: given.min, max: INFINITY };
  return RESULTS.get(node.name) ?? (KEEPS_VALUES.has(node.name) ? given : ANY_VALUE);
}

function binaryRange(node: Binary, rangeOf: RangeOf): Range {
  const [left, right] = [rangeOf(node.left), rangeOf(node.right)];
  const operator = node.operator.text;
  if (operator === 'and' || operator === 'unless') return left;
  if (operator === 'or') {
    return { min: Math.min(left.min, right.min), max: Math.max(left.max, right.max) };
  }
  if (node.bool) return { min: 0, max: 1 };
  if (!isComparison(node)) return ANY_VALUE;
  return node.left.type === 'scalar'
    ? passing(right, MIRRORED[operator] ?? operator, left)
    : passing(left, operator, right);
}

/** The part of `values` for which `value OPERATOR other` can be true. */
function passing(values: Range, operator: string, others: Range): Range {
  if (operator === '!=') return values;
  const isStrict = !operator.endsWith('=');
  const min = operator.startsWith('<') ? -INFINITY : isStrict ? above(others.min) : others.min;
  const max = operator.startsWith('>') ? INFINITY : isStrict ? -above(-others.max) : others.max;
  return overlap(values, { min, max });
}

/** The next number up, or one so near that no threshold lies between. */
function above(value: number): number {
  if (!Number.isFinite(value)) return value;
  return value + Math.max(Math.abs(value) * Number.EPSILON, Number.MIN_VALUE);
}

export function overlap(one: Range, other: Range): Range {
  return { min: Math.max(one.min, other.min), max: Math.min(one.max, other.max) };
}

export function isEmpty({ min, max }: Range): boolean {
  return min > max;
}

/** Whether a comparison is true of every value but NaN. */
export function alwaysHolds({ left, operator, right }: Binary, rangeOf: RangeOf): boolean {
  const [values, others] = [rangeOf(left), rangeOf(right)];
  if (operator.text !== '==') {
    return isEmpty(passing(values, OPPOSITE[operator.text] ?? '!=', others));
  }
  return values.min === others.max && values.max === others.min;
}
