import {
  promqlLabelNames,
  promqlSelectors,
  promqlTree,
  type Rule,
  selectedMetric,
  UNKNOWN,
} from '@crossplane-cortex/formats';
import { DECLARED_BY } from '../request/labels.ts';

/** Labels that rules set, and that series seldom have. Any other may come from any series. */
const RULE_LABELS = new RegExp(`^(severity|service|sloth_.*|${DECLARED_BY})$`);

/** What the rule's alerts have as a label. Unknown if it is a template, or if the query may well supply it. */
export function labelOf(
  { alert = '', expr, labels = {} }: Rule,
  name: string,
): string | typeof UNKNOWN {
  if (name === 'alertname') return alert;
  const value = Object.hasOwn(labels, name) ? labels[name] : undefined;
  if (value !== undefined) return value.includes('{{') ? UNKNOWN : value;
  return RULE_LABELS.test(name) && !mentionsLabel(expr, name) ? '' : UNKNOWN;
}

function mentionsLabel(expr: string, name: string): boolean {
  // Most queries do not hold the word at all, and need no parsing.
  if (!expr.includes(name)) return false;
  const root = promqlTree(expr);
  // Under skip-validation we may be unable to parse the query, and so to rule the label out.
  if (!root) return true;
  // By convention, a recorded series such as service:errors:rate5m is named after its labels.
  const isInMetricName = promqlSelectors(root).some((selector) =>
    selectedMetric(selector)?.split(':').includes(name),
  );
  return isInMetricName || promqlLabelNames(root).has(name);
}
