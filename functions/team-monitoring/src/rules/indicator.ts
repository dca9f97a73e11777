import type { Service, Slo } from '@crossplane-cortex/api';
import {
  type CheckOptions,
  checkPromql,
  errorAt,
  escapeRegex,
  type Finding,
  nestFindings,
  promqlResultType,
  quotePromqlString,
  splitPromql,
} from '@crossplane-cortex/formats';
import { failsOnEveryVersion } from '../findings.ts';
import { matchersText, serviceSelector } from './selector.ts';

/** Rates of events over a window. Each is one series without labels, or none. */
type Indicator = (window: string) => { errors: string; total: string };

const WINDOW = /\$window\b/g;

/** As long as `$window`, so that positions in findings are those of what was written. */
const PLACEHOLDER_WINDOW = '00005m ';

export function checkIndicator(slo: Slo, options: CheckOptions): Finding[] {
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
    return nestFindings([field], findings);
  });
}

export function buildIndicator(
  service: Service,
  { errors = '', total = '', latency }: Slo,
): Indicator {
  if (!latency) {
    // Summed, because queries whose labels differ would divide to nothing, and never alert.
    return (window) => ({
      errors: summed(withWindow(errors, window)),
      total: summed(withWindow(total, window)),
    });
  }
  const matchers = matchersText({ ...serviceSelector(service), ...latency.selector });
  const bound = `le=~${quotePromqlString(boundSpellings(latency.threshold).map(escapeRegex).join('|'))}`;
  return (window) => {
    const all = `rate(${latency.histogram}_count{${matchers}}[${window}])`;
    const fast = `rate(${latency.histogram}_bucket{${matchers}, ${bound}}[${window}])`;
    // Only series with that bucket count, so a wrong threshold is missing data and not an outage.
    const total = `sum(${all} and ignoring (le) ${fast})`;
    return { errors: `clamp_min(${total} - sum(${fast}), 0)`, total };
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
