import { field, itemsOf, textOf, type YamlNode } from '../../yaml/node.ts';
import { DAY_MS, offsetMsAt } from '../time-zones/offsets.ts';
import { parseMonths, parseNumbers, parseWeekdays, type Range } from '../time-zones/ranges.ts';
import { readMinutes } from '../time-zones/resolve.ts';

type Contains = (ms: number) => boolean;

/** Tells whether a time is in the named interval, from either of the two top-level lists. */
export function timeIntervalsOf(config: YamlNode): (name: string, ms: number) => boolean {
  const written = new Map(
    ['mute_time_intervals', 'time_intervals']
      .flatMap((list) => itemsOf(field(config, list)))
      .map((entry) => [textOf(field(entry, 'name')), itemsOf(field(entry, 'time_intervals'))]),
  );
  // Read on first use, since an alert meets few of a shared tenant's intervals.
  const read = new Map<string, Contains[]>();
  return (name, ms) => {
    const intervals = read.get(name) ?? written.get(name)?.map(readInterval) ?? [];
    read.set(name, intervals);
    return intervals.some((contains) => contains(ms));
  };
}

function readInterval(node: YamlNode): Contains {
  const ranges = (name: string, parse: (text: string) => Range | undefined): Range[] | undefined =>
    field(node, name) &&
    // Go reads a null entry as the range from 0 to 0.
    itemsOf(field(node, name)).map((item) => parse(textOf(item) ?? '') ?? [0, 0]);
  const times = field(node, 'times') && itemsOf(field(node, 'times')).map(readMinutes);
  const weekdays = ranges('weekdays', parseWeekdays);
  const days = ranges('days_of_month', parseNumbers);
  const months = ranges('months', parseMonths);
  const years = ranges('years', parseNumbers);
  const location = textOf(field(node, 'location'));
  const offsetAt = (ms: number): number => (location ? offsetMsAt(location, ms) : 0);
  return (ms) => {
    // Its fields in UTC are what the zone's clocks show.
    const clock = new Date(ms + offsetAt(ms));
    const minute = clock.getUTCHours() * 60 + clock.getUTCMinutes();
    return (
      isAmong(years, clock.getUTCFullYear()) &&
      isAmong(months, clock.getUTCMonth() + 1) &&
      isAmong(weekdays, clock.getUTCDay()) &&
      (times?.some(({ start, end }) => start <= minute && minute < end) ?? true) &&
      (!days || isDayAmong(days, clock.getUTCDate(), daysInMonth(clock, offsetAt)))
    );
  };
}

/** A field that is absent allows everything, and an empty list nothing. */
function isAmong(ranges: readonly Range[] | undefined, value: number): boolean {
  return ranges?.some(([first, last]) => first <= value && value <= last) ?? true;
}

function isDayAmong(ranges: readonly Range[], day: number, lastDay: number): boolean {
  const fromStart = (each: number): number => (each < 0 ? lastDay + each + 1 : each);
  return (
    day <= lastDay && ranges.some(([from, to]) => fromStart(from) <= day && day <= fromStart(to))
  );
}

/**
 * Alertmanager counts the whole 24 hours in a month, so the month in which clocks go forward comes
 * out a day short. In Berlin, day -1 of March is the 30th, and no range has the 31st.
 */
function daysInMonth(clock: Date, offsetAt: (ms: number) => number): number {
  const instantOf = (clockMs: number): number => clockMs - offsetAt(clockMs - offsetAt(clockMs));
  const start = instantOf(Date.UTC(clock.getUTCFullYear(), clock.getUTCMonth()));
  const end = new Date(start + offsetAt(start));
  end.setUTCMonth(end.getUTCMonth() + 1);
  return Math.floor((instantOf(end.getTime()) - start) / DAY_MS);
}
