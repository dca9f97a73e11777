import type { Labels, Rule, RuleGroup } from '@crossplane-cortex/formats';
import { matchersText } from './selector.ts';
import {
  ERROR_RATE,
  LONG_WINDOW_RATIO,
  OBJECTIVE,
  ratio,
  SLO_AGE,
  TOTAL_RATE,
} from './slo-series.ts';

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

const BY_SLO = 'by (sloth_id, sloth_service, sloth_slo)';

/**
 * Computes the long windows of all of an XR's SLOs from their recorded rates. It names no SLO, so
 * adding, editing or removing one never changes it. `identity` tells this XR's series from others'.
 */
export function longWindowsGroup(identity: Labels): RuleGroup {
  const matchers = matchersText(identity);
  const sumOver = (series: string, range: string, offset = ''): string =>
    `sum ${BY_SLO} (sum_over_time(${series}{${matchers}}[${range}]${offset}))`;

  // From the two rates, not from their ratios, so that busy minutes weigh more than quiet ones.
  const ticketRatios = TICKET_WINDOWS.map((window) =>
    windowRule(window, ratio(sumOver(ERROR_RATE, window), sumOver(TOTAL_RATE, window))),
  );
  const age: Rule = {
    record: SLO_AGE,
    expr: `time() - min ${BY_SLO} (min_over_time(timestamp(${OBJECTIVE}{${matchers}})[3d1h:5m]))`,
  };
  // `vector(0)` marks a part as computed, even one from before any SLO existed.
  const parts = PARTS.flatMap(([from, to]) =>
    [ERROR_RATE, TOTAL_RATE].map((series) => ({
      record: partSeries(series),
      expr: `${sumOver(series, `${to - from}d`, from > 0 ? ` offset ${from}d` : '')}\nor\nvector(0)`,
      labels: { sloth_days_ago: `${from}-${to}` },
    })),
  );
  const periodRatios = PERIODS.map((period) => windowRule(period, periodRatio(period, matchers)));

  // What the ticket needs comes first, so that it does not wait for the oldest data.
  const rules: Rule[] = [...ticketRatios, age, ...parts, ...periodRatios];
  return {
    name: LONG_WINDOWS_GROUP,
    rules: rules.map((rule) => ({ ...rule, labels: { ...identity, ...rule.labels } })),
  };
}

function windowRule(window: string, expr: string): Rule {
  return { record: LONG_WINDOW_RATIO, expr, labels: { sloth_window: window } };
}

function partSeries(rate: string): string {
  return `${rate}_sum`;
}

/** Absent while a part fails, since the sum of the others would pass for the whole period. */
function periodRatio(period: string, matchers: string): string {
  const parts = PARTS.filter(([, to]) => to <= Number.parseInt(period, 10));
  const inPeriod = `${matchers}, sloth_days_ago=~"${parts.map((part) => part.join('-')).join('|')}"`;
  const whole = (rate: string): string =>
    `sum ${BY_SLO} (${partSeries(rate)}{${inPeriod}, sloth_id!=""})`;
  const isComplete = (rate: string): string =>
    `count(${partSeries(rate)}{${inPeriod}, sloth_id=""}) == ${parts.length}`;
  return [
    `(\n${ratio(whole(ERROR_RATE), whole(TOTAL_RATE))}\n)`,
    isComplete(ERROR_RATE),
    isComplete(TOTAL_RATE),
  ].join('\nand on () ');
}
