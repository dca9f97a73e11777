import type { Service, Slo } from '@crossplane-cortex/api';
import {
  type Finding,
  type Labels,
  literalTemplate,
  parseDuration,
  type Rule,
  type RuleGroup,
  warningAt,
} from '@crossplane-cortex/formats';
import { ownAnnotations, ownLabels } from './alert-metadata.ts';
import { indicatorRates, SHORTEST_WINDOW } from './indicator.ts';
import { TICKET_WINDOWS } from './long-windows.ts';
import { matchersText } from './selector.ts';
import {
  ERROR_RATE,
  LONG_WINDOW_RATIO,
  OBJECTIVE,
  ratio,
  SLO_AGE,
  TOTAL_RATE,
} from './slo-series.ts';

interface Burn {
  /** The share of the period's budget that the long window must have spent. */
  readonly spent: number;
  readonly long: string;
  readonly short: string;
}

/** The multi-window, multi-burn-rate alerts of Google's SRE workbook, as Sloth has them. */
const BURNS: Readonly<Record<'page' | 'ticket', readonly Burn[]>> = {
  page: [
    { spent: 0.02, long: '1h', short: '5m' },
    { spent: 0.05, long: '6h', short: '30m' },
  ],
  ticket: [
    { spent: 0.1, long: '1d', short: '2h' },
    { spent: 0.1, long: '3d', short: '6h' },
  ],
};
/** A group's rules run in order, and a page that waits four minutes is sent already expired. */
const LONGEST_OWN_WINDOW = '6h';
const OWN_WINDOWS = [SHORTEST_WINDOW, '30m', '1h', '2h', LONGEST_OWN_WINDOW];
const DEFAULT_SEVERITY = { page: 'critical', ticket: 'warning' };

/** One SLO, with all that its rules are made from. */
interface SloContext {
  readonly service: Service;
  readonly slo: Slo;
  readonly period: string;
  readonly budget: number;
  readonly labels: Labels;
  /** Selects this SLO's own recorded series, and no other team's or XR's of the same name. */
  readonly own: (series: string, more?: Labels) => string;
  /** Whether the group computes its long windows itself; see `selfContainedGroups`. */
  readonly isSelfContained: boolean;
}

/**
 * One group of at most 20 rules, which holds all of the SLO's alerts and public series. It only
 * copies the long windows' ratios, which `longWindowsGroup` computes. `identity` is the labels that
 * tell this XR's series from others'.
 */
export function sloGroup(
  service: Service,
  slo: Slo,
  identity: Labels,
  selfContained: ReadonlySet<string>,
): RuleGroup {
  const name = `${service.name}.slo.${slo.name}`;
  const labels = {
    sloth_id: `${service.name}-${slo.name}`,
    sloth_service: service.name,
    sloth_slo: slo.name,
  };
  const identified = { ...labels, ...identity };
  const context: SloContext = {
    service,
    slo,
    period: sloPeriod(slo),
    budget: errorBudget(slo),
    labels,
    own: (series, more) => `${series}{${matchersText({ ...identified, ...more })}}`,
    isSelfContained: selfContained.has(name),
  };
  const recorded = [...ratios(context), ...metadata(context)].map((rule) => ({
    ...rule,
    labels: rule.labels ? { ...identified, ...rule.labels } : identified,
  }));
  const alerts = [
    burnAlert(context, 'page'),
    burnAlert(context, 'ticket'),
    missingDataAlert(context),
  ];
  return { name, rules: [...recorded, ...alerts.flat()] };
}

/** With a loose objective, even a total outage burns the budget too slowly to page. */
export function checkCanPage(slo: Slo): Finding[] {
  const canPage = BURNS.page.some(
    (burn) => burnRateFactor(burn, sloPeriod(slo)) * errorBudget(slo) < 1,
  );
  if (canPage || slo.page?.enabled === false) return [];
  return [
    warningAt(
      'slo-cannot-page',
      ['objective'],
      'is a percentage, and so low that not even a total outage would page',
    ),
  ];
}

function sloPeriod({ period = '30d' }: Slo): string {
  return period;
}

function errorBudget({ objective }: Slo): number {
  return roundOff(1 - objective / 100);
}

function burnRateFactor({ spent, long }: Burn, period: string): number {
  return roundOff((spent * seconds(period)) / seconds(long));
}

function seconds(window: string): number {
  return (parseDuration(window) ?? 0) / 1000;
}

/** 1 - 99.9 / 100 is 0.0009999999999998899. */
function roundOff(value: number): number {
  return Number(value.toFixed(12));
}

function ratioSeries(window: string): string {
  return `slo:sli_error:ratio_rate${window}`;
}

function ratios(context: SloContext): Rule[] {
  const { service, slo, period, isSelfContained } = context;
  const recent = indicatorRates(service, slo, SHORTEST_WINDOW);
  const rule = (window: string, query: typeof rawRatio): Rule => ({
    record: ratioSeries(window),
    expr: query(context, window),
    labels: { sloth_window: window },
  });
  return [
    // The comparisons drop NaN, one sample of which would spoil the sums for a whole period.
    { record: ERROR_RATE, expr: `${recent.errors} >= 0\nor\n0 * ${recent.total} >= 0` },
    { record: TOTAL_RATE, expr: `${recent.total} >= 0` },
    ...OWN_WINDOWS.map((window) => rule(window, rawRatio)),
    ...TICKET_WINDOWS.map((window) => rule(window, isSelfContained ? rawRatio : copiedRatio)),
    rule(period, isSelfContained ? recordedRatio : copiedRatio),
  ];
}

