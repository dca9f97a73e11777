// The recorded series through which an SLO's own group and the long windows' group feed each other.

export const ERROR_RATE = 'slo:sli_errors:rate5m';
export const TOTAL_RATE = 'slo:sli_total:rate5m';
export const OBJECTIVE = 'slo:objective:ratio';
export const LONG_WINDOW_RATIO = 'slo:long_window_error:ratio';

/** How long the SLO has been recorded. It stops growing just past the ticket's longest window. */
export const SLO_AGE = 'slo:age:seconds';

/** Zero, not NaN or absent, when there is no traffic or no error series. Absent with no total. */
export function ratio(errors: string, total: string): string {
  return `${errors}\n/\n(${total} > 0)\nor\n0 * ${total}`;
}
