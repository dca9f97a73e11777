import type { Service } from '@crossplane-cortex/api';
import type { Labels, Rule, RuleGroup } from '@crossplane-cortex/formats';
import { indicatorRates, SHORTEST_WINDOW } from './indicator.ts';
import type { FilledSlo } from './latency.ts';
import { TICKET_WINDOWS } from './long-windows.ts';
import { budgetSpentAlert, burnAlert, missingDataAlert } from './slo-alerts.ts';
import { roundOff } from './slo-burn.ts';
import {
  fromLongWindows,
  LONGEST_OWN_WINDOW,
  latestRatio,
  OWN_WINDOWS,
  recordedSum,
  type SloContext,
  sloContext,
} from './slo-context.ts';
import { withGroupLabel } from './slo-grouping.ts';
import { ERROR_RATE, OBJECTIVE, REMAINING, ratio, ratioSeries, TOTAL_RATE } from './slo-series.ts';

/**
 * One group of at most 20 rules holds the SLO's public series and the alerts that must not wait. It
 * only copies the long windows' ratios, which `long-windows.ts` computes. That group is full, so the
 * alert on a spent budget has a second. `identity` is the labels that tell this XR's series from others'.
 */
export function sloGroups(
  service: Service,
  slo: FilledSlo,
  identity: Labels,
  selfContained: ReadonlySet<string>,
): RuleGroup[] {
  const context = sloContext(service, slo, identity, selfContained);
  const { groupName, seriesLabels } = context;
  const recorded = [...ratios(context), ...metadata(context)].map((rule) => ({
    ...rule,
    labels: rule.labels ? { ...seriesLabels, ...rule.labels } : seriesLabels,
  }));
  const alerts = [
    burnAlert(context, 'page'),
    burnAlert(context, 'ticket'),
    missingDataAlert(context),
  ];
  return [
    { name: groupName, rules: [...recorded, ...alerts.flat()] },
    { name: `${groupName}.budget`, rules: budgetSpentAlert(context) },
  ].filter(({ rules }) => rules.length > 0);
}

function ratios(context: SloContext): Rule[] {
  const { service, slo, period, groupBy, isSelfContained } = context;
  const { errors, total } = indicatorRates(service, slo, SHORTEST_WINDOW);
  const rule = (window: string, query: typeof rawRatio): Rule => ({
    record: ratioSeries(window),
    expr: query(context, window),
    labels: { sloth_window: window },
  });
  // An errorRatio's rates only weigh its samples. The label keeps readers from showing them as traffic.
  const mark = slo.errorRatio !== undefined && { labels: { sloth_indicator: 'errorRatio' } };
  const rate = (record: string, query: string): Rule => ({
    record,
    expr: withGroupLabel(query, groupBy),
    ...mark,
  });
  return [
    // The comparisons drop NaN, one sample of which would spoil the sums for a whole period.
    rate(ERROR_RATE, `${errors} >= 0\nor\n0 * ${total} >= 0`),
    rate(TOTAL_RATE, `${total} >= 0`),
    ...OWN_WINDOWS.map((window) => rule(window, rawRatio)),
    ...TICKET_WINDOWS.map((window) => rule(window, isSelfContained ? rawRatio : copiedRatio)),
    rule(period, isSelfContained ? recordedRatio : copiedRatio),
  ];
}

function rawRatio(context: SloContext, window: string): string {
  const { service, slo, groupBy } = context;
  const rates = indicatorRates(service, slo, window);
  const raw = withGroupLabel(rates.ratio ?? ratio(rates.errors, rates.total), groupBy);
  if (!rates.isSkewed) return raw;
  return `(\n${raw}\n)\nunless on (${groupBy.join(', ')}) (${rates.isSkewed})\nor\n${recordedRatio(context, window)}`;
}

function recordedRatio(context: SloContext, window: string): string {
  return ratio(recordedSum(context, ERROR_RATE, window), recordedSum(context, TOTAL_RATE, window));
}

function copiedRatio(context: SloContext, window: string): string {
  const copy = fromLongWindows(context, 'ratio', { sloth_window: window });
  if (context.groupBy.length === 0) return copy;
  // A value that is gone for good would otherwise keep its budget, and an alert on it, for a period.
  return `${copy}\nand\n${latestRatio(context, LONGEST_OWN_WINDOW)}`;
}

function metadata(context: SloContext): Rule[] {
  const { slo, period, budget } = context;
  const burnRate = (window: string): string => `${latestRatio(context, window)} / ${budget}`;
  return [
    { record: OBJECTIVE, expr: `vector(${roundOff(slo.objective / 100)})` },
    { record: 'slo:error_budget:ratio', expr: `vector(${budget})` },
    { record: 'slo:time_period:days', expr: `vector(${Number.parseInt(period, 10)})` },
    { record: 'slo:current_burn_rate:ratio', expr: burnRate('5m') },
    { record: 'slo:period_burn_rate:ratio', expr: burnRate(period) },
    { record: REMAINING, expr: `1 - ${burnRate(period)}` },
    {
      record: 'sloth_slo_info',
      expr: 'vector(1)',
      labels: { sloth_objective: String(slo.objective) },
    },
  ];
}
