import {
  describeFinding,
  type Finding,
  formatPath,
  isError,
  isPastLimit,
} from '@crossplane-cortex/formats';

/**
 * An error other than that the Cortex chosen in `CheckOptions` lacks a feature. Only such an error
 * ends the expansion early, so that choosing a version hides no other finding.
 */
export function failsOnEveryVersion(finding: Finding): boolean {
  return isError(finding) && !finding.versions;
}

/**
 * Whether the monitoring is too large to go on with: it is past a budget, or one of its lists is too
 * long. Paths start at the monitoring's root.
 */
export function isTooLarge(finding: Finding): boolean {
  return isPastLimit(finding) && (Boolean(finding.protectsTenant) || finding.path.length === 1);
}

/** Leaves out what later checks say of a field that is already known to be at fault. */
export function omitAlreadyReported(
  later: readonly Finding[],
  earlier: readonly Finding[],
): Finding[] {
  const faulted = new Set(earlier.filter(failsOnEveryVersion).map(({ path }) => formatPath(path)));
  return later.filter(({ path }) => path.length === 0 || !faulted.has(formatPath(path)));
}

/** One field of an XR may be behind several rules, and be at fault in the same way in each. */
export function distinct(findings: readonly Finding[]): Finding[] {
  const toKey = (finding: Finding): string => `${finding.severity} ${describeFinding(finding)}`;
  return [...new Map(findings.map((finding) => [toKey(finding), finding])).values()];
}
