import { type Service, SLO_QUERIES, type Slo } from '@crossplane-cortex/api';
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
import { type FilledSlo, latencyQueries } from './latency.ts';
import { aggregate, groupByOf } from './slo-grouping.ts';

/** The window of the recorded rates. */
export const SHORTEST_WINDOW = '5m';

/** Rates of events over a window. Each has one series for each `groupBy` value, and no other label. */
interface Rates {
  readonly errors: string;
  readonly total: string;
  /** Where there is a shorter way to it than dividing the two. */
  readonly ratio?: string;
  /** Gives a series while the two rates do not cover the same events, so that their ratio is wrong. */
  readonly isSkewed?: string;
}

const WINDOW = /\$window\b/g;

/** As long as `$window`, so that positions in findings are those of what was written. */
const PLACEHOLDER_WINDOW = '00005m ';

export function checkIndicator(slo: Slo, options: CheckOptions, forcedMatchers: Labels): Finding[] {
  return SLO_QUERIES.flatMap((field) => {
    const written = slo[field];
    if (written === undefined) return [];
    const query = withAnyWindow(written);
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

/** A query as it can be parsed. */
export function withAnyWindow(query: string): string {
  return withWindow(query, PLACEHOLDER_WINDOW);
}

export function indicatorRates(service: Service, slo: FilledSlo, window: string): Rates {
  const { errors = '', total = '', errorRatio, latency } = slo;
  const groupBy = groupByOf(slo);
  if (errorRatio !== undefined) return ratioRates(asOperand(errorRatio, window), groupBy);
  if (!latency) {
    // Summed, because queries whose labels differ would divide to nothing, and never alert.
    const summed = (query: string): string => aggregate('sum', groupBy, asOperand(query, window));
    return { errors: summed(errors), total: summed(total) };
  }
  // A bucket that covers only a part of the window has a lower rate than its count, which looks like
  // slow events. Such a series can be left out for five minutes, but hours of that would hide an outage.
  const queries = latencyQueries(service, latency, window, groupBy);
  const except = window === SHORTEST_WINDOW ? queries.changedBounds : undefined;
  return {
    errors: queries.errors(except),
    total: queries.total(except),
    isSkewed: except ? undefined : `${queries.changedBounds} or ${queries.changedKind}`,
  };
}

/** Counts each evaluation as one event, of which the mean of the query's series is bad. */
function ratioRates(query: string, groupBy: readonly string[]): Rates {
  // The comparison drops NaN, which 0/0 gives. Where all series are NaN, the service is idle.
  const known = `clamp(${query}, 0, 1) >= 0`;
  const idle = `0 * ${aggregate('group', groupBy, query)}`;
  const errors = aggregate('avg', groupBy, known);
  return {
    errors,
    total: `(${aggregate('group', groupBy, known)} or ${idle})`,
    ratio: `${errors}\nor\n${idle}`,
  };
}

function withWindow(query: string, window: string): string {
  return splitPromql(query)
    .map(({ kind, text }) => (kind === 'code' ? text.replace(WINDOW, window) : text))
    .join('');
}

function asOperand(written: string, window: string): string {
  const query = withWindow(written, window).trim();
  // A comment at the query's end would swallow the closing bracket, unless that has its own line.
  return query.includes('#') ? `\n${query}\n` : query;
}
