import type { Operation } from './operation.ts';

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

/** A limit that Cortex sets for each tenant. The README gives the setting behind each. */
export type TenantLimit =
  | 'RuleGroupsPerTenant'
  | 'RulesPerRuleGroup'
  | 'AlertmanagerConfigSize'
  | 'AlertmanagerTemplatesCount'
  | 'AlertmanagerTemplateSize'
  | 'QueryLength';

export const OPTION_PATHS = [
  'endpoint',
  'tenantId',
  'alertmanagerEndpoint',
  'paths',
  'paths.rules',
  'paths.alertmanager',
  'paths.prometheus',
  'auth',
  'auth.type',
  'auth.token',
  'auth.username',
  'auth.password',
  'tls',
  'tls.ca',
  'tls.cert',
  'tls.key',
  'tls.serverName',
  'tls.insecureSkipVerify',
  'tls.pinnedPublicKeys',
  'headers',
  'timeoutMs',
  'retry',
  'retry.maxAttempts',
  'retry.initialBackoffMs',
  'retry.maxBackoffMs',
  'rateLimit',
  'rateLimit.requestsPerSecond',
  'rateLimit.burst',
  'maxResponseBytes',
  'env',
] as const;

/** An option of `CortexClientOptions`. A list or a map is one option, whichever entry is meant. */
export type OptionPath = (typeof OPTION_PATHS)[number];

export interface CortexErrorFields {
  kind: CortexErrorKind;
  operation: Operation;
  status?: number;
  failure?: NetworkFailure;
  retryAfterMs?: number;
  limit?: TenantLimit;
  field?: OptionPath;
  problem?: string;
  detail?: string;
  mayHaveWritten?: boolean;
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
  /** Set when `kind` is `Refused` because the call would exceed one of the tenant's limits. */
  readonly limit?: TenantLimit;
  /** The option at fault, when `kind` is `InvalidOptions`. */
  readonly field?: OptionPath;
  /** What is wrong with `field`, for a caller whose users know the option by another name. */
  readonly problem?: string;
  /** An attempt of this write reached the server and was not turned down, so it may have worked. */
  readonly mayHaveWritten: boolean;
  readonly #detail: string | undefined;

  constructor(message: string, fields: CortexErrorFields) {
    super(message);
    this.kind = fields.kind;
    this.operation = fields.operation;
    this.status = fields.status;
    this.failure = fields.failure;
    this.retryAfterMs = fields.retryAfterMs;
    this.limit = fields.limit;
    this.field = fields.field;
    this.problem = fields.problem;
    this.mayHaveWritten = fields.mayHaveWritten ?? false;
    this.#detail = fields.detail;
  }

  /** The start of the server's error text, unredacted: it may quote any secret that was sent. */
  get detail(): string | undefined {
    return this.#detail;
  }
}

export function asUncertain(error: CortexError): CortexError {
  return new CortexError(error.message, { ...error, detail: error.detail, mayHaveWritten: true });
}

/** `label` starts the message. It can say more than `field` does, such as which header is meant. */
export function invalidOption(
  field: OptionPath | undefined,
  problem: string,
  label: string = field ?? 'options',
): CortexError {
  return new CortexError(`${label}: ${problem}`, {
    kind: 'InvalidOptions',
    operation: 'configure',
    field,
    problem,
  });
}

export function refusedArgument(operation: Operation, problem: string): CortexError {
  return new CortexError(`not sent to Cortex: ${problem}`, { kind: 'Refused', operation });
}
