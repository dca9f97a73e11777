// The person at the terminal, who may say no or press Ctrl-C.
import type { Io } from '../io.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The question goes to standard error, so that must be a terminal too. */
export function canAsk({ stdin, stderr }: Io): boolean {
  return 'isTTY' in stdin && stdin.isTTY === true && stderr.isTTY === true;
}

export async function confirms(question: string, io: Io): Promise<boolean> {
  io.stderr.write(`${question} [y/N] `);
  let answer = '';
  for await (const chunk of io.stdin) {
    answer += Buffer.from(chunk).toString();
    if (answer.includes('\n')) break;
  }
  if (!answer.includes('\n')) io.stderr.write('\n');
  return /^\s*y(es)?[ \t\r]*(\n|$)/i.test(answer);
}

/** While `work` runs, a signal does not end the program but tells `work` to clean up. */
export async function withInterruption<Result>(
  work: (interrupted: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const interrupt = (): void => controller.abort();
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await work(controller.signal);
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
