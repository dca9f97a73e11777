import {
  type Binary,
  type Call,
  type Expression,
  isComparison,
  nodesOf,
  type Selector,
} from '../ast.ts';
import { selectedMetric } from '../inspect.ts';
import { inputOf } from './calls.ts';
import type { LabelFlow } from './flow.ts';
import { METRIC_NAME } from './label-set.ts';
import { alwaysHolds } from './ranges.ts';
import { namesASource } from './source-labels.ts';

/** What decides whether a part of a query returns anything, from the least to the most. */
type Condition =
  /** Nothing: it does whenever its metrics exist. `node` is the part to blame, if not the whole. */
  | { readonly by: 'nothing'; readonly node?: Expression }
  /** Whether series in some state exist, as in `x_info{state="down"}`. */
  | { readonly by: 'state' }
  | { readonly by: 'value' };

type ConditionOf = (node: Expression) => Condition;

const LONGEST_NAME = 200;

const BY_NOTHING: Condition = { by: 'nothing' };
const BY_STATE: Condition = { by: 'state' };
const BY_VALUE: Condition = { by: 'value' };
const RANK = { nothing: 0, state: 1, value: 2 } as const;

/** These read series that stay, so a matcher picks what to measure and not a state. */
const MEASURES = /^(?:i?rate|increase|i?delta|deriv|predict_linear|changes|resets|histogram_\w+)$/;

/** By convention, the last part of a recorded name says how it was computed. */
const RECORDED_MEASURE = /[:_](?:i?rate|increase|ratio|avg|mean|p\d+)[^:]*$/;

/** A series that is named after a fault may exist only while the fault does. A counter's stays. */
const NAMES_A_FAULT =
  /(?:^|_)(?:alert|alarm|down(?![a-z])|error|fail|fault|issue|problem)(?!.*_total$)/i;

/** These are always 1, so `kube_pod_info{namespace="default"}` asks whether there is such a pod. */
const HAS_NO_VALUE = /_(?:info|labels|annotations)$/;

/** The part of an alert's query that makes it fire whatever the values are, if there is one. */
export function unconditionalPart(root: Expression, flow: LabelFlow): Expression | undefined {
  // Most alerts end in a threshold, and then nothing below it matters.
  if (root.kind === 'binary' && testsValue(root, flow)) return undefined;
  const done = new Map<Expression, Condition>();
  const conditionOf: ConditionOf = (node) => done.get(node) ?? BY_VALUE;
  for (const node of nodesOf(root).reverse()) {
    if (flow.branchesOf(node).length > 0) done.set(node, step(node, flow, conditionOf));
  }
  const condition = conditionOf(root);
  return condition.by === 'nothing' ? (condition.node ?? root) : undefined;
}

function step(node: Expression, flow: LabelFlow, conditionOf: ConditionOf): Condition {
  switch (node.kind) {
    case 'selector':
      return picksState(node) ? BY_STATE : BY_NOTHING;
    case 'call':
    case 'aggregation':
      return ofCall(node, flow, conditionOf);
    case 'binary':
      return ofBinary(node, flow, conditionOf);
    case 'number':
    case 'string':
      return BY_NOTHING;
    default:
      return conditionOf(node.operand);
  }
}

function picksState(node: Selector): boolean {
  const metric = (selectedMetric(node) ?? '').slice(-LONGEST_NAME);
  // The rule that records a series may hold the condition.
  if (metric.includes(':') ? !RECORDED_MEASURE.test(metric) : NAMES_A_FAULT.test(metric)) {
    return true;
  }
  const labels = node.matchers.map(({ label }) => label).filter((label) => label !== METRIC_NAME);
  if (HAS_NO_VALUE.test(metric)) return labels.some((label) => label !== 'job');
  return labels.some((label) => !namesASource(label));
}

function ofCall(node: Call, flow: LabelFlow, conditionOf: ConditionOf): Condition {
  const input = inputOf(node);
  if (!input || node.type === 'scalar') return BY_NOTHING;
  if (node.name.startsWith('absent')) {
    return flow.branchesOf(input).length === 0 ? { by: 'nothing', node } : BY_VALUE;
  }
  const condition = conditionOf(input);
  if (node.name === 'info' && node.args.length > 1) return stronger(condition, BY_STATE);
  const isOfSeries = input.kind === 'suffixed' && input.operand.kind === 'selector';
  const isMeasured = condition.by === 'state' && isOfSeries && MEASURES.test(node.name);
  return isMeasured ? BY_NOTHING : condition;
}

function ofBinary(node: Binary, flow: LabelFlow, conditionOf: ConditionOf): Condition {
  const [left, right] = [conditionOf(node.left), conditionOf(node.right)];
  const operator = node.operator.text;
  if (operator === 'or') {
    const [weaker, side] = RANK[right.by] < RANK[left.by] ? [right, node.right] : [left, node.left];
    // Where only one side lacks a condition, that is the place for it.
    const isOneSided = weaker.by === 'nothing' && [left, right].some(({ by }) => by !== 'nothing');
    return isOneSided ? { by: 'nothing', node: weaker.node ?? side } : weaker;
  }
  if (operator === 'unless') return BY_VALUE;
  const ofBoth = stronger(left, right);
  if (operator === 'and') return stronger(ofBoth, BY_STATE);
  if (!isComparison(node)) return ofBoth;
  if (testsValue(node, flow)) return BY_VALUE;
  return ofBoth.by === 'nothing' ? { by: 'nothing', node } : ofBoth;
}

function testsValue(node: Binary, flow: LabelFlow): boolean {
  return isComparison(node) && !node.bool && !isEmptyTest(node, flow);
}

/** A comparison that keeps everything. `count(x) > 0` does too, but it asks whether x exists. */
function isEmptyTest(node: Binary, { rangeOf }: LabelFlow): boolean {
  const measured = node.left.type === 'scalar' ? node.right : node.left;
  return rangeOf(measured).min < 1 && alwaysHolds(node, rangeOf);
}

function stronger(one: Condition, other: Condition): Condition {
  return one === BY_NOTHING || RANK[other.by] > RANK[one.by] ? other : one;
}
