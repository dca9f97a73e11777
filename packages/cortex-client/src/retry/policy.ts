import type { CortexError } from '../contract/errors.ts';
import type { ParsedOptions } from '../options/schema.ts';

// A wrong clock or a typo at a gateway must not stop a tenant until the next restart.
const MAX_RETRY_AFTER_MS = 3_600_000;

/** Every call is idempotent, so writes are retried like reads. */
export function isTransient({ kind, failure }: CortexError): boolean {
  if (kind === 'Unreachable') return failure !== 'TLS';
  return kind === 'ServerError' || kind === 'RateLimited';
}

/** Whether the server is short of time or capacity, so that the same query again would add to it. */
export function isOverload({ kind, failure, status }: CortexError): boolean {
  return kind === 'RateLimited' || failure === 'Timeout' || status === 503 || status === 504;
}

/** Whether a write that was sent, and failed like this, may have been carried out all the same. */
export function isInconclusive({ kind, failure }: CortexError): boolean {
  // Under TLS 1.3 a server turns down the client's certificate only after the request has gone out.
  if (kind === 'Unreachable') return failure !== 'TLS';
  return kind === 'ServerError' || kind === 'InvalidResponse';
}

/** The wait after a failed attempt: between half and all of a ceiling that doubles. */
export function backoffMs(attempt: number, retry: ParsedOptions['retry']): number {
  const doubled = retry.initialBackoffMs * 2 ** Math.min(attempt - 1, 32);
  return (Math.min(doubled, retry.maxBackoffMs) * (1 + Math.random())) / 2;
}

export function parseRetryAfter(header: string | undefined, now: number): number | undefined {
  const text = header?.trim() ?? '';
  const delay = /^\d+(\.\d+)?$/.test(text) ? Number(text) * 1000 : parseHttpDate(text) - now;
  return Number.isNaN(delay) ? undefined : Math.min(Math.max(delay, 0), MAX_RETRY_AFTER_MS);
}

function parseHttpDate(text: string): number {
  if (!/^[A-Za-z]{3}.*\d\d:\d\d:\d\d/.test(text)) return Number.NaN;
  // The oldest of HTTP's date formats names no zone, and means GMT.
  return Date.parse(text.endsWith('GMT') ? text : `${text} GMT`);
}
