import type { Service } from '@crossplane-cortex/api';
import type { Labels } from '@crossplane-cortex/formats';
import { SHORTEST_WINDOW } from './indicator.ts';
import type { FilledSlo } from './latency.ts';
import { hasCommonLongWindows } from './long-windows.ts';
import { matchersText } from './selector.ts';
import { errorBudget, periodOf } from './slo-burn.ts';
import { aggregate, groupByOf, groupingMark, valueLabels } from './slo-grouping.ts';
import { longWindowSeries, ratioSeries } from './slo-series.ts';

/** A group's rules run in order, and a page that waits four minutes is sent already expired. */
export const LONGEST_OWN_WINDOW = '6h';
export const OWN_WINDOWS = [SHORTEST_WINDOW, '30m', '1h', '2h', LONGEST_OWN_WINDOW];

/** One SLO, with all that its rules are made from. */
export interface SloContext {
  readonly service: Service;
  readonly slo: FilledSlo;
  readonly groupName: string;
  readonly period: string;
  readonly budget: number;
  readonly groupBy: readonly string[];
  readonly alertLabels: Labels;
  readonly seriesLabels: Labels;
  /** Whether the group computes its long windows itself; see `selfContainedGroups`. */
  readonly isSelfContained: boolean;
}

/** `identity` is the labels that tell this XR's series from others'. */
export function sloContext(
  service: Service,
  slo: FilledSlo,
  identity: Labels,
  selfContained: ReadonlySet<string>,
): SloContext {
  const groupName = `${service.name}.slo.${slo.name}`;
  const groupBy = groupByOf(slo);
  const alertLabels = {
    sloth_id: `${service.name}-${slo.name}`,
    sloth_service: service.name,
    sloth_slo: slo.name,
  };
  return {
    service,
    slo,
    groupName,
    period: periodOf(slo),
    budget: errorBudget(slo),
    groupBy,
    alertLabels,
    seriesLabels: { ...alertLabels, ...identity, ...groupingMark(groupBy) },
    isSelfContained: selfContained.has(groupName) && hasCommonLongWindows(slo),
  };
}

/** Selects this SLO's own recorded series, and no other team's or XR's of the same name. */
export function own({ seriesLabels }: SloContext, series: string, more?: Labels): string {
  return `${series}{${matchersText({ ...seriesLabels, ...more })}}`;
}

/** One series for each `groupBy` value, with no other label, so that any two such queries join. */
export function perValue({ groupBy }: SloContext, query: string, operator = 'max'): string {
  return aggregate(operator, valueLabels(groupBy), query);
}

export function latestRatio(context: SloContext, window: string): string {
  return perValue(context, own(context, ratioSeries(window)));
}

export function recordedSum(context: SloContext, series: string, window: string): string {
  return perValue(context, `sum_over_time(${own(context, series)}[${window}])`, 'sum');
}

/** Slow queries can put the long windows' samples further apart than a plain selector looks back. */
export function fromLongWindows(context: SloContext, what: 'ratio' | 'age', more?: Labels): string {
  const series = longWindowSeries(context.groupBy.length > 0)[what];
  return perValue(context, `last_over_time(${own(context, series, more)}[1h])`);
}
