/** Both ends are included, as in Alertmanager's `weekdays`, `days_of_month`, `months` and `years`. */
export type Range = readonly [first: number, last: number];

export const WEEKDAYS = 'sunday monday tuesday wednesday thursday friday saturday'.split(' ');

export const MONTHS =
  'january february march april may june july august september october november december'.split(
    ' ',
  );

/** Sunday is 0. */
export function parseWeekdays(text: string): Range | undefined {
  return parseRange(text, (name) => (WEEKDAYS.includes(name) ? WEEKDAYS.indexOf(name) : NaN));
}

/** January is 1. */
export function parseMonths(text: string): Range | undefined {
  return parseRange(text, (name) => MONTHS.indexOf(name) + 1 || integer(name));
}

/** Years, or days of the month. */
export function parseNumbers(text: string): Range | undefined {
  return parseRange(text, integer);
}

/** Minutes since midnight, from 00:00 to 24:00. */
export function parseTimeOfDay(text: string): number | undefined {
  if (!/^(?:(?:[01]\d|2[0-3]):[0-5]\d|24:00)$/.test(text)) return undefined;
  return Number(text.slice(0, 2)) * 60 + Number(text.slice(3));
}

function parseRange(text: string, member: (name: string) => number): Range | undefined {
  const members = text.toLowerCase().split(':', 3).map(member);
  const [begin = NaN, end = begin] = members;
  return members.length > 2 || members.some(Number.isNaN) ? undefined : [begin, end];
}

function integer(text: string): number {
  return /^[-+]?\d+$/.test(text) && Math.abs(Number(text)) < 2 ** 63 ? Number(text) : NaN;
}
