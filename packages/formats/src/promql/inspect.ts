import { type Expression, nodesOf, type Selector, withoutParentheses } from './ast.ts';
import { parsePromql } from './parse.ts';
import { SyntaxProblem } from './token.ts';

/** The syntax tree, or undefined for a syntax error. `checkPromql` says what the error is. */
export function promqlTree(expr: string): Expression | undefined {
  try {
    return parsePromql(expr);
  } catch (error) {
    if (error instanceof SyntaxProblem) return undefined;
    throw error;
  }
}

/** From left to right. */
export function promqlSelectors(root: Expression): Selector[] {
  return nodesOf(root).filter((node) => node.kind === 'selector');
}

/** The metric that a selector names, before its braces or inside them. */
export function selectedMetric({ metric, matchers }: Selector): string | undefined {
  const byName = matchers.find(({ label, operator }) => label === '__name__' && operator === '=');
  return metric ?? byName?.operand.value;
}

/** Which arguments are label names, for each function or aggregation that takes any. */
const LABEL_ARGUMENTS = new Map<string, (index: number) => boolean>([
  ['count_values', (index) => index === 0],
  ['label_join', (index) => index === 1 || index >= 3],
  ['label_replace', (index) => index === 1 || index === 3],
  ['sort_by_label', (index) => index >= 1],
  ['sort_by_label_desc', (index) => index >= 1],
]);

/** Every label that the query names: in a matcher, a grouping, a join or a function's argument. */
export function promqlLabelNames(root: Expression): Set<string> {
  return new Set(nodesOf(root).flatMap(labelsNamedBy));
}

function labelsNamedBy(node: Expression): string[] {
  switch (node.kind) {
    case 'selector':
      return node.matchers.map(({ label }) => label);
    case 'binary':
      return [node.matching, node.group].flatMap((clause) =>
        (clause?.labels ?? []).map(({ value }) => value),
      );
    case 'call':
    case 'aggregation':
      return [
        ...node.grouping.map(({ value }) => value),
        ...node.args.flatMap((argument, index) =>
          LABEL_ARGUMENTS.get(node.name)?.(index) ? (stringValue(argument) ?? []) : [],
        ),
      ];
    default:
      return [];
  }
}

/** Prometheus takes a string in parentheses wherever it takes a string. */
export function stringValue(argument: Expression): string | undefined {
  const node = withoutParentheses(argument);
  return node.kind === 'string' && node.isUtf8 ? node.value : undefined;
}
