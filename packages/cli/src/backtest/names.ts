import { formatDuration, type ScheduledRule } from '@crossplane-cortex/formats';

const UNITS_MS = [86_400_000, 3_600_000, 60_000, 1000];

/** An alert's name, with its severity where its group has another of that name, as an SLO's does. */
export function titleOf({ group, rule }: ScheduledRule): string {
  const isShared = group.rules.some((other) => other !== rule && other.alert === rule.alert);
  const severity = rule.labels?.severity;
  return isShared && severity ? `${rule.alert} (${severity})` : `${rule.alert}`;
}

/** In its two largest units, as 2d3h or 4m30s. */
export function roughDuration(milliseconds: number): string {
  const largest = UNITS_MS.findIndex((unit) => milliseconds >= unit);
  const unit = (largest >= 0 && UNITS_MS[largest + 1]) || 1000;
  return formatDuration(Math.round(milliseconds / unit) * unit);
}
