import { destination, type Logger, pino } from 'pino';

export type { Logger };

/** Writes one JSON object a line to standard output. */
export function createLogger({ debug }: { readonly debug: boolean }): Logger {
  return pino(
    {
      level: debug ? 'debug' : 'info',
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    // An audit line must be out before anything can kill the process.
    destination({ sync: true }),
  );
}

export function logError(logger: Logger, error: unknown, message: string): void {
  logger.error({ error: error instanceof Error ? error.message : String(error) }, message);
}
