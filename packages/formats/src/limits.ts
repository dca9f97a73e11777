import { type FieldPath, type Finding, hazardAt } from './finding.ts';

const MIB = 1024 * 1024;

/** What one resource may expand to, and cost to check. docs/validation.md has the same table. */
export const LIMITS = {
  /** Of one regular expression, as `regexWeight` counts. */
  patternWeight: 100_000,
  /** Of all of a resource's regular expressions. */
  regexWeight: 500_000,
  groupRules: 5000,
  /** A group's labels count once for each rule, here and in its characters. */
  groupLabels: 20_000,
  /** Cortex indents each line of a text, so its answer grows with them. */
  groupLineBreaks: 50_000,
  groupCharacters: 2 * MIB,
  routes: 5000,
  timeZones: 100,
  templateTokens: 100_000,
  /** Keys, values, lists and maps of an Alertmanager config, as it is written to Cortex. */
  partNodes: 60_000,
  partCharacters: 2 * MIB,
} as const;

/** Reads "has 6,000 routes, and the limit is 5,000; fix". Nothing lifts such a finding. */
export function pastLimit(path: FieldPath, fact: string, limit: number, fix: string): Finding {
  const message = `${fact}, and the limit is ${formatCount(limit)}; ${fix}`;
  return hazardAt('limit-exceeded', path, message);
}

export function isPastLimit({ code, severity }: Finding): boolean {
  return code === 'limit-exceeded' && severity === 'error';
}

/** As 1,234,567. `toLocaleString` would load locale data for it. */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');
}
