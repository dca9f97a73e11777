import { type Slo, sloPeriod } from '@crossplane-cortex/api';
import { type Finding, parseDuration, warningAt } from '@crossplane-cortex/formats';

export interface Burn {
  /** The share of the period's budget that the long window must have spent. */
  readonly spent: number;
  readonly long: string;
  readonly short: string;
}

export type Urgency = 'page' | 'ticket';

/** The multi-window, multi-burn-rate alerts of Google's SRE workbook, as Sloth has them. */
export const BURNS: Readonly<Record<Urgency, readonly Burn[]>> = {
  page: [
    { spent: 0.02, long: '1h', short: '5m' },
    { spent: 0.05, long: '6h', short: '30m' },
  ],
  ticket: [
    { spent: 0.1, long: '1d', short: '2h' },
    { spent: 0.1, long: '3d', short: '6h' },
  ],
};

/** With a loose objective, even a total outage burns the budget too slowly to page. */
export function checkCanPage(slo: Slo): Finding[] {
  const canPage = BURNS.page.some(
    (burn) => burnRateFactor(burn, periodOf(slo)) * errorBudget(slo) < 1,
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

/** The schema has reported a period that is invalid. */
export function periodOf({ period }: Slo): string {
  return sloPeriod.safeParse(period).data ?? '30d';
}

export function errorBudget({ objective }: Slo): number {
  return roundOff(1 - objective / 100);
}

/**
 * The workbook's shares are meant for about a month, so other periods take the factors of 30d. Scaled
 * to a week, they would raise a ticket while the objective is met. Scaled to 90 days, they would
 * let the budget run out in a month with no alert.
 */
export function burnRateFactor({ spent, long }: Burn, period: string): number {
  return roundOff((spent * seconds(period === '28d' ? period : '30d')) / seconds(long));
}

export function seconds(window: string): number {
  return (parseDuration(window) ?? 0) / 1000;
}

/** 1 - 99.9 / 100 is 0.0009999999999998899. */
export function roundOff(value: number): number {
  return Number(value.toFixed(12));
}
