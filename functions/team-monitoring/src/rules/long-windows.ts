import type { Slo } from '@crossplane-cortex/api';
import type { Labels, Rule, RuleGroup } from '@crossplane-cortex/formats';
import { matchersText } from './selector.ts';
import { periodOf } from './slo-burn.ts';
import { aggregate, groupByOf } from './slo-grouping.ts';
import { ERROR_RATE, longWindowSeries, OBJECTIVE, ratio, TOTAL_RATE } from './slo-series.ts';

/** Has one dot, where the name of every group made for a service has at least two. */
export const LONG_WINDOWS_GROUP = 'slo.long-windows';

/** The windows of the ticket that are too long to be read in front of the page. */
export const TICKET_WINDOWS = ['1d', '3d'];

const PERIODS = ['28d', '30d'];

/**
 * Days ago, from and to. Cortex holds a whole query to `max_query_length`: 1.17 measures from its
 * oldest sample to its newest, and later versions add up its ranges. Offsets within one query
 * therefore gain nothing, and each part of the period is a rule of its own.
 */
const PARTS = [
  [0, 6],
  [6, 12],
  [12, 18],
  [18, 24],
  [24, 28],
  [28, 30],
] as const;

const SLO_LABELS = ['sloth_id', 'sloth_service', 'sloth_slo'];

/** Which recorded series a group of long windows reads, and how it tells them apart. */
export interface Scope {
  readonly matchers: string;
  /** Empty unless the SLOs have `groupBy`. */
  readonly valueLabels: readonly string[];
}

/** Whether `longWindowsGroup` serves the SLO. Any other needs an `extraWindowsGroup`. */
export function hasCommonLongWindows(slo: Slo): boolean {
  return PERIODS.includes(periodOf(slo)) && groupByOf(slo).length === 0;
}

/**
 * Computes the long windows of all of an XR's SLOs from their recorded rates. It names no SLO, so
 * adding, editing or removing one never changes it. `identity` tells this XR's series from others'.
 */
export function longWindowsGroup(identity: Labels): RuleGroup {
  const scope = { matchers: matchersText(identity), valueLabels: [] };
  // `vector(0)` marks a part as computed, even one from before any SLO existed.
  const parts = PARTS.flatMap(([from, to]) =>
    [ERROR_RATE, TOTAL_RATE].map((series) => ({
      record: partSeries(series),
      expr: `${sumOfDays(scope, series, from, to)}\nor\nvector(0)`,
      labels: { sloth_days_ago: `${from}-${to}` },
    })),
  );
  const periodRatios = PERIODS.map((period) =>
    windowRule(scope, period, periodRatio(period, scope)),
  );

  // What the ticket needs comes first, so that it does not wait for the oldest data.
  const rules: Rule[] = [...ticketRules(scope), ...parts, ...periodRatios];
  return {
    name: LONG_WINDOWS_GROUP,
    rules: rules.map((rule) => ({ ...rule, labels: { ...identity, ...rule.labels } })),
  };
}

export function ticketRules(scope: Scope): Rule[] {
  // From the two rates, not from their ratios, so that busy minutes weigh more than quiet ones.
  const ratios = TICKET_WINDOWS.map((window) => {
    const sum = (series: string): string => sumOver(scope, series, window);
    return windowRule(scope, window, ratio(sum(ERROR_RATE), sum(TOTAL_RATE)));
  });
  // A value may appear long after its SLO was made, and so has an age of its own.
  const isGrouped = scope.valueLabels.length > 0;
  const samples = `timestamp(${isGrouped ? TOTAL_RATE : OBJECTIVE}{${scope.matchers}})`;
  const first = perSlo(scope, 'min', `min_over_time(${samples}[3d1h:5m])`);
  return [...ratios, { record: longWindowSeries(isGrouped).age, expr: `time() - ${first}` }];
}

export function windowRule({ valueLabels }: Scope, window: string, expr: string): Rule {
  const record = longWindowSeries(valueLabels.length > 0).ratio;
  return { record, expr, labels: { sloth_window: window } };
}

export function perSlo({ valueLabels }: Scope, operator: string, query: string): string {
  return aggregate(operator, [...SLO_LABELS, ...valueLabels], query);
}

/** `from` and `to` are days ago. */
export function sumOfDays(scope: Scope, series: string, from: number, to: number): string {
  return sumOver(scope, series, `${to - from}d`, from > 0 ? ` offset ${from}d` : '');
}

function sumOver(scope: Scope, series: string, range: string, offset = ''): string {
  return perSlo(scope, 'sum', `sum_over_time(${series}{${scope.matchers}}[${range}]${offset})`);
}

function partSeries(rate: string): string {
  return `${rate}_sum`;
}

/** Absent while a part fails, since the sum of the others would pass for the whole period. */
function periodRatio(period: string, scope: Scope): string {
  const parts = PARTS.filter(([, to]) => to <= Number.parseInt(period, 10));
  const inPeriod = `${scope.matchers}, sloth_days_ago=~"${parts.map((part) => part.join('-')).join('|')}"`;
  const whole = (rate: string): string =>
    perSlo(scope, 'sum', `${partSeries(rate)}{${inPeriod}, sloth_id!=""}`);
  const isComplete = (rate: string): string =>
    `count(${partSeries(rate)}{${inPeriod}, sloth_id=""}) == ${parts.length}`;
  return [
    `(\n${ratio(whole(ERROR_RATE), whole(TOTAL_RATE))}\n)`,
    isComplete(ERROR_RATE),
    isComplete(TOTAL_RATE),
  ].join('\nand on () ');
}
