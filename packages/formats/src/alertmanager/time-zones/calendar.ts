import { DAY_MS, MINUTE_MS, type OffsetPeriod } from './offsets.ts';
import type { Range } from './ranges.ts';

export const DAY_MINUTES = 1440;

/** Minutes of a day, from `start` until just before `end`. */
export interface Minutes {
  readonly start: number;
  readonly end: number;
}

/** Dates in UTC that one time interval can name, and on which a zone has one offset. */
export interface DateSpan {
  readonly offsetMinutes: number;
  readonly years?: Range;
  readonly months?: readonly number[];
  readonly days?: Range;
  /** Only on a day on which the clocks change: the part of it that has this offset. */
  readonly partOfDay?: Minutes & { readonly weekday: number };
}

const FIRST_YEAR = 1970;
const LAST_YEAR = 9999;

/**
 * Cuts all of time into spans. `periods` cover `firstYear` and the next. Before and after those the
 * nearest offset goes on, so that a config which is not written again is at worst an hour off.
 */
export function dateSpans(periods: readonly OffsetPeriod[], firstYear: number): DateSpan[] {
  const [first, last] = [periods[0], periods.at(-1)];
  if (!first || !last) return [];
  if (first === last) return [{ offsetMinutes: first.offsetMinutes }];
  return [
    { offsetMinutes: first.offsetMinutes, years: [FIRST_YEAR, firstYear - 1] },
    ...spansOfYear(periods, firstYear),
    ...spansOfYear(periods, firstYear + 1),
    { offsetMinutes: last.offsetMinutes, years: [firstYear + 2, LAST_YEAR] },
  ];
}

function spansOfYear(periods: readonly OffsetPeriod[], year: number): DateSpan[] {
  const years = [year, year] as const;
  const wholeMonths = new Map<number, number[]>();
  const partsOfMonths: DateSpan[] = [];
  for (let month = 1; month <= 12; month++) {
    const [monthStart, monthEnd] = [Date.UTC(year, month - 1), Date.UTC(year, month)];
    for (const [index, { startMs, offsetMinutes }] of periods.entries()) {
      const from = Math.max(startMs, monthStart);
      const to = Math.min(periods[index + 1]?.startMs ?? monthEnd, monthEnd);
      if (from === monthStart && to === monthEnd) {
        wholeMonths.set(offsetMinutes, [...(wholeMonths.get(offsetMinutes) ?? []), month]);
      } else if (from < to) {
        const inMonth = { offsetMinutes, years, months: [month] };
        partsOfMonths.push(...daysBetween(from, to).map((days) => ({ ...inMonth, ...days })));
      }
    }
  }
  const whole = [...wholeMonths].map(([offsetMinutes, months]) => ({
    offsetMinutes,
    years,
    months,
  }));
  return [...whole, ...partsOfMonths];
}

/** Within one month: the rest of the first day, the whole days, and the start of the last day. */
function daysBetween(from: number, to: number): Pick<DateSpan, 'days' | 'partOfDay'>[] {
  const firstMidnight = Math.min(Math.ceil(from / DAY_MS) * DAY_MS, to);
  const lastMidnight = Math.max(Math.floor(to / DAY_MS) * DAY_MS, firstMidnight);
  const pieces = [
    [from, firstMidnight],
    [firstMidnight, lastMidnight],
    [lastMidnight, to],
  ] as const;
  return pieces
    .filter(([start, end]) => start < end)
    .map(([start, end]) => {
      const days = [new Date(start).getUTCDate(), new Date(end - 1).getUTCDate()] as const;
      if (end - start >= DAY_MS) return { days };
      const minute = (start % DAY_MS) / MINUTE_MS;
      const weekday = new Date(start).getUTCDay();
      return {
        days,
        partOfDay: { start: minute, end: minute + (end - start) / MINUTE_MS, weekday },
      };
    });
}
