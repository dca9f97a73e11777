import type { Service, Slo } from '@crossplane-cortex/api';
import {
  type CheckOptions,
  checkPromql,
  checkPromqlMatches,
  errorAt,
  type Finding,
  type Labels,
  nestFindings,
  promqlResultType,
  splitPromql,
} from '@crossplane-cortex/formats';
import { failsOnEveryVersion } from '../findings.ts';
import { latencyQueries } from './latency.ts';

/** The window of the recorded rates. */
export const SHORTEST_WINDOW = '5m';

/** Rates of events over a window. Each is one series without labels, or none. */
interface Rates {
  readonly errors: string;
  readonly total: string;
  /** Gives a series while the two rates do not cover the same events, so that their ratio is wrong. */
  readonly isSkewed?: string;
}

const WINDOW = /\$window\b/g;

/** As long as `$window`, so that positions in findings are those of what was written. */
const PLACEHOLDER_WINDOW = '00005m ';

export function checkIndicator(slo: Slo, options: CheckOptions, forcedMatchers: Labels): Finding[] {
  return (['errors', 'total'] as const).flatMap((field) => {
    const written = slo[field];
    if (written === undefined) return [];
    const query = withWindow(written, PLACEHOLDER_WINDOW);
    const findings = checkPromql(query, options);
    if (query === written) {
      findings.push(
        errorAt(
          'invalid-slo-query',
          [],
          'must use $window as its range, as in rate(requests_total[$window])',
        ),
      );
    } else if (
      !findings.some(failsOnEveryVersion) &&
      promqlResultType(query) !== 'instant vector'
    ) {
      return [
        errorAt(
          'invalid-slo-query',
          [field],
          'must give an instant vector, such as sum(rate(requests_total[$window]))',
        ),
      ];
    }
    if (!findings.some(failsOnEveryVersion)) {
      for (const each of checkPromqlMatches(query, { forcedMatchers })) {
        findings.push({ ...each, message: each.message.replaceAll(PLACEHOLDER_WINDOW, '$window') });
      }
    }
    return nestFindings([field], findings);
  });
}

export function indicatorRates(
  service: Service,
  { errors = '', total = '', latency }: Slo,
  window: string,
): Rates {
  if (!latency) {
    // Summed, because queries whose labels differ would divide to nothing, and never alert.
    return { errors: summed(withWindow(errors, window)), total: summed(withWindow(total, window)) };
  }
  // A bucket that covers only a part of the window has a lower rate than its count, which looks like
  // slow events. Such a series can be left out for five minutes, but hours of that would hide an outage.
  const queries = latencyQueries(service, latency, window);
  const except = window === SHORTEST_WINDOW ? queries.changedBounds : undefined;
  return {
    errors: queries.errors(except),
    total: queries.total(except),
    isSkewed: except ? undefined : `${queries.changedBounds} or ${queries.changedKind}`,
  };
}

function withWindow(query: string, window: string): string {
  return splitPromql(query)
    .map(({ kind, text }) => (kind === 'code' ? text.replace(WINDOW, window) : text))
    .join('');
}

function summed(query: string): string {
  // A comment at the query's end would swallow the closing bracket, unless that has its own line.
  return query.includes('#') ? `sum(\n${query.trim()}\n)` : `sum(${query.trim()})`;
}
