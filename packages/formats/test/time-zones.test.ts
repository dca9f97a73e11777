import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { checkAlertmanagerConfig, renderPart, writeYaml } from '../src/index.ts';

const DAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'];
const YEAR = 2027;
const HOUR_MS = 3_600_000;

function resolved(interval: object, resolveTimeZones = true) {
  const alertmanagerConfig = JSON.stringify({
    route: { receiver: 'a' },
    receivers: [{ name: 'a' }],
    time_intervals: [{ name: 'hours', time_intervals: [interval] }],
  });
  const text = writeYaml(
    renderPart('', { alertmanagerConfig, resolveTimeZones }, new Map(), YEAR).config,
  );
  return {
    text,
    intervals: load(text, { schema: FAILSAFE_SCHEMA }).time_intervals[0].time_intervals,
  };
}

/** As Alertmanager matches an interval without a location. */
function contains({ years, months, days_of_month, weekdays, times }, at: Date) {
  const within = (ranges, value: number, read = Number) =>
    !ranges ||
    ranges.some((range) => {
      const [first, last = first] = range.split(':').map((each) => read(each));
      return first <= value && value <= last;
    });
  const time = at.toISOString().slice(11, 16);
  return (
    within(years, at.getUTCFullYear()) &&
    within(months, at.getUTCMonth() + 1) &&
    within(days_of_month, at.getUTCDate()) &&
    within(weekdays, at.getUTCDay(), (name) => DAYS.indexOf(name)) &&
    times.some(({ start_time, end_time }) => start_time <= time && time < end_time)
  );
}

/** The weekday and the time on the zone's clocks, as in `sunday 02:30`. */
function clockIn(timeZone: string) {
  const fields = { weekday: 'long', hour: '2-digit', minute: '2-digit', hourCycle: 'h23' };
  const format = new Intl.DateTimeFormat('en-US', { timeZone, ...fields });
  return (at: Date) => format.format(at).toLowerCase().split(' ');
}

const timeOfDay = (quarters: number) =>
  `${String(quarters >> 2).padStart(2, '0')}:${String((quarters % 4) * 15).padStart(2, '0')}`;
const hours = fc.record({
  weekdays: fc.subarray(DAYS, { minLength: 1 }),
  quarters: fc.uniqueArray(fc.nat(96), { minLength: 2, maxLength: 2 }),
});

// Summer time north and south, by half an hour, at midnight and for Ramadan; odd offsets; both date lines.
test.each([
  'Europe/Berlin',
  'America/Los_Angeles',
  'Australia/Lord_Howe',
  'America/Santiago',
  'Africa/Casablanca',
  'Pacific/Chatham',
  'Asia/Kathmandu',
  'Pacific/Kiritimati',
  'Pacific/Pago_Pago',
  'UTC',
])('hours in %s mean the same in UTC, also while the clocks change', (location) => {
  const clock = clockIn(location);
  const everyDay = Array.from({ length: 730 }, (_, day) => Date.UTC(YEAR, 0, 1 + day));
  const changes = everyDay.filter(
    (day) => clock(new Date(day))[1] !== clock(new Date(day + 24 * HOUR_MS))[1],
  );
  const instants = [
    ...everyDay.map((day, index) => day + ((index * 37) % 96) * (HOUR_MS / 4)),
    ...changes.flatMap((day) =>
      Array.from({ length: 192 }, (_, step) => day + (step - 48) * (HOUR_MS / 4)),
    ),
  ].map((ms) => ({ at: new Date(ms), local: clock(new Date(ms)) }));

  fc.assert(
    fc.property(hours, ({ weekdays, quarters }) => {
      const [start_time, end_time] = quarters.toSorted((a, b) => a - b).map(timeOfDay);
      const { text, intervals } = resolved({
        location,
        weekdays,
        times: [{ start_time, end_time }],
      });
      expect(text).not.toContain('location');
      const wrong = instants.filter(({ at, local: [day, time] }) => {
        const expected = weekdays.includes(day) && start_time <= time && time < end_time;
        return intervals.some((interval) => contains(interval, at)) !== expected;
      });
      expect(wrong).toEqual([]);
    }),
    { seed: 1, numRuns: 6, examples: [[{ weekdays: ['sunday'], quarters: [0, 10] }]] },
  );
});

const OFFICE = {
  location: 'Europe/Berlin',
  weekdays: ['Monday:friday'],
  times: [{ start_time: '09:00', end_time: '17:00' }],
};

test('the result is a valid config, and goes on past the two years with the last offset', () => {
  const { text, intervals } = resolved(OFFICE);
  expect(checkAlertmanagerConfig({ alertmanagerConfig: text })).toEqual([]);
  const matches = (time: string) =>
    intervals.some((interval) => contains(interval, new Date(time)));
  expect(['2026-12-31T08:00Z', '2031-07-01T07:59Z', '2031-07-01T08:00Z'].map(matches)).toEqual([
    true,
    false,
    true,
  ]);
});

test.each([
  ['it was not asked for', OFFICE, false],
  ['it has dates', { ...OFFICE, months: ['may'] }, true],
  ['its zone is unknown', { ...OFFICE, location: 'Mars/Olympus' }, true],
  ['its times are wrong', { ...OFFICE, times: [{ start_time: '9', end_time: '17:00' }] }, true],
  ['it never matches', { ...OFFICE, weekdays: [] }, true],
])('an interval stays as written if %s', (_name, interval, isAsked) => {
  expect(resolved(interval, isAsked).intervals).toEqual([interval]);
});
