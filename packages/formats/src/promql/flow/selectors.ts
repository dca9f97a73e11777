import type { Call, Expression, Matcher, Selector } from '../ast.ts';
import { selectedMetric } from '../inspect.ts';
import type { FlowContext } from './context.ts';
import {
  ANYTHING,
  both,
  type LabelFact,
  MAX_VALUES,
  missing,
  oneOf,
  withSplitting,
} from './label-fact.ts';
import { type LabelSet, labelIn, METRIC_NAME, namesIn } from './label-set.ts';
import { valueTest } from './value-test.ts';

/** A matcher as Cortex gets it. */
interface SentMatcher {
  readonly label: string;
  readonly operator: string;
  /** Missing for bytes that are not text. */
  readonly value: string | undefined;
  /** Missing for one that the platform adds. */
  readonly written?: Matcher;
}

const WORD_LIST = /^[\w|/:@=, -]*$/;

export function selectorBranches(node: Selector, context: FlowContext): readonly LabelSet[] {
  const named = new Map<string, LabelFact>();
  named.set(METRIC_NAME, node.metric ? oneOf([node.metric], node) : ANYTHING);
  for (const matcher of sentMatchers(node, context)) {
    const { label, written } = matcher;
    const asked = factOf(matcher, node);
    const fact = asked && both(named.get(label) ?? ANYTHING, asked, context.budget);
    if (!fact) {
      context.deadEnds.push({ kind: 'selector', node, label, matcher: written });
      return [];
    }
    named.set(label, fact);
  }
  const selected = { named, others: ANYTHING };
  const recorded = context.recorded?.(selectedMetric(node) ?? '');
  return [recorded ? narrow(selected, recorded, node) : selected];
}

function narrow(selected: LabelSet, recorded: LabelSet, cause: Selector): LabelSet {
  const isLacking = (name: string): boolean => labelIn(recorded, name).presence === 'never';
  // If it needs a label that the known rules do not record, then it reads what some other rule does.
  const needed = [...selected.named].filter(([, { presence }]) => presence === 'always');
  if (needed.some(([name]) => isLacking(name))) return selected;
  const names = [...namesIn(selected, recorded)];
  return {
    named: new Map(
      names.map((name) => [name, isLacking(name) ? missing(cause) : labelIn(selected, name)]),
    ),
    others: recorded.others.presence === 'never' ? missing(cause) : ANYTHING,
  };
}

function sentMatchers({ matchers }: Selector, context: FlowContext): SentMatcher[] {
  const own = matchers.map((written): SentMatcher => {
    const { label, operator, operand } = written;
    return { label, operator, value: operand.isUtf8 ? operand.value : undefined, written };
  });
  if (!context.forcedMatchers) return own;
  const forced = Object.entries(context.forcedMatchers)
    .map(([label, value]): SentMatcher => ({ label, operator: '=', value }))
    .filter(
      ({ label, value }) =>
        !own.some((each) => each.label === label && each.operator === '=' && each.value === value),
    );
  return [...own, ...forced];
}

/** Undefined for a matcher that no series passes. */
function factOf({ operator, value }: SentMatcher, cause: Selector): LabelFact | undefined {
  if (value === undefined) return ANYTHING;
  if (operator === '!~' && value === '.*') return undefined;
  if (operator === '=') return oneOf([value], cause);
  if (operator === '=~' && WORD_LIST.test(value)) {
    const words = value.split('|');
    if (words.length <= MAX_VALUES) {
      return withSplitting(oneOf(words, cause), words.length > 1);
    }
  }
  if (operator === '!~' && value === '.+') return missing(cause);
  const test = valueTest(operator, value);
  return { presence: test.passes('') === false ? 'always' : 'maybe', tests: [test], cause };
}

/** `absent` takes its labels from the `=` matchers of a bare selector, and has no others. */
export function absentLabels(node: Call, context: FlowContext): LabelSet {
  const selector = node.args[0] && bareSelector(node.args[0]);
  const named = new Map<string, LabelFact>();
  const equated = new Set<string>();
  for (const { label, operator, value } of selector ? sentMatchers(selector, context) : []) {
    if (label === METRIC_NAME) continue;
    // Prometheus drops a label at any later matcher on it.
    if (operator !== '=' || equated.has(label)) named.delete(label);
    else named.set(label, value === undefined ? ANYTHING : oneOf([value], node));
    if (operator === '=') equated.add(label);
  }
  return { named, others: selector && context.mayForceMatchers ? ANYTHING : missing(node) };
}

function bareSelector(node: Expression): Selector | undefined {
  if (node.kind === 'selector') return node;
  if (node.kind === 'parentheses') return bareSelector(node.operand);
  if (node.kind !== 'suffixed') return undefined;
  const isSubquery = node.suffixes.some(({ kind }) => kind === 'subquery');
  return isSubquery ? undefined : bareSelector(node.operand);
}
