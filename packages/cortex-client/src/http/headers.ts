import { type CortexError, invalidOption } from '../contract/errors.ts';
import type { ParsedOptions } from '../options/schema.ts';

const TENANT_HEADER = 'x-scope-orgid';

const MANAGED_HEADERS = new Set([
  'accept-encoding',
  'connection',
  'content-encoding',
  'content-length',
  'content-type',
  'expect',
  'host',
  'keep-alive',
  'proxy-authenticate',
  'proxy-authorization',
  'proxy-connection',
  'te',
  'trailer',
  'transfer-encoding',
  'upgrade',
]);

/** The headers that every request carries, by lower-case name. */
export function buildHeaders(
  { tenantId, auth }: ParsedOptions,
  custom: Record<string, string>,
): Record<string, string> {
  const headers = new Map<string, string>();
  for (const [name, value] of Object.entries(custom)) {
    checkHeader(name, value);
    if (headers.has(name.toLowerCase())) throw invalidHeader(name, 'is given twice');
    headers.set(name.toLowerCase(), value);
  }
  if (auth !== undefined) {
    if (headers.has('authorization')) {
      throw invalidHeader('Authorization', 'cannot be combined with auth; remove one');
    }
    headers.set(
      'authorization',
      auth.type === 'bearer' ? `Bearer ${auth.token}` : basic(auth.username, auth.password),
    );
  }
  headers.set(TENANT_HEADER, tenantId);
  return { 'user-agent': 'crossplane-cortex', ...Object.fromEntries(headers) };
}

/** The same headers with another tenant ID, or with none. */
export function withTenant(
  { [TENANT_HEADER]: _own, ...others }: Record<string, string>,
  tenantId: string | null,
): Record<string, string> {
  return tenantId === null ? others : { ...others, [TENANT_HEADER]: tenantId };
}

export function basic(username: string, password: string): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
}

function checkHeader(name: string, value: unknown): void {
  // An illegal name is often a whole "Name: secret" line, so the message leaves it out.
  if (!/^[\w!#$%&'*+\-.^`|~]+$/.test(name)) {
    throw invalidOption('headers', 'a name is empty or has a character that HTTP does not allow');
  }
  // Some gateways read an underscore as a hyphen.
  if (name.toLowerCase().replaceAll('_', '-') === TENANT_HEADER) {
    throw invalidHeader(name, 'cannot be set; the tenant comes from tenantId');
  }
  if (MANAGED_HEADERS.has(name.toLowerCase())) {
    throw invalidHeader(name, 'cannot be set; the client manages it');
  }
  if (typeof value !== 'string' || !/^[\t -~]*$/.test(value)) {
    throw invalidHeader(name, 'must be one line of printable ASCII; look for a trailing newline');
  }
}

function invalidHeader(name: string, problem: string): CortexError {
  return invalidOption('headers', problem, `headers.${name}`);
}
