import { type Expression, nodesOf } from '../ast.ts';
import { promqlTree } from '../inspect.ts';
import { Budget, OutOfBudget } from './budget.ts';
import { callBranches } from './calls.ts';
import type { DeadEnd, FlowContext, FlowOptions } from './context.ts';
import { binaryBranches } from './joins.ts';
import {
  ANY_LABELS,
  dropLabels,
  type LabelSet,
  METRIC_NAME,
  mergeSets,
  noLabels,
} from './label-set.ts';
import { ANY_VALUE, isEmpty, type Range, rangeStep } from './ranges.ts';
import { selectorBranches } from './selectors.ts';

/** More branches than this are merged into one, which says less but is still true. */
const MAX_BRANCHES = 16;

export interface LabelFlow {
  /**
   * The labels of what a node returns, with one set for each way to a result, such as the sides
   * of an `or`. Every series fits one of them, so none means that it never returns anything.
   */
  readonly branchesOf: (node: Expression) => readonly LabelSet[];
  readonly rangeOf: (node: Expression) => Range;
  readonly deadEnds: readonly DeadEnd[];
}

/** The labels of each branch of a query. Of one that cannot be read, it claims nothing. */
export function promqlBranches(expr: string, options: FlowOptions = {}): readonly LabelSet[] {
  const root = promqlTree(expr);
  return root ? labelFlow(root, options).branchesOf(root) : [ANY_LABELS];
}

/** Works out the labels of every node, from the selectors up. */
export function labelFlow(root: Expression, options: FlowOptions = {}): LabelFlow {
  const done = new Map<Expression, readonly LabelSet[]>();
  const branchesOf = (node: Expression): readonly LabelSet[] => done.get(node) ?? [ANY_LABELS];
  const ranges = new Map<Expression, Range>();
  const rangeOf = (node: Expression): Range => ranges.get(node) ?? ANY_VALUE;
  const budget = new Budget(root.to - root.from);
  // The spread comes last, since V8 is slow to add fields to a copy.
  const context: FlowContext = { budget, branchesOf, deadEnds: [], ...options };
  try {
    for (const node of nodesOf(root).reverse()) {
      let branches = step(node, context);
      const range = rangeStep(node, rangeOf);
      if (!isEmpty(range)) ranges.set(node, range);
      else if (node.kind === 'binary' && branches.length > 0) {
        context.deadEnds.push({ kind: 'comparison', node });
        branches = [];
      }
      for (const { named } of branches) budget.spend(1 + named.size);
      done.set(node, branches.length > MAX_BRANCHES ? [merge(branches, budget)] : branches);
    }
  } catch (error) {
    // What is done stays true, and the remaining nodes may have any labels.
    if (!(error instanceof OutOfBudget)) throw error;
  }
  const deadEnds = context.deadEnds.sort((one, other) => one.node.from - other.node.from);
  return { branchesOf, rangeOf, deadEnds };
}

function merge(branches: readonly LabelSet[], budget: Budget): LabelSet {
  return branches.reduce((merged, next) => {
    budget.spend(merged.named.size);
    return mergeSets(merged, next);
  });
}

function step(node: Expression, context: FlowContext): readonly LabelSet[] {
  if (node.type === undefined) return [ANY_LABELS];
  switch (node.kind) {
    case 'number':
    case 'string':
      return [noLabels(node)];
    case 'selector':
      return selectorBranches(node, context);
    case 'call':
    case 'aggregation':
      return callBranches(node, context);
    case 'binary':
      return binaryBranches(node, context);
    case 'parentheses':
    case 'suffixed':
      return context.branchesOf(node.operand);
    case 'signed': {
      const branches = context.branchesOf(node.operand);
      return node.isNegative
        ? branches.map((set) => dropLabels(set, [METRIC_NAME], node))
        : branches;
    }
  }
}
