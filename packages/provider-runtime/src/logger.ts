type LogMethod = (fields: object, message: string) => void;

/** The part of pino's interface that the runtime uses. */
export interface Logger {
  readonly debug: LogMethod;
  readonly info: LogMethod;
  readonly error: LogMethod;
}

export function withFields(logger: Logger, context: object): Logger {
  return {
    debug: (fields, message) => logger.debug({ ...context, ...fields }, message),
    info: (fields, message) => logger.info({ ...context, ...fields }, message),
    error: (fields, message) => logger.error({ ...context, ...fields }, message),
  };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
