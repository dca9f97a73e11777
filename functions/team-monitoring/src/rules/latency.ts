import type { Service, Slo } from '@crossplane-cortex/api';
import { escapeRegex, parseDuration, quotePromqlString } from '@crossplane-cortex/formats';
import { matchersText, serviceSelector } from './selector.ts';
import { aggregate } from './slo-grouping.ts';

const MINUTE_MS = 60_000;

/** Queries over one window of a histogram, be it classic, native or both. */
interface LatencyQueries {
  /** The rate of slow events. Leaves out the series that `except` gives. */
  readonly errors: (except?: string) => string;
  /** The rate of all events. Leaves out the series that `except` gives. */
  readonly total: (except?: string) => string;
  /** The series that gained, lost or respelt the threshold's bucket within the window. */
  readonly changedBounds: string;
  /** The series that were classic for a part of the window, and native for another. */
  readonly changedKind: string;
}

/** What a pack's SLO template may add to `latency`. */
type Latency = NonNullable<Slo['latency']> & {
  /** Other names of the histogram. */
  readonly alternatives?: readonly string[];
  /** All of the selector's matchers, in place of the service's `selector` and this one's. */
  readonly matchers?: string;
};

/** An SLO that has its template, if it names one, filled in. */
export type FilledSlo = Omit<Slo, 'latency'> & { readonly latency?: Latency };

export function latencyQueries(
  service: Service,
  { histogram, alternatives = [], threshold, selector, matchers }: Latency,
  window: string,
  groupBy: readonly string[],
): LatencyQueries {
  const selected = matchers ?? matchersText({ ...serviceSelector(service), ...selector });
  const each = [histogram, ...alternatives].map((name) =>
    queriesOfSeries(name, selected, threshold, window),
  );
  const sum = (rate: 'errors' | 'total', except?: string): string =>
    aggregate(
      'sum',
      groupBy,
      `\n  ${each.map((queries) => queries[rate](except)).join('\n  or ')}\n`,
    );
  return {
    errors: (except) => `clamp_min(${sum('errors', except)}, 0)`,
    total: (except) => sum('total', except),
    changedBounds: each.map(({ changedBounds }) => changedBounds).join(' or '),
    changedKind: each.map(({ changedKind }) => changedKind).join(' or '),
  };
}

/** For one name of the histogram, and not yet summed. */
function queriesOfSeries(
  histogram: string,
  matchers: string,
  threshold: number,
  window: string,
): LatencyQueries {
  const spellings = boundSpellings(threshold);
  const bound = `le=~${quotePromqlString(spellings.map(escapeRegex).join('|'))}`;
  const count = `${histogram}_count{${matchers}}`;
  const bucket = `${histogram}_bucket{${matchers}, ${bound}}`;
  const native = `${histogram}{${matchers}}`;

  const rate = (series: string): string => `rate(${series}[${window}])`;
  const fast = `sum without (le) (${rate(bucket)})`;
  const nativeAll = `histogram_count(${rate(native)})`;
  // The comparison drops the NaN that an idle series gives.
  const nativeSlow = `${nativeAll} * (1 - histogram_fraction(-Inf, ${threshold}, ${rate(native)})) >= 0`;
  // A target may expose both kinds under the same labels. `or` then takes the classic one alone,
  // which is exact where a native one is interpolated.
  const either = (classic: string, otherwise: string, except?: string): string =>
    `${classic}${except ? `\n  unless (${except})` : ''}\n  or ${otherwise}`;

  // The series of one scrape can reach Cortex at different times, so the last minute is not compared.
  const settled = `[${(parseDuration(window) ?? 0) / MINUTE_MS - 1}m] offset 1m`;
  const samples = (series: string): string => `count_over_time(${series}${settled})`;
  const hadBucket = `sum without (le) (count_over_time(${bucket}[2m]))`;
  const samplesDiffer = `${samples(count)} != (sum without (le) (${samples(bucket)}) or 0 * ${hadBucket})`;
  // Samples also differ when Cortex drops some, and leaving such a series out would hide its outage.
  // Its bucket is there at both ends of the window, and no restart in between can have changed it.
  const isUnchanged = [
    `resets(${count}[${window}]) == 0`,
    `${bucket} offset ${window}`,
    `timestamp(${bucket}) >= ignoring (le) group_left () timestamp(${count} offset 1m)`,
  ].join(' and ignoring (le) ');
  // Each spelling is a series of its own, so the events between the two are in neither.
  const isRespelt = `count without (le) (count_over_time(${bucket}[${window}])) > 1`;
  return {
    errors: (except) => either(`${rate(count)} - ${fast}`, nativeSlow, except),
    // Only series with that bucket count, so a wrong threshold is missing data and not an outage.
    total: (except) => either(`${rate(count)} and ${fast}`, nativeAll, except),
    changedBounds: [
      `${samplesDiffer} unless (${isUnchanged})`,
      `${hadBucket} and ${count} unless ignoring (le) ${bucket}`,
      ...(spellings.length > 1 ? [isRespelt] : []),
    ].join(' or '),
    changedKind: `${samples(native)} != ${samples(count)}`,
  };
}

/** Clients and Prometheus versions disagree on whether a bound is `1` or `1.0`, `1e+06` or not. */
function boundSpellings(bound: number): string[] {
  const [digits = '', exponent] = bound.toExponential().split('e');
  const asGo = bound.toExponential().replace(/e([+-])(\d)$/, 'e$10$2');
  const asJava = `${digits.includes('.') ? digits : `${digits}.0`}E${Number(exponent)}`;
  return [
    String(bound),
    ...(Number.isInteger(bound) ? [`${bound}.0`] : []),
    ...(bound < 1e-4 || bound >= 1e6 ? [asGo] : []),
    ...(bound < 1e-3 || bound >= 1e7 ? [asJava] : []),
  ];
}
