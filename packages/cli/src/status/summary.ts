import { formatCount, groupBy } from '@crossplane-cortex/formats';
import {
  type AlertStatus,
  isSuppressed,
  isUndelivered,
  type Problem,
  type TeamStatus,
  type Unread,
} from './model.ts';

/** What to say of one problem, and after the number of several. */
const PROBLEMS: Readonly<Record<Problem['reason'], readonly [one: string, several?: string]>> = {
  NoRules: ['no rules'],
  NoPrometheusRules: ['no PrometheusRule runs'],
  GroupNotLoaded: ['1 group not loaded', 'groups not loaded'],
  GroupNotEvaluated: ['1 group not evaluated', 'groups not evaluated'],
  GroupDiffers: ['1 group differs', 'groups differ'],
  RuleFails: ['1 rule fails', 'rules fail'],
  HeartbeatMissing: ['heartbeat missing', 'heartbeats missing'],
  NoAlertmanagerConfig: ['no Alertmanager config'],
  FallbackConfig: ['on the fallback config'],
  NotificationMissing: ['notifications missing'],
  AlertsUnrouted: ['alerts without a route'],
  SLONoData: ['1 SLO without data', 'SLOs without data'],
  BudgetSpent: ['1 budget spent', 'budgets spent'],
};

export const SOURCES: Readonly<Record<Unread['source'], string>> = {
  input: 'the input',
  connection: 'the tenant',
  ruler: 'the ruler',
  alertmanager: 'Alertmanager',
  querier: 'the SLOs',
};

/** A team in a few words. What is not known comes first, since it puts the rest in doubt. */
export function summarize({ alerts, problems, unread, silences }: TeamStatus): string {
  const counted = (amount: number, what: string): string[] =>
    amount > 0 ? [`${formatCount(amount)} ${what}`] : [];
  const amount = (test: (alert: AlertStatus) => boolean): number => alerts.filter(test).length;
  const notes = [
    ...counted(amount(isUndelivered), 'undelivered'),
    ...counted(amount(isSuppressed), 'suppressed'),
  ];
  const firing = amount(({ state }) => state === 'firing');
  const sources = unread.map(({ source }) => SOURCES[source]);
  const active = silences.filter(({ state }) => state === 'active').length;
  const parts = [
    ...(sources.length > 0 ? [`cannot read ${sources.join(' or ')}`] : []),
    ...counted(firing, notes.length > 0 ? `firing (${notes.join(', ')})` : 'firing'),
    ...counted(alerts.length - firing, 'pending'),
    ...[...groupBy(problems, ({ reason }) => reason).values()].flatMap(([first, ...more]) => {
      const [one = '', several] = first ? PROBLEMS[first.reason] : [];
      return several && more.length > 0 ? counted(more.length + 1, several) : one;
    }),
    ...counted(active, active === 1 ? 'silence' : 'silences'),
  ];
  return parts.join(', ') || 'nothing fires or fails';
}
