const day = 86_400_000;
const units = [
  ['y', 365 * day],
  ['w', 7 * day],
  ['d', day],
  ['h', 3_600_000],
  ['m', 60_000],
  ['s', 1000],
  ['ms', 1],
] as const;
const pattern = new RegExp(`^${units.map(([unit]) => `(?:(\\d+)${unit})?`).join('')}$`);
const longestMs = 2 ** 63 / 1e6;

/** A Prometheus duration in milliseconds, or undefined if it is not one. */
export function parseDuration(text: string): number | undefined {
  if (text === '0') return 0;
  const counts = text === '' ? null : pattern.exec(text);
  if (!counts) return undefined;
  const total = units.reduce((sum, [, ms], index) => sum + Number(counts[index + 1] ?? 0) * ms, 0);
  return total <= longestMs ? total : undefined;
}

/** Spells a duration as Prometheus does: years and weeks only when nothing is left over. */
export function formatDuration(totalMs: number): string {
  let rest = totalMs;
  let text = '';
  for (const [unit, ms] of units) {
    if (rest < ms || (ms > day && rest % ms !== 0)) continue;
    text += `${Math.floor(rest / ms)}${unit}`;
    rest %= ms;
  }
  return text || '0s';
}
