import { sortedEntries } from '../text.ts';
import { type Expression, type Matcher, nodesOf, type Selector } from './ast.ts';
import { isPlainLabelName } from './check-labels.ts';
import { parsePromql } from './parse.ts';
import { quotePromqlString } from './strings.ts';

type Equality = readonly [label: string, value: string];

interface Insertion {
  readonly offset: number;
  readonly text: string;
}

/**
 * Adds equality matchers to every selector of a valid expression, and changes no other text.
 * Matchers that are there stay, so no selector can match more than before.
 * Throws rather than return an expression that might read other series.
 */
export function forceMatchers(expr: string, matchers: Readonly<Record<string, string>>): string {
  const forced = sortedEntries(matchers);
  if (forced.length === 0) return expr;
  if (Object.hasOwn(matchers, '__name__')) {
    throw new Error('cannot force __name__, since a selector takes only one metric name');
  }
  // Children first, since a selector's braces and the added argument of info can share an offset.
  const insertions = nodesOf(parsePromql(expr))
    .reverse()
    .flatMap((node) => insertionInto(node, forced) ?? [])
    .sort((left, right) => left.offset - right.offset);

  let result = '';
  let copied = 0;
  for (const { offset, text } of insertions) {
    result += expr.slice(copied, offset) + text;
    copied = offset;
  }
  return result + expr.slice(copied);
}

function insertionInto(node: Expression, forced: readonly Equality[]): Insertion | undefined {
  if (node.kind === 'selector') return insertionIntoSelector(node, forced);
  if (node.kind !== 'call' || node.name !== 'info' || node.args.length !== 1) return undefined;
  // Without a second argument, info reads target_info through no selector at all. With one, it
  // copies only the labels named there, which is the price of keeping others' labels out.
  return { offset: node.to - 1, text: `, {${render(forced)}}` };
}

function insertionIntoSelector(
  { braces, matchers, to }: Selector,
  forced: readonly Equality[],
): Insertion | undefined {
  // A repeated matcher would make absent() drop that label from its result.
  const missing = forced.filter((equality) => !matchers.some((matcher) => says(matcher, equality)));
  if (missing.length === 0) return undefined;
  const text = render(missing);
  if (!braces) return { offset: to, text: `{${text}}` };
  const last = matchers.at(-1);
  return last ? { offset: last.to, text: `, ${text}` } : { offset: braces.from + 1, text };
}

function says({ label, operator, operand }: Matcher, [name, value]: Equality): boolean {
  return label === name && operator === '=' && operand.isUtf8 && operand.value === value;
}

function render(equalities: readonly Equality[]): string {
  return equalities
    .map(([label, value]) => {
      const name = isPlainLabelName(label) ? label : quotePromqlString(label);
      return `${name}=${quotePromqlString(value)}`;
    })
    .join(', ');
}
