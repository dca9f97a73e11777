import { type Logger, logError } from './logger.ts';

/** Resolves on SIGTERM or SIGINT. From this call on, those no longer end the process themselves. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => resolve());
  });
}

/** Ends the process when `run` does, whatever sockets and timers are left: with 1 if it failed. */
export async function runAndExit(logger: Logger, run: () => Promise<void>): Promise<never> {
  try {
    await run();
  } catch (error) {
    logError(logger, error, 'Cannot start');
    process.exit(1);
  }
  process.exit(0);
}
