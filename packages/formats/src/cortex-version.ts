import { errorAt, type FieldPath, type Finding, warningAt } from './finding.ts';

/** The minor number of a Cortex 1.x release. Patch releases accept the same input. */
export type CortexMinor = number;

export const OLDEST_CORTEX: CortexMinor = 17;
export const NEWEST_CORTEX: CortexMinor = 21;

/** The oldest supported release as people write it, for messages. */
export const OLDEST_CORTEX_VERSION = `1.${OLDEST_CORTEX}`;

export interface CheckOptions {
  /** Without it, what only some releases accept is a warning. With it, that is an error or nothing. */
  readonly cortexMinor?: CortexMinor;
}

/** The releases that accept something, both ends included. */
export interface Availability {
  readonly since?: CortexMinor;
  readonly until?: CortexMinor;
  /** Those releases accept it only with this setting, such as `-name-validation-scheme=utf8`. */
  readonly flag?: string;
  /** What to write instead. */
  readonly advice?: string;
}

/** Label and metric names with other characters than the classic ones. */
export const UTF8_NAMES: Availability = { since: 20, flag: '-name-validation-scheme=utf8' };

/** Reads `1.19`, `1.19.0`, `v1.19.0-rc.1` or `1.19.0+build.5`. */
export function parseCortexVersion(text: string): CortexMinor | undefined {
  const minor = /^v?1\.(\d{1,3})(\.\d+([-+][\w.+-]+)?)?$/.exec(text)?.[1];
  return minor === undefined ? undefined : Number(minor);
}

/**
 * Whether a Cortex that reports this version is new enough. Forks, development builds and later
 * majors report something other than 1.x, and nothing says that those are too old.
 */
export function isSupportedCortex(version: string): boolean {
  return (parseCortexVersion(version) ?? OLDEST_CORTEX) >= OLDEST_CORTEX;
}

/** What there is to say about using `feature`, such as "the function limitk". */
export function checkAvailability(
  path: FieldPath,
  feature: string,
  { since = OLDEST_CORTEX, until, flag, advice }: Availability,
  { cortexMinor }: CheckOptions,
): Finding[] {
  const releases = describeReleases(since, until);
  const needs = [releases, flag && `the flag ${flag}`].filter(Boolean).join(' with ');
  if (needs === '') return [];
  const message = `${feature} needs ${needs}${advice ? `; ${advice}` : ''}`;
  if (cortexMinor === undefined) return [warningAt(path, message)];

  const minor = Math.max(cortexMinor, OLDEST_CORTEX);
  if (minor < since || minor > (until ?? minor)) return [errorAt(path, message)];
  return flag ? [warningAt(path, message)] : [];
}

function describeReleases(since: CortexMinor, until: CortexMinor | undefined): string | undefined {
  if (until === undefined) return since > OLDEST_CORTEX ? `Cortex 1.${since} or later` : undefined;
  if (since === until) return `Cortex 1.${since}`;
  return since > OLDEST_CORTEX ? `Cortex 1.${since} to 1.${until}` : `Cortex 1.${until} or earlier`;
}
