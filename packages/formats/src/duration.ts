const UNITS = [
  ['y', 365 * 86_400_000],
  ['w', 7 * 86_400_000],
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['m', 60_000],
  ['s', 1000],
  ['ms', 1],
] as const;
const UNIT_SIZES = UNITS.map(([, size]) => size);

/** Go counts nanoseconds in 63 bits, which is about 292 years. */
const MAX_MILLISECONDS = 9_223_372_036_854;

/** Prometheus's durations: whole numbers, largest unit first. Valid in RE2 too. */
export const DURATION_PATTERN = new RegExp(
  `^(?:0|${UNITS.map(([unit]) => `(?:([0-9]+)${unit})?`).join('')})$`,
);

/** Milliseconds, or undefined for text that Prometheus would refuse. */
export function parseDuration(text: string): number | undefined {
  const match = text === '' ? null : DURATION_PATTERN.exec(text);
  if (!match) return undefined;
  const total = UNIT_SIZES.reduce((sum, size, i) => sum + Number(match[i + 1] ?? 0) * size, 0);
  return total <= MAX_MILLISECONDS ? total : undefined;
}

/** Spells a duration as Prometheus does: years and weeks only where nothing is left over. */
export function formatDuration(milliseconds: number): string {
  let left = milliseconds;
  let text = '';
  for (const [unit, size] of UNITS) {
    const mustDivide = unit === 'y' || unit === 'w';
    if (left < size || (mustDivide && left % size !== 0)) continue;
    text += `${Math.floor(left / size)}${unit}`;
    left %= size;
  }
  return text || '0s';
}
