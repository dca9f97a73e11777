import type { InhibitRule } from '../alertmanager/dispatch/inhibit.ts';
import { type Selector, testsOf } from '../alertmanager/route-tree.ts';
import { possibleValues } from '../promql/flow/label-fact.ts';
import { labelIn } from '../promql/flow/label-set.ts';
import { alertLabelSets } from '../rules/result-labels.ts';
import type { ScheduledRule } from './scheduled.ts';

/** Those of `others` that may hold one of the chosen alerts back, by what their rules say. */
export function inhibitorsOf(
  chosen: readonly ScheduledRule[],
  others: readonly ScheduledRule[],
  inhibitRules: readonly InhibitRule[],
): ScheduledRule[] {
  if (others.length === 0) return [];
  const rules = inhibitRules.filter(({ target }) => chosen.some((each) => mayMatch(target, each)));
  return others.filter((each) => rules.some(({ source }) => mayMatch(source, each)));
}

function mayMatch(selector: Selector, { group, rule }: ScheduledRule): boolean {
  return alertLabelSets(rule, group.labels).some((labels) =>
    testsOf(selector).every(
      ({ name, matches, isNegated }) =>
        possibleValues(labelIn(labels, name))?.some((value) => matches(value) !== isNegated) ??
        true,
    ),
  );
}
