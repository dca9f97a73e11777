export const MINUTE_MS = 60_000;
export const DAY_MS = 86_400_000;
const WEEK_MS = 7 * DAY_MS;

/** A stretch of time in which a zone's clocks do not jump. It lasts until the next one starts. */
export interface OffsetPeriod {
  readonly startMs: number;
  /** Local time less UTC. */
  readonly offsetMinutes: number;
}

/** Only known zones get in, for a year or two each, which bounds its size. */
const known = new Map<string, OffsetPeriod[]>();

/** The periods of a zone in two whole years of UTC. Undefined for a zone that Node does not know. */
export function offsetPeriods(timeZone: string, firstYear: number): OffsetPeriod[] | undefined {
  const key = `${timeZone.toLowerCase()} ${firstYear}`;
  const offsetAt = known.has(key) ? undefined : offsetReader(timeZone);
  if (offsetAt)
    known.set(key, findPeriods(offsetAt, Date.UTC(firstYear, 0), Date.UTC(firstYear + 2, 0)));
  return known.get(key);
}

/** Local time less UTC, in milliseconds. A zone that Node does not know, such as Local, is UTC. */
export function offsetMsAt(timeZone: string, ms: number): number {
  const periods = offsetPeriods(timeZone, new Date(ms).getUTCFullYear());
  return (periods?.findLast(({ startMs }) => startMs <= ms)?.offsetMinutes ?? 0) * MINUTE_MS;
}

/** No zone changes its clocks twice in a week, so a look at each week finds every change. */
function findPeriods(
  offsetAt: (ms: number) => number,
  fromMs: number,
  toMs: number,
): OffsetPeriod[] {
  let offsetMinutes = offsetAt(fromMs);
  const periods = [{ startMs: fromMs, offsetMinutes }];
  for (let day = fromMs; day < toMs; day += WEEK_MS) {
    let [before, after] = [day, Math.min(day + WEEK_MS, toMs)];
    if (offsetAt(after) === offsetMinutes) continue;
    while (after - before > MINUTE_MS) {
      const middle = before + Math.floor((after - before) / MINUTE_MS / 2) * MINUTE_MS;
      if (offsetAt(middle) === offsetMinutes) before = middle;
      else after = middle;
    }
    offsetMinutes = offsetAt(after);
    periods.push({ startMs: after, offsetMinutes });
  }
  return periods;
}

function offsetReader(timeZone: string): ((ms: number) => number) | undefined {
  let format: Intl.DateTimeFormat;
  try {
    format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    return undefined;
  }
  return (ms) => {
    // It ends in GMT+05:45, or in GMT alone.
    const [, sign, hours = 0, minutes = 0] =
      /GMT([+-])(\d\d):(\d\d)$/.exec(format.format(ms)) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  };
}
