import type { Operation } from './types.ts';

export type CortexErrorKind =
  | 'WrongUrl'
  | 'Refused'
  | 'Unauthorized'
  | 'ReadOnlyBackend'
  | 'Unreachable'
  | 'RateLimited'
  | 'ServerError'
  | 'InvalidResponse'
  | 'InvalidOptions';

export type NetworkFailure = 'DNS' | 'ConnectionRefused' | 'TLS' | 'Timeout' | 'Network';

export interface CortexErrorFields {
  kind: CortexErrorKind;
  operation: Operation;
  status?: number;
  failure?: NetworkFailure;
  retryAfterMs?: number;
  detail?: string;
}

/**
 * The message is one line, the same for the same fault, and free of secrets. There is no `cause`,
 * because the errors of HTTP and YAML parsers carry their input.
 */
export class CortexError extends Error {
  override readonly name = 'CortexError';
  readonly kind: CortexErrorKind;
  readonly operation: Operation;
  readonly status?: number;
  /** Set when `kind` is `Unreachable`. */
  readonly failure?: NetworkFailure;
  readonly retryAfterMs?: number;
  readonly #detail: string | undefined;

  constructor(message: string, fields: CortexErrorFields) {
    super(message);
    this.kind = fields.kind;
    this.operation = fields.operation;
    this.status = fields.status;
    this.failure = fields.failure;
    this.retryAfterMs = fields.retryAfterMs;
    this.#detail = fields.detail;
  }

  /** The start of the server's error text, unredacted: it may quote any secret that was sent. */
  get detail(): string | undefined {
    return this.#detail;
  }
}

export function invalidOption(field: string, problem: string): CortexError {
  return new CortexError(`${field}: ${problem}`, {
    kind: 'InvalidOptions',
    operation: 'configure',
  });
}

export function refusedArgument(operation: Operation, problem: string): CortexError {
  return new CortexError(`not sent to Cortex: ${problem}`, { kind: 'Refused', operation });
}
