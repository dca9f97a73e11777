import {
  CortexClient,
  type CortexClientOptions,
  CortexError,
  normalizeEndpoint,
  type OptionPath,
} from '@crossplane-cortex/cortex-client';
import { Failure, type Io } from '../io.ts';

const FLAG_BY_OPTION: Partial<Record<OptionPath, string>> = {
  endpoint: '--address',
  tenantId: '--id',
  'auth.token': '--authToken',
  'auth.username': '--user',
  'tls.ca': '--tls-ca-path',
  'tls.cert': '--tls-cert-path',
  'tls.key': '--tls-key-path',
  'paths.rules': '--ruler-api-path',
  'paths.prometheus': '--prometheus-api-path',
};

/** Lends a client, and words its failures for someone who gave flags. */
export async function withClient<Result>(
  options: CortexClientOptions,
  io: Io,
  work: (client: CortexClient) => Promise<Result>,
): Promise<Result> {
  let client: CortexClient | undefined;
  try {
    client = new CortexClient({ ...options, env: io.env });
    return await work(client);
  } catch (error) {
    throw asFailure(error, options);
  } finally {
    await client?.close();
  }
}

export function normalizeAddress(address: string): string {
  try {
    return normalizeEndpoint(address);
  } catch (error) {
    throw asFailure(error);
  }
}

function asFailure(error: unknown, options?: CortexClientOptions): unknown {
  if (!(error instanceof CortexError)) return error;
  if (error.kind === 'InvalidOptions' || !options) {
    const flag = error.field && FLAG_BY_OPTION[error.field];
    return new Failure(flag ? `${flag}: ${error.problem}` : error.message);
  }
  const place = `tenant ${options.tenantId} at ${options.endpoint}`;
  return new Failure(`${place}: ${describeCortexError(error, options)}`);
}

export function describeCortexError(error: CortexError, { auth }: CortexClientOptions): string {
  const lacksCredentials = error.kind === 'Unauthorized' && !auth;
  const advice = lacksCredentials ? ' (none were sent: give --authToken, or --user and --key)' : '';
  return error.message + advice;
}
