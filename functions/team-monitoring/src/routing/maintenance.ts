import type { MaintenanceWindow } from '@crossplane-cortex/api';
import { compareText, escapeVariables } from '@crossplane-cortex/formats';

const INTERVAL_PREFIX = 'maintenance-';

const MINUTE_MS = 60_000;
export const DAY_MS = 86_400_000;

/** The windows that mute some services. */
interface Muting {
  readonly services: string[];
  readonly windows: readonly MaintenanceWindow[];
}

export function intervalName({ name }: MaintenanceWindow): string {
  return escapeVariables(INTERVAL_PREFIX + name);
}

/** The name of the window that a time interval was made from, if it was. */
export function windowOfInterval(interval: string): string | undefined {
  return interval.startsWith(INTERVAL_PREFIX) ? interval.slice(INTERVAL_PREFIX.length) : undefined;
}

export function durationMsOf({ start, end }: MaintenanceWindow): number {
  return parseTime(end) - parseTime(start);
}

/**
 * Divides a notification's services by the windows that mute them. `rest` is the windows of every
 * alert that is not set `apart`. Absent `services` means that it takes any service.
 */
export function divideByWindows(
  services: readonly string[] | undefined,
  windows: readonly MaintenanceWindow[],
): { rest: readonly MaintenanceWindow[]; apart: Muting[] } {
  const named = new Set(services ?? windows.flatMap((window) => window.services ?? []));
  const mutings = new Map<string, Muting>();
  const muted = windows.map((window) => window.services && new Set(window.services));
  for (const service of [...named].sort(compareText)) {
    const own = windows.filter((_, index) => muted[index]?.has(service) ?? true);
    const key = JSON.stringify(own.map(({ name }) => name));
    const muting = mutings.get(key) ?? { services: [], windows: own };
    muting.services.push(service);
    mutings.set(key, muting);
  }
  const apart = [...mutings.values()].sort((a, b) => a.windows.length - b.windows.length);
  const rest = services ? apart.shift()?.windows : windows.filter((window) => !window.services);
  return { rest: rest ?? [], apart };
}

/** The window as Alertmanager's time intervals. They are in UTC, and so need no time zone data. */
export function renderWindow(window: MaintenanceWindow): object {
  const end = Math.ceil(parseTime(window.end) / MINUTE_MS) * MINUTE_MS;
  const intervals: object[] = [];
  for (let from = Math.floor(parseTime(window.start) / MINUTE_MS) * MINUTE_MS; from < end; ) {
    const { interval, until } = longestInterval(from, end);
    intervals.push(interval);
    from = until;
  }
  return { name: intervalName(window), time_intervals: intervals };
}

/** One interval holds part of a day, days of a month, months of a year, or whole years. */
function longestInterval(from: number, end: number): { interval: object; until: number } {
  const { year, month, day } = dateOf(from);
  const range = (first: number, last = first): string[] => [`${first}:${last}`];
  const [years, months] = [range(year), range(month)];
  const midnight = Date.UTC(year, month - 1, day);
  if (from > midnight || end < midnight + DAY_MS) {
    const until = Math.min(end, midnight + DAY_MS);
    const times = [{ start_time: clock(from - midnight), end_time: clock(until - midnight) }];
    return { interval: { years, months, days_of_month: range(day), times }, until };
  }
  const last = dateOf(end);
  if (day > 1 || end < Date.UTC(year, month)) {
    const until = Math.min(Date.UTC(last.year, last.month - 1, last.day), Date.UTC(year, month));
    return { interval: { years, months, days_of_month: range(day, dateOf(until - 1).day) }, until };
  }
  if (month > 1 || last.year === year) {
    const until = Math.min(Date.UTC(last.year, last.month - 1), Date.UTC(year + 1, 0));
    return { interval: { years, months: range(month, dateOf(until - 1).month) }, until };
  }
  return { interval: { years: range(year, last.year - 1) }, until: Date.UTC(last.year, 0) };
}

function parseTime(text: string): number {
  return Date.parse(text.toUpperCase());
}

function dateOf(ms: number): { year: number; month: number; day: number } {
  const date = new Date(ms);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

function clock(sinceMidnightMs: number): string {
  if (sinceMidnightMs === DAY_MS) return '24:00';
  return new Date(sinceMidnightMs).toISOString().slice(11, 16);
}