function rawRatio(context: SloContext, window: string): string {
  const { errors, total, isSkewed } = indicatorRates(context.service, context.slo, window);
  if (!isSkewed) return ratio(errors, total);
  return `(\n${ratio(errors, total)}\n)\nunless on () (${isSkewed})\nor\n${recordedRatio(context, window)}`;
}

function recordedRatio(context: SloContext, window: string): string {
  return ratio(recordedSum(context, ERROR_RATE, window), recordedSum(context, TOTAL_RATE, window));
}

function recordedSum({ own }: SloContext, series: string, window: string): string {
  return `sum(sum_over_time(${own(series)}[${window}]))`;
}

function copiedRatio({ own }: SloContext, window: string): string {
  return latest(own(LONG_WINDOW_RATIO, { sloth_window: window }));
}

/** Slow queries can put the long windows' samples further apart than a plain selector looks back. */
function latest(series: string): string {
  return `max(last_over_time(${series}[1h]))`;
}

function metadata({ slo, period, budget, own }: SloContext): Rule[] {
  const burnRate = (window: string): string => `max(${own(ratioSeries(window))}) / ${budget}`;
  return [
    { record: OBJECTIVE, expr: `vector(${roundOff(slo.objective / 100)})` },
    { record: 'slo:error_budget:ratio', expr: `vector(${budget})` },
    { record: 'slo:time_period:days', expr: `vector(${Number.parseInt(period, 10)})` },
    { record: 'slo:current_burn_rate:ratio', expr: burnRate('5m') },
    { record: 'slo:period_burn_rate:ratio', expr: burnRate(period) },
    { record: 'slo:period_error_budget_remaining:ratio', expr: `1 - ${burnRate(period)}` },
    {
      record: 'sloth_slo_info',
      expr: 'vector(1)',
      labels: { sloth_objective: String(slo.objective) },
    },
  ];
}

function burnAlert(context: SloContext, urgency: keyof typeof BURNS): Rule[] {
  const { service, slo, period } = context;
  if (slo[urgency]?.enabled === false) return [];
  const pairs = BURNS[urgency].map((burn) => burnCondition(context, burn));
  const speed = urgency === 'page' ? 'fast' : 'steadily';
  return [
    {
      alert: 'ErrorBudgetBurn',
      expr: pairs.join('\nor\n'),
      labels: {
        ...ownLabels(slo, slo[urgency]),
        ...context.labels,
        sloth_severity: urgency,
        severity: slo[urgency]?.severity ?? DEFAULT_SEVERITY[urgency],
      },
      annotations: alertAnnotations(
        slo,
        slo[urgency],
        `${service.name} is burning its ${slo.name} error budget ${speed}`,
        `{{ $value | humanizePercentage }} of events are bad. The objective is ${slo.objective}% good over ${period}.`,
      ),
    },
  ];
}

function burnCondition(context: SloContext, burn: Burn): string {
  const { period, budget, own, isSelfContained } = context;
  const latestRatio = (window: string): string => `max(${own(ratioSeries(window))})`;
  const exceeds = (window: string): string =>
    `${latestRatio(window)} > (${burnRateFactor(burn, period)} * ${budget})`;
  const withShort = (long: string): string => `(\n  ${long}\n  and\n  ${exceeds(burn.short)}\n)`;
  if (isSelfContained || OWN_WINDOWS.includes(burn.long)) return withShort(exceeds(burn.long));

  // A long window holds only what was recorded since the SLO was made, which may be minutes. The rest
  // counts as free of errors, so the threshold rises as the recorded share falls.
  const age = latest(own(SLO_AGE));
  const [whole, raw] = [seconds(burn.long), seconds(LONGEST_OWN_WINDOW)];
  const recordedShare = (span: string): string => `clamp_max(${span} / ${whole}, 1)`;
  const recorded = `${exceeds(burn.long)} / ${recordedShare(age)}`;

  // Nothing is recorded while the ruler or the scrapes fail, but the raw counters catch up afterwards.
  // So the raw ratio replaces the recorded one for the last hours, and what the long window spent
  // before them lowers its threshold. A new SLO, or one whose long windows are missing, has only the raw.
  // Each recorded rate itself looks back, so a shorter range of them covers the same events.
  const sameSpan = `${(raw - seconds(SHORTEST_WINDOW)) / 60}m`;
  const recent = `${recordedSum(context, ERROR_RATE, sameSpan)} / (${recordedSum(context, TOTAL_RATE, sameSpan)} > 0)`;
  const spentBefore = `${whole / raw} * ${latestRatio(burn.long)} * ${recordedShare(`(${age} > ${raw})`)} - ${recent}`;
  const withRaw = `${exceeds(LONGEST_OWN_WINDOW)} * ${whole / raw} - (${spentBefore} or vector(0))`;
  return withShort(`(\n    ${recorded}\n    or\n    ${withRaw}\n  )`);
}

function missingDataAlert({ service, slo, labels, own }: SloContext): Rule[] {
  const { enabled = true, severity = 'warning', for: wait = '10m' } = slo.missingData ?? {};
  if (!enabled) return [];
  return [
    {
      alert: 'SLODataMissing',
      expr: `absent(${own(TOTAL_RATE)})`,
      for: wait,
      labels: { ...ownLabels(slo, slo.missingData), ...labels, severity },
      annotations: alertAnnotations(
        slo,
        slo.missingData,
        `The ${slo.name} SLO of ${service.name} has no data`,
        'Its query returns nothing, so its burn alerts cannot fire. Check the service and the query.',
      ),
    },
  ];
}

function alertAnnotations(slo: Slo, alert: Slo['page'], summary: string, details: string): Labels {
  return {
    summary,
    description: slo.description ? `${details} ${literalTemplate(slo.description)}` : details,
    ...ownAnnotations(slo, alert),
  };
}
