import { type Finding, warningAt } from '../finding.ts';
import { groupBy } from '../group-by.ts';
import { type Expression, isComparison, withoutParentheses } from '../promql/ast.ts';
import { labelFlow } from '../promql/flow/flow.ts';
import { knownValue } from '../promql/flow/label-fact.ts';
import { type LabelSet, METRIC_NAME } from '../promql/flow/label-set.ts';
import { isEmpty, overlap, type Range } from '../promql/flow/ranges.ts';
import { promqlTree } from '../promql/inspect.ts';
import { splitPromql } from '../promql/segments.ts';
import { canonicalRuleGroup } from './canonical.ts';
import type { Labels, Rule, RuleGroup } from './group.ts';

/** What a rule returns, as far as that shows an overlap with another. */
interface Results {
  readonly index: number;
  readonly text: string;
  /** The query without its thresholds. Missing, as the range is, if it cannot be read. */
  readonly measured?: string;
  readonly range?: Range;
  /** Those of its label sets in which every label is known. */
  readonly labelSets: readonly string[];
}

/** Each rule is compared with this many before it, beside its exact twins. */
const MAX_COMPARED = 50;

/**
 * Cortex stores rules of one name and labels, which overwrite each other where results overlap.
 * People split a rule in that way on purpose, so only an overlap that the queries show is reported.
 */
export function checkDuplicates(group: RuleGroup): Finding[] {
  const names = new Set(group.rules.map(({ alert, record }) => alert || record));
  if (names.size === group.rules.length) return [];
  const rules = [...canonicalRuleGroup(group).rules.entries()].filter(
    ([, { alert, record }]) => Boolean(alert) !== Boolean(record),
  );
  const namesakes = groupBy(rules, ([, { alert, record, labels }]) =>
    JSON.stringify([alert, record, labels]),
  );
  return [...namesakes.values()].filter(({ length }) => length > 1).flatMap(checkNamesakes);
}

function checkNamesakes(rules: readonly (readonly [number, Rule])[]): Finding[] {
  const earlier: Results[] = [];
  const byText = new Map<string, Results>();
  return rules.flatMap(([index, rule]) => {
    const results = resultsOf(rule, index);
    const rival =
      byText.get(results.text) ??
      earlier.slice(-MAX_COMPARED).find((other) => overlaps(other, results));
    earlier.push(results);
    if (!byText.has(results.text)) byText.set(results.text, results);
    if (!rival) return [];
    const message =
      `has the same name and labels as rules[${rival.index}], so their results ` +
      'can collide; rename or remove one, or add a label that tells them apart';
    const path = ['rules', index, rule.alert ? 'alert' : 'record'];
    return [{ ...warningAt('duplicate-rule', path, message), rule: rule.alert ?? rule.record }];
  });
}

function overlaps(one: Results, other: Results): boolean {
  if (one.range && other.range && one.measured === other.measured) {
    return !isEmpty(overlap(one.range, other.range));
  }
  return one.labelSets.some((labels) => other.labelSets.includes(labels));
}

function resultsOf({ expr, alert, labels = {} }: Rule, index: number): Results {
  const text = withoutLayout(expr);
  const root = promqlTree(expr);
  if (!root) return { index, text, labelSets: [] };
  const { branchesOf, rangeOf } = labelFlow(root);
  const { from, to } = withoutThresholds(root);
  // Conditions may exclude each other, so that the two never have a result at the same time.
  const isPlain = !alert && !/[<>]|==|\b(?:and|unless|absent\w*)\b/i.test(expr);
  return {
    index,
    text,
    measured: withoutLayout(expr.slice(from, to)),
    range: rangeOf(root),
    labelSets: isPlain ? branchesOf(root).flatMap((set) => knownLabels(set, labels) ?? []) : [],
  };
}

/** `!=` leaves a hole that a range cannot show, so it counts as a part of what is measured. */
function withoutThresholds(root: Expression): Expression {
  let node = withoutParentheses(root);
  while (node.kind === 'binary' && node.right.kind === 'number') {
    if (!isComparison(node) || node.bool || node.operator.text === '!=') break;
    node = withoutParentheses(node.left);
  }
  return node;
}

function withoutLayout(expr: string): string {
  return splitPromql(expr)
    .filter(({ kind }) => kind !== 'comment')
    .map(({ kind, text }) => (kind === 'code' ? text.replace(/\s+/g, '') : text))
    .join('');
}

function knownLabels({ named, others }: LabelSet, overwritten: Labels): string | undefined {
  if (others.presence !== 'never') return undefined;
  const labels = [...named]
    .filter(([name]) => name !== METRIC_NAME && !Object.hasOwn(overwritten, name))
    .map(([name, fact]) => [name, knownValue(fact)])
    .filter(([, value]) => value !== '');
  return labels.some(([, value]) => value === undefined)
    ? undefined
    : JSON.stringify(labels.sort());
}
