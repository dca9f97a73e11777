import { type Call, type Expression, nodesOf, withoutParentheses } from '../ast.ts';
import { selectedMetric, stringValue } from '../inspect.ts';
import type { FlowContext } from './context.ts';
import { ANYTHING, type LabelFact, withSplitting } from './label-fact.ts';
import {
  ANY_LABELS,
  dropLabels,
  keepLabels,
  type LabelSet,
  labelIn,
  METRIC_NAME,
  noLabels,
  withLabels,
} from './label-set.ts';
import { labelJoin, labelReplace } from './relabel.ts';
import { absentLabels } from './selectors.ts';

/** Functions that return their input's series as they are. Every other drops the metric's name. */
const KEEPS_NAME = /^(?:(?:last|first)_over_time|sort(?:_by_label)?(?:_desc)?)$/;

/** Aggregations that pick some of their input's series. */
export const PICKS_SERIES: ReadonlySet<string> = new Set([
  'topk',
  'bottomk',
  'limitk',
  'limit_ratio',
]);

/** The argument whose series a function or aggregation works on. */
export function inputOf({ args }: Call): Expression | undefined {
  return args.find(({ type }) => type === 'instant vector' || type === 'range vector');
}

export function callBranches(node: Call, context: FlowContext): readonly LabelSet[] {
  const input = inputOf(node);
  if (!input || node.type === 'scalar') return [noLabels(node)];
  const branches = context.branchesOf(input);
  if (node.kind === 'aggregation') {
    context.budget.spend(branches.length * node.grouping.length);
    return branches.map((set) => (PICKS_SERIES.has(node.name) ? pick : aggregate)(node, set));
  }
  switch (node.name) {
    case 'absent':
    case 'absent_over_time':
      return [absentLabels(node, context)];
    case 'label_replace':
      return branches.map(labelReplace(node, context.budget));
    case 'label_join':
      return branches.map(labelJoin(node, context.budget));
    case 'histogram_quantile':
    case 'histogram_fraction':
      return bucketBranches(node, input, context);
    case 'info':
      return branches.map(withInfoLabels);
    default:
      if (KEEPS_NAME.test(node.name)) return branches;
      return branches.map((set) => dropLabels(set, [METRIC_NAME], node));
  }
}

function aggregate(node: Call, input: LabelSet): LabelSet {
  const listed = node.grouping.map(({ value }) => value);
  if (node.name !== 'count_values') return grouped(node, input, listed, []);
  const counted = node.args.slice(0, 1).map(stringValue);
  if (!counted.every((name) => name !== undefined)) return ANY_LABELS;
  const value: LabelFact = { presence: 'always', cause: node, splitsResults: true };
  const set = withLabels(
    input,
    counted.map((name) => [name, value]),
  );
  return grouped(node, set, listed, counted);
}

function grouped(node: Call, set: LabelSet, listed: string[], counted: string[]): LabelSet {
  if (node.isWithout) return dropLabels(set, [...listed, METRIC_NAME], node);
  const kept = keepLabels(set, [...listed, ...counted], node);
  return mapNamed(kept, (fact) => withSplitting(fact, true));
}

/** With one series for each group, only the group's labels tell results apart. */
function pick(node: Call, set: LabelSet): LabelSet {
  const count = node.args[0] && withoutParentheses(node.args[0]);
  if (count?.kind !== 'number' || count.value >= 2) return set;
  const listed = new Set(node.grouping.map(({ value }) => value));
  return mapNamed(set, (fact, name) => ({
    ...fact,
    splitsResults: fact.splitsResults && listed.has(name) !== node.isWithout,
  }));
}

function mapNamed(
  { named, others }: LabelSet,
  change: (fact: LabelFact, name: string) => LabelFact,
): LabelSet {
  const changed = new Map<string, LabelFact>();
  for (const [name, fact] of named) changed.set(name, change(fact, name));
  return { named: changed, others };
}

/** A classic histogram is nothing without `le`. A native one has no such label, and no `_bucket`. */
function bucketBranches(node: Call, input: Expression, context: FlowContext): LabelSet[] {
  const branches = context.branchesOf(input);
  const bounds = branches.map((set) => labelIn(set, 'le'));
  const [le] = bounds;
  if (le && bounds.every(({ presence }) => presence === 'never') && readsBuckets(input, context)) {
    context.deadEnds.push({ kind: 'buckets', node, le });
    return [];
  }
  return branches.map((set) => dropLabels(set, ['le', METRIC_NAME], node));
}

function readsBuckets(input: Expression, { budget }: FlowContext): boolean {
  const nodes = nodesOf(input);
  budget.spend(nodes.length);
  const selectors = nodes.filter((node) => node.kind === 'selector');
  return (
    selectors.length > 0 && selectors.every((each) => selectedMetric(each)?.endsWith('_bucket'))
  );
}

/** `info` may add any label, and changes none that is there. */
function withInfoLabels({ named }: LabelSet): LabelSet {
  const certain = [...named].filter(([, { presence }]) => presence === 'always');
  return { named: new Map(certain), others: ANYTHING };
}
