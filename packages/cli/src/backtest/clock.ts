/** From the first hour until just before the second. */
export const NIGHT_HOURS = [22, 7] as const;

/** Tells the time in one time zone. */
export interface Clock {
  readonly timeZone: string;
  /** As 2027-01-09 22:00. */
  format(timeMs: number): string;
  isNight(timeMs: number): boolean;
}

export function clockOf(timeZone: string): Clock {
  const formatter = new Intl.DateTimeFormat('en', {
    timeZone,
    year: 'numeric',
    month: '2-digit',
    day: '2-digit',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  });
  const partsOf = (timeMs: number): Record<string, string> =>
    Object.fromEntries(formatter.formatToParts(timeMs).map(({ type, value }) => [type, value]));
  return {
    timeZone,
    format: (timeMs) => {
      const { year, month, day, hour, minute } = partsOf(timeMs);
      return `${year}-${month}-${day} ${hour}:${minute}`;
    },
    isNight: (timeMs) => {
      const hour = Number(partsOf(timeMs).hour);
      return hour >= NIGHT_HOURS[0] || hour < NIGHT_HOURS[1];
    },
  };
}
