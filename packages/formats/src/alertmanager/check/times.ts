import { didYouMean } from '../../suggest.ts';
import {
  MONTHS,
  parseMonths,
  parseNumbers,
  parseTimeOfDay,
  parseWeekdays,
  WEEKDAYS,
} from '../time-zones/ranges.ts';

const NANOSECONDS = { ns: 1, us: 1e3, µs: 1e3, μs: 1e3, ms: 1e6, s: 1e9, m: 6e10, h: 3.6e12 };
const GO_DURATION_PART = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h)/gy;

/** Node knows more abbreviations than the tz database does. */
const SHORT_ZONES = 'CET EET EST GB GMT HST MET MST NZ PRC ROC ROK UCT UTC WET'.split(' ');
/** Node also ignores case, and keeps names that the database has dropped. */
const ZONE_SPELLING =
  /^(?!SystemV|Us\/|Etc\/(?:Utc|Uct|Gmt)|.*[A-Z]{5}|.*(?:Pacific-New|East-Saskatchewan))[A-Z][\w+-]*(?:\/[A-Z][\w+-]*){0,2}$/;

export function goDurationProblem(text: string): string | undefined {
  const units = new Map(Object.entries(NANOSECONDS));
  const unsigned = text.replace(/^[-+]/, '');
  let [length, total] = [0, 0];
  for (const [part, amount, unit = ''] of unsigned.matchAll(GO_DURATION_PART)) {
    length += part.length;
    total += Number(amount) * (units.get(unit) ?? 0);
  }
  if (unsigned === '0' || (length > 0 && length === unsigned.length && total <= 2 ** 63)) return;
  return 'must be a duration such as 30s or 1h30m; its largest unit is h';
}

export function timeOfDayProblem(text: string): string | undefined {
  if (parseTimeOfDay(text) !== undefined) return undefined;
  return 'must be a time from 00:00 to 24:00, with two digits for the hour';
}

export function weekdaysProblem(text: string): string | undefined {
  const range = parseWeekdays(text);
  if (!range) return `must be a day or a range such as monday:friday${suggest(text, WEEKDAYS)}`;
  return range[0] > range[1] ? 'a week runs from sunday to saturday; split this range' : undefined;
}

export function monthsProblem(text: string): string | undefined {
  const range = parseMonths(text);
  if (!range) return `must be a month or a range such as january:march${suggest(text, MONTHS)}`;
  return range[0] > range[1] ? 'a year runs from january to december; split this range' : undefined;
}

export function namesNoMonth(text: string): boolean {
  return parseMonths(text)?.some((month) => month < 1 || month > 12) ?? false;
}

export function yearsProblem(text: string): string | undefined {
  const range = parseNumbers(text);
  if (!range) return 'must be a year or a range such as 2030:2032';
  return range[0] > range[1] ? 'this range ends before it starts; swap its ends' : undefined;
}

export function daysOfMonthProblem(text: string): string | undefined {
  const range = parseNumbers(text);
  if (!range || range.some((day) => day === 0 || Math.abs(day) > 31)) {
    return 'must be a day from 1 to 31, or from -31 to -1 from the end, or a range such as 1:5';
  }
  const [begin, end] = range;
  const inFebruary = (day: number): number => (day < 0 ? 28 + day : day);
  if ((begin > 0 || end < 0) && inFebruary(begin) <= inFebruary(end)) return undefined;
  return 'this range can end before it starts; split it';
}

export function locationProblem(text: string): string | undefined {
  if (['', 'Local', 'Factory'].includes(text)) return undefined;
  const canonical = canonicalZone(text);
  const isMiscased = canonical !== text && canonical?.toLowerCase() === text.toLowerCase();
  const isSpelt = text.length <= 3 ? SHORT_ZONES.includes(text) : ZONE_SPELLING.test(text);
  if (canonical && isSpelt && !isMiscased) return undefined;
  const advice = didYouMean(text, ['UTC', ...Intl.supportedValuesOf('timeZone')]);
  return `must be a time zone of the tz database, such as Europe/Berlin${advice}`;
}

/** Only known zones are kept, which bounds its size. */
const canonicalZones = new Map<string, string>();

function canonicalZone(timeZone: string): string | undefined {
  const folded = timeZone.toLowerCase();
  try {
    const canonical =
      canonicalZones.get(folded) ??
      new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
    canonicalZones.set(folded, canonical);
    return canonical;
  } catch {
    return undefined;
  }
}

function suggest(text: string, names: readonly string[]): string {
  const unknown = text
    .toLowerCase()
    .split(':', 2)
    .find((name) => !names.includes(name));
  const whole = unknown && names.find((name) => name.startsWith(unknown));
  return whole ? `; did you mean ${whole}?` : didYouMean(unknown ?? '', names);
}
