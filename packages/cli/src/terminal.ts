import type { Environment, Io, Output } from './io.ts';

const COLOURS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;
type Colour = keyof typeof COLOURS;
export type Paint = (colour: Colour, text: string) => string;

const QUIET_MS = 400;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\u001b[K';

function hasColours(output: Output, env: Environment): boolean {
  if (env.FORCE_COLOR) return !['0', 'false'].includes(env.FORCE_COLOR);
  return !env.NO_COLOR && Boolean(output.isTTY) && env.TERM !== 'dumb';
}

export function painterFor(output: Output, env: Environment): Paint {
  if (!hasColours(output, env)) return (_, text) => text;
  return (colour, text) => `\u001b[${COLOURS[colour]}m${text}\u001b[0m`;
}

/** Keeps a file's text from steering the terminal or starting a line. The length stays. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, (character) =>
    character === '\t' ? ' ' : '\ufffd',
  );
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Writes one line for the user, away from the command's result. */
export function tell(io: Io, level: 'error' | 'warning' | 'note', message: string): void {
  const colour = ({ error: 'red', warning: 'yellow', note: 'cyan' } as const)[level];
  io.stderr.write(`${painterFor(io.stderr, io.env)(colour, `${level}:`)} ${printable(message)}\n`);
}

export type Progress = (activity: string) => void;

/** Shows what `work` is doing, on a terminal and once it has taken a while. */
export async function withProgress<Result>(
  { stderr, env }: Io,
  work: (progress: Progress) => Promise<Result>,
): Promise<Result> {
  if (!stderr.isTTY || env.TERM === 'dumb') return work(() => undefined);
  const start = Date.now();
  let drawnAt: number | undefined;
  let current = '';
  const draw = (): void => {
    const now = Date.now();
    if (now - start < QUIET_MS || now - (drawnAt ?? 0) < REDRAW_MS) return;
    drawnAt = now;
    const line = `[${Math.floor((now - start) / 1000)}s] ${printable(current)}`;
    stderr.write(CLEAR_LINE + line.slice(0, (stderr.columns || 80) - 1));
  };
  // The timer serves waits. Computing blocks it, so each report draws too.
  const timer = setInterval(draw, REDRAW_MS);
  try {
    return await work((activity) => {
      current = activity;
      draw();
    });
  } finally {
    clearInterval(timer);
    if (drawnAt !== undefined) stderr.write(CLEAR_LINE);
  }
}
