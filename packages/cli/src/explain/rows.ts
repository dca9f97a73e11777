/** One line of an explanation, before it is wrapped. */
export interface Row {
  readonly depth: number;
  /** What became of the alert here, in a word. */
  readonly mark:
    | 'matched'
    | 'taken'
    | 'muted'
    | 'dropped'
    | 'maybe'
    | 'passed'
    | 'untried'
    | 'silenced'
    | 'inhibited'
    | 'could';
  readonly text: string;
  /** Each goes on a line of its own, below the text. */
  readonly details?: readonly string[];
}

const MAX_LISTED = 6;

/** A tenant has hundreds of receivers, and JSON has them all. */
export function listOf(items: readonly string[]): string {
  const shown = items.slice(0, MAX_LISTED).join(', ');
  return items.length > MAX_LISTED ? `${shown} and ${items.length - MAX_LISTED} more` : shown;
}

export function formatTime(time: string): string {
  return time.replace(/\.\d+Z$/, 'Z');
}
