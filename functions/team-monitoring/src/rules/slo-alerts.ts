import type { Slo } from '@crossplane-cortex/api';
import { type Labels, literalTemplate, type Rule } from '@crossplane-cortex/formats';
import { ownAnnotations, ownLabels } from './alert-metadata.ts';
import { indicatorRates, SHORTEST_WINDOW } from './indicator.ts';
import { BURNS, type Burn, burnRateFactor, seconds, type Urgency } from './slo-burn.ts';
import {
  fromLongWindows,
  LONGEST_OWN_WINDOW,
  latestRatio,
  OWN_WINDOWS,
  own,
  perValue,
  recordedSum,
  type SloContext,
} from './slo-context.ts';
import { ERROR_RATE, REMAINING, TOTAL_RATE } from './slo-series.ts';

const DEFAULT_SEVERITY = { page: 'critical', ticket: 'warning' };

export function burnAlert(context: SloContext, urgency: Urgency): Rule[] {
  const { service, slo, period } = context;
  if (slo[urgency]?.enabled === false) return [];
  const burns = BURNS[urgency].map((burn) => burnCondition(context, burn)).join('\nor\n');
  const speed = urgency === 'page' ? 'fast' : 'steadily';
  return [
    {
      alert: slo.alertName ?? 'ErrorBudgetBurn',
      expr: urgency === 'page' ? unlessQuiet(context, burns) : burns,
      labels: {
        ...ownLabels(slo, slo[urgency]),
        ...context.alertLabels,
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

/** With `unless`, a count that is missing or NaN holds no page back. */
function unlessQuiet({ service, slo, groupBy }: SloContext, condition: string): string {
  if (!slo.minEventsPerHour) return condition;
  const { total } = indicatorRates(service, slo, '1h');
  // The raw counters, since a new SLO has not recorded an hour yet. Rounding keeps 100 from being 99.99….
  const events = `round(${total} * ${seconds('1h')}, 0.001)`;
  return `(\n${condition}\n)\nunless on (${groupBy.join(', ')})\n${events} < ${slo.minEventsPerHour}`;
}

function burnCondition(context: SloContext, burn: Burn): string {
  const { period, budget, groupBy, isSelfContained } = context;
  const exceeds = (window: string): string =>
    `${latestRatio(context, window)} > (${burnRateFactor(burn, period)} * ${budget})`;
  const withShort = (long: string): string => `(\n  ${long}\n  and\n  ${exceeds(burn.short)}\n)`;
  if (isSelfContained || OWN_WINDOWS.includes(burn.long)) return withShort(exceeds(burn.long));

  // A long window holds only what was recorded since the SLO was made, which may be minutes. The rest
  // counts as free of errors, so the threshold rises as the recorded share falls.
  const age = fromLongWindows(context, 'age');
  const [whole, raw] = [seconds(burn.long), seconds(LONGEST_OWN_WINDOW)];
  const recordedShare = (span: string): string => `clamp_max(${span} / ${whole}, 1)`;
  const recorded = `${exceeds(burn.long)} / ${recordedShare(age)}`;

  // Nothing is recorded while the ruler or the scrapes fail, but the raw counters catch up afterwards.
  // So the raw ratio replaces the recorded one for the last hours, and what the long window spent
  // before them lowers its threshold. A new SLO, or one whose long windows are missing, has only the raw.
  // Each recorded rate itself looks back, so a shorter range of them covers the same events.
  const sameSpan = `${(raw - seconds(SHORTEST_WINDOW)) / 60}m`;
  const recent = `${recordedSum(context, ERROR_RATE, sameSpan)} / (${recordedSum(context, TOTAL_RATE, sameSpan)} > 0)`;
  const spentBefore = `${whole / raw} * ${latestRatio(context, burn.long)} * ${recordedShare(`(${age} > ${raw})`)} - ${recent}`;
  const zero = groupBy.length > 0 ? `0 * ${latestRatio(context, LONGEST_OWN_WINDOW)}` : 'vector(0)';
  const withRaw = `${exceeds(LONGEST_OWN_WINDOW)} * ${whole / raw} - (${spentBefore} or ${zero})`;
  return withShort(`(\n    ${recorded}\n    or\n    ${withRaw}\n  )`);
}

export function missingDataAlert(context: SloContext): Rule[] {
  const { service, slo, alertLabels } = context;
  const { enabled = true, severity = 'warning', for: wait = '10m' } = slo.missingData ?? {};
  if (!enabled) return [];
  return [
    {
      alert: 'SLODataMissing',
      expr: missingDataCondition(context),
      for: wait,
      labels: { ...ownLabels(slo, slo.missingData), ...alertLabels, severity },
      annotations: alertAnnotations(
        slo,
        slo.missingData,
        `The ${slo.name} SLO of ${service.name} has no data`,
        'Its query returns nothing, so its burn alerts cannot fire. Check the service and the query.',
      ),
    },
  ];
}

function missingDataCondition(context: SloContext): string {
  const total = own(context, TOTAL_RATE);
  if (context.groupBy.length === 0) return `absent(${total})`;
  const lately = (series: string): string =>
    perValue(context, `max_over_time(${own(context, series)}[${LONGEST_OWN_WINDOW}])`);
  return [
    // Errors whose value has no total, as when their series lack the label, are in no ratio.
    `(${lately(TOTAL_RATE)} or ${lately(ERROR_RATE)} > 0)`,
    `unless ${perValue(context, total)}`,
    // When every value is gone, one alert says so.
    `and on () ${total}`,
    `or max(absent(${total}))`,
  ].join('\n');
}

export function budgetSpentAlert(context: SloContext): Rule[] {
  const { service, slo, period, alertLabels } = context;
  if (!slo.budgetSpent || slo.budgetSpent.enabled === false) return [];
  const { severity = 'warning' } = slo.budgetSpent;
  return [
    {
      alert: 'ErrorBudgetSpent',
      expr: `1 - ${perValue(context, own(context, REMAINING))} >= 1`,
      labels: { ...ownLabels(slo, slo.budgetSpent), ...alertLabels, severity },
      annotations: alertAnnotations(
        slo,
        slo.budgetSpent,
        `${service.name} has spent its ${slo.name} error budget`,
        `{{ $value | humanizePercentage }} of the budget is spent. The objective is ${slo.objective}% good over ${period}.`,
      ),
    },
  ];
}

function alertAnnotations(slo: Slo, alert: Slo['page'], summary: string, details: string): Labels {
  return {
    summary,
    description: slo.description ? `${details} ${literalTemplate(slo.description)}` : details,
    ...ownAnnotations(slo, alert),
    ...alert?.annotationTemplates,
  };
}
