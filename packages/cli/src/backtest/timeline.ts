import type { AlertReplay } from '@crossplane-cortex/formats';

export const MARKS = { quiet: '·', failed: '!', unknown: '?', firing: '█' } as const;

/** One character for each equal part of the time. However short a firing is, its part shows it. */
export function timelineOf(
  { firings, gaps }: Pick<AlertReplay, 'firings' | 'gaps'>,
  sinceMs: number,
  untilMs: number,
  width: number,
): string {
  const cells = Array.from<string>({ length: width }).fill(MARKS.quiet);
  const cellAt = (timeMs: number): number => ((timeMs - sinceMs) / (untilMs - sinceMs)) * width;
  const mark = (sign: string, startMs: number, endMs = untilMs): void => {
    const first = Math.min(Math.floor(cellAt(startMs)), width - 1);
    cells.fill(sign, first, Math.max(Math.ceil(cellAt(endMs)), first + 1));
  };
  for (const { kind, startMs, endMs } of gaps) mark(MARKS[kind], startMs, endMs);
  for (const { startMs, endMs } of firings) mark(MARKS.firing, startMs, endMs);
  return cells.join('');
}
