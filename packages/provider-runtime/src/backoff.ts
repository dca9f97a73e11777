/** Doubles from `firstMs` to `longestMs`, less up to a fifth so that retries spread out. */
export function backoffMs(failures: number, firstMs: number, longestMs: number): number {
  return Math.min(firstMs * 2 ** (failures - 1), longestMs) * (1 - Math.random() / 5);
}
