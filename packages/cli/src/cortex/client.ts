import {
  CortexClient,
  type CortexClientOptions,
  CortexError,
  normalizeEndpoint,
} from '@crossplane-cortex/cortex-client';
import { Failure, type Io } from '../io.ts';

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
    return new Failure(
      error.message
        .replace(/^endpoint:/, '--address:')
        .replace(/^tenantId:/, '--id:')
        .replace(/^auth\.token:/, '--authToken:')
        .replace(/^auth\.username:/, '--user:')
        .replace(/^tls\.(ca|cert|key):/, '--tls-$1-path:')
        .replace(/^paths\.rules:/, '--ruler-api-path:'),
    );
  }
  const lacksCredentials = error.kind === 'Unauthorized' && !options.auth;
  const advice = lacksCredentials ? ' (none were sent: give --authToken, or --user and --key)' : '';
  return new Failure(
    `tenant ${options.tenantId} at ${options.endpoint}: ${error.message}${advice}`,
  );
}
