import type { CortexClientOptions } from '@crossplane-cortex/cortex-client';
import { parseDuration } from '@crossplane-cortex/formats';
import type { ConnectionSecret } from './manifests.ts';
import type { ConnectionPlan } from './plan.ts';

/** Reads the plan's Secrets one after another, so that the same fault is always the one reported. */
export async function clientOptionsOf(
  { tenantId, endpoint, alertmanagerEndpoint, policy, tls, secrets, headers }: ConnectionPlan,
  read: (request: ConnectionSecret) => Promise<string>,
): Promise<CortexClientOptions> {
  const optional = async (request?: ConnectionSecret): Promise<string | undefined> =>
    request && read(request);
  const token = await optional(secrets.token);
  const username = await optional(secrets.username);
  const password = (await optional(secrets.password)) ?? '';
  const headerValues: [string, string][] = [];
  for (const [name, value] of headers) {
    headerValues.push([name, typeof value === 'string' ? value : await read(value)]);
  }
  return {
    tenantId,
    endpoint,
    alertmanagerEndpoint,
    paths: policy.paths,
    ...(token !== undefined && { auth: { type: 'bearer', token } }),
    ...(username !== undefined && { auth: { type: 'basic', username, password } }),
    tls: {
      ...tls,
      ca: await optional(secrets.ca),
      cert: await optional(secrets.cert),
      key: await optional(secrets.key),
    },
    headers: Object.fromEntries(headerValues),
    timeoutMs: millisecondsOf(policy.requestTimeout),
    retry: {
      maxAttempts: policy.retry?.maxAttempts,
      initialBackoffMs: millisecondsOf(policy.retry?.initialBackoff),
      maxBackoffMs: millisecondsOf(policy.retry?.maxBackoff),
    },
    rateLimit: policy.rateLimit,
  };
}

function millisecondsOf(duration: string | undefined): number | undefined {
  return duration === undefined ? undefined : parseDuration(duration);
}
