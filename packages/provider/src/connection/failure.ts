import type { CortexError } from '@crossplane-cortex/cortex-client';
import { ReconcileError } from '@crossplane-cortex/provider-runtime';

const NETWORK_REASONS = {
  DNS: 'DNSFailure',
  ConnectionRefused: 'ConnectionRefused',
  TLS: 'TLSFailure',
  Timeout: 'Timeout',
  Network: 'NetworkFailure',
} as const;

const AT_GROUP_LIMIT = 'per-user rule groups limit';

/** For a condition that says why Cortex cannot be reached. */
export function reasonOf({ kind, failure }: CortexError): string {
  if (failure) return NETWORK_REASONS[failure];
  return kind === 'WrongUrl' ? 'WrongURL' : kind;
}

/** Cortex understood and said no. Asking again soon would get the same answer. */
export function isRefusal({ kind }: CortexError): boolean {
  return kind === 'Refused' || kind === 'ReadOnlyBackend';
}

/** Cortex's trouble or the network's, not that of one connection's settings. */
export function isPassing({ kind, failure }: CortexError): boolean {
  return (
    ['Unreachable', 'ServerError', 'RateLimited', 'InvalidResponse'].includes(kind) &&
    failure !== 'TLS'
  );
}

export function toReconcileError(error: CortexError): ReconcileError {
  const advice = error.message.includes(AT_GROUP_LIMIT)
    ? "; at the tenant's limit Cortex refuses updates too, so raise ruler_max_rule_groups_per_tenant or delete a group"
    : '';
  return new ReconcileError(error.message + advice, {
    retry: isRefusal(error) ? 'slowly' : 'backoff',
    retryAfterMs: error.retryAfterMs,
    mayHaveWritten: ['Unreachable', 'ServerError', 'InvalidResponse'].includes(error.kind),
  });
}
