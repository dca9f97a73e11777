import type { CallOptions, CortexClient } from '@crossplane-cortex/cortex-client';
import { Failure } from '../io.ts';

/**
 * For after a call to the Alertmanager of a tenant that had a config. Until Cortex has loaded a
 * tenant's first, such a call makes a Cortex with a fallback config store a blank one over it. No API
 * tells that beforehand, so all that can be done is to say so.
 */
export async function assertConfigKept(client: CortexClient, options?: CallOptions): Promise<void> {
  if (await client.getAlertmanagerConfig(options)) return;
  throw new Failure(
    "the tenant's config is gone: Cortex replaces a first config with its fallback if asked before loading it; apply it again, and wait a minute",
  );
}
