// PromQL that does to a query's result what storing it and selecting it again would do.
import { formatDuration } from '../duration.ts';
import { quotePromqlString as quote } from '../promql/strings.ts';
import type { Labels } from '../rules/group.ts';
import { type LabelMatcher, labelText } from '../series/selection.ts';

/** Set and tested within one filter, so no result has it. */
const MATCHED = '__matched__';

/** An empty value removes the label, as it does in a rule. */
export function withLabels(query: string, labels: Labels): string {
  return Object.entries(labels).reduce(
    (inner, [name, value]) =>
      `label_replace(${inner}, ${quote(name)}, ${quote(value.split('$').join('$$'))}, "", "")`,
    query,
  );
}

/** The results that pass the matcher. PromQL has matchers only in selectors, so this is a join. */
export function filtered(query: string, { label, operator, value }: LabelMatcher): string {
  if (!operator.endsWith('~')) {
    const join = operator === '=' ? 'and' : 'unless';
    return `(${query} ${join} on (${labelText(label)}) ${withLabels('vector(1)', { [label]: value })})`;
  }
  const marked = `label_replace(${query}, "${MATCHED}", "1", ${quote(label)}, ${quote(value)})`;
  const unmarked = `on (${MATCHED}) vector(1)`;
  return operator === '=~'
    ? withLabels(`${marked} unless ${unmarked}`, { [MATCHED]: '' })
    : `(${marked} and ${unmarked})`;
}

/** No results before this time. */
export function startingAt(query: string, timeMs: number): string {
  return `(${query} and on () (vector(time()) >= ${timeMs / 1000}))`;
}

/** The samples that a rule with this interval would have stored within the range. */
export function samplesOf(query: string, range: string, intervalMs: number): string {
  return `(${query})[${range}:${formatDuration(intervalMs)}]`;
}

/** The latest of those samples, if it is no older than `lookbackMs`. */
export function latestOf(
  query: string,
  intervalMs: number,
  lookbackMs: number,
  modifiers: string,
): string {
  // Prometheus 2 includes a range's start, which would let a result outlast its evaluation.
  const range = formatDuration(Math.max(Math.min(intervalMs, lookbackMs) - 1, 1));
  return `last_over_time(${samplesOf(query, range, intervalMs)}${modifiers})`;
}
