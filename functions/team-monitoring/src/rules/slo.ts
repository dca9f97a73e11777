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
import { buildIndicator } from './indicator.ts';
import { matchersText } from './selector.ts';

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
const WINDOWS = ['5m', '30m', '1h', '2h', '6h', '1d', '3d'];
const DEFAULT_SEVERITY = { page: 'critical', ticket: 'warning' };

const ERROR_RATE = 'slo:sli_errors:rate5m';
const TOTAL_RATE = 'slo:sli_total:rate5m';

/** One SLO, with all that its rules are made from. */
interface SloContext {
  readonly service: Service;
  readonly slo: Slo;
  readonly period: string;
  readonly budget: number;
  readonly labels: Labels;
  /** Selects this SLO's own recorded series, and no other team's or XR's of the same name. */
  readonly own: (series: string) => string;
}

/**
 * One group of at most 20 rules, so that an SLO costs one of the tenant's groups and its alerts see
 * fresh ratios. `identity` is the labels that tell this XR's series from others'.
 */
export function sloGroup(service: Service, slo: Slo, identity: Labels): RuleGroup {
  const labels = {
    sloth_id: `${service.name}-${slo.name}`,
    sloth_service: service.name,
    sloth_slo: slo.name,
  };
  const identified = { ...labels, ...identity };
  const matchers = matchersText(identified);
  const context: SloContext = {
    service,
    slo,
    period: sloPeriod(slo),
    budget: errorBudget(slo),
    labels,
    own: (series) => `${series}{${matchers}}`,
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
  return { name: `${service.name}.slo.${slo.name}`, rules: [...recorded, ...alerts.flat()] };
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
  return roundOff((spent * (parseDuration(period) ?? 0)) / (parseDuration(long) ?? 1));
}

/** 1 - 99.9 / 100 is 0.0009999999999998899. */
function roundOff(value: number): number {
  return Number(value.toFixed(12));
}

function ratioSeries(window: string): string {
  return `slo:sli_error:ratio_rate${window}`;
}

/** Zero, not NaN or absent, when there is no traffic or no error series. Absent with no total. */
function ratio(errors: string, total: string): string {
  return `${errors}\n/\n(${total} > 0)\nor\n0 * ${total}`;
}

function ratios({ service, slo, period, own }: SloContext): Rule[] {
  const indicator = buildIndicator(service, slo);
  const recent = indicator('5m');
  const overPeriod = (series: string): string => `sum(sum_over_time(${own(series)}[${period}]))`;
  return [
    // The comparisons drop NaN, one sample of which would spoil the sums for a whole period.
    { record: ERROR_RATE, expr: `${recent.errors} >= 0\nor\n0 * ${recent.total} >= 0` },
    { record: TOTAL_RATE, expr: `${recent.total} >= 0` },
    ...WINDOWS.map((window) => {
      const { errors, total } = indicator(window);
      return {
        record: ratioSeries(window),
        expr: ratio(errors, total),
        labels: { sloth_window: window },
      };
    }),
    // From the two rates, not from their ratios, so that busy minutes weigh more than quiet ones.
    {
      record: ratioSeries(period),
      expr: ratio(overPeriod(ERROR_RATE), overPeriod(TOTAL_RATE)),
      labels: { sloth_window: period },
    },
  ];
}

function metadata({ slo, period, budget, own }: SloContext): Rule[] {
  const burnRate = (window: string): string => `max(${own(ratioSeries(window))}) / ${budget}`;
  return [
    { record: 'slo:objective:ratio', expr: `vector(${roundOff(slo.objective / 100)})` },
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
  const { service, slo, period, budget, own } = context;
  if (slo[urgency]?.enabled === false) return [];
  const pairs = BURNS[urgency].map((burn) => {
    const exceeds = (window: string): string =>
      `  max(${own(ratioSeries(window))}) > (${burnRateFactor(burn, period)} * ${budget})`;
    return `(\n${exceeds(burn.long)}\n  and\n${exceeds(burn.short)}\n)`;
  });
  const speed = urgency === 'page' ? 'fast' : 'steadily';
  return [
    {
      alert: 'ErrorBudgetBurn',
      expr: pairs.join('\nor\n'),
      labels: {
        ...context.labels,
        sloth_severity: urgency,
        severity: slo[urgency]?.severity ?? DEFAULT_SEVERITY[urgency],
      },
      annotations: alertAnnotations(
        slo,
        `${service.name} is burning its ${slo.name} error budget ${speed}`,
        `{{ $value | humanizePercentage }} of events are bad. The objective is ${slo.objective}% good over ${period}.`,
      ),
    },
  ];
}

function missingDataAlert({ service, slo, labels, own }: SloContext): Rule[] {
  const { enabled = true, severity = 'warning', for: wait = '10m' } = slo.missingData ?? {};
  if (!enabled) return [];
  return [
    {
      alert: 'SLODataMissing',
      expr: `absent(${own(TOTAL_RATE)})`,
      for: wait,
      labels: { ...labels, severity },
      annotations: alertAnnotations(
        slo,
        `The ${slo.name} SLO of ${service.name} has no data`,
        'Its query returns nothing, so its burn alerts cannot fire. Check the service and the query.',
      ),
    },
  ];
}

function alertAnnotations(
  { description, runbookUrl }: Slo,
  summary: string,
  details: string,
): Labels {
  return {
    summary,
    description: description ? `${details} ${literalTemplate(description)}` : details,
    ...(runbookUrl && { runbook_url: literalTemplate(runbookUrl) }),
  };
}
