import type { Service, Slo } from '@crossplane-cortex/api';
import {
  checkPromql,
  errorAt,
  escapeRegex,
  type Finding,
  isError,
  nestFindings,
  promqlResultType,
  quotePromqlString,
} from '@crossplane-cortex/formats';
import { isCode, piecesOf } from './pieces.ts';
import { matchersText, selectorOf } from './selector.ts';

/** Rates of events over a window. Each is one series without labels, or none. */
type Indicator = (window: string) => { errors: string; total: string };

const WINDOW = /\$window\b/g;

/** As long as `$window`, so that positions in findings are those of what was written. */
const STAND_IN_WINDOW = '00005m ';

export function checkIndicator(slo: Slo): Finding[] {
  return (['errors', 'total'] as const).flatMap((field) => {
    const written = slo[field];
    if (written === undefined) return [];
    const query = withWindow(written, STAND_IN_WINDOW);
    const findings = checkPromql(query);
    if (query === written) {
      findings.push(
        errorAt([], 'must use $window as its range, as in rate(requests_total[$window])'),
      );
    } else if (!findings.some(isError) && promqlResultType(query) !== 'instant vector') {
      return [
        errorAt([field], 'must give an instant vector, such as sum(rate(requests_total[$window]))'),
      ];
    }
    return nestFindings([field], findings);
  });
}

export function indicatorOf(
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
  const matchers = matchersText({ ...selectorOf(service), ...latency.selector });
  const bound = `le=~${quotePromqlString(spellingsOf(latency.threshold).map(escapeRegex).join('|'))}`;
  return (window) => {
    const all = `rate(${latency.histogram}_count{${matchers}}[${window}])`;
    const fast = `rate(${latency.histogram}_bucket{${matchers}, ${bound}}[${window}])`;
    // Only series with that bucket count, so a wrong threshold is missing data and not an outage.
    const total = `sum(${all} and ignoring (le) ${fast})`;
    return { errors: `clamp_min(${total} - sum(${fast}), 0)`, total };
  };
}

function withWindow(query: string, window: string): string {
  return piecesOf(query)
    .map((piece) => (isCode(piece) ? piece.replace(WINDOW, window) : piece))
    .join('');
}

function summed(query: string): string {
  // On a line of its own where a comment could swallow the bracket.
  return query.includes('#') ? `sum(\n${query.trim()}\n)` : `sum(${query.trim()})`;
}

/** Clients and Prometheus versions disagree on whether a bound is `1` or `1.0`, `1e+06` or not. */
function spellingsOf(bound: number): string[] {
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
