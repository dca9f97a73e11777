import type { TenantConfig } from './configs.ts';

/**
 * The lane of the work queue for all that goes through this TenantConfig. A tenant's resources hang
 * together, however many TenantConfigs lead there. But timeouts and rate limits come from the
 * provider config, so a team that brings its own gets its own lane, and slows nobody else.
 */
export function laneOf({ metadata, spec }: TenantConfig): string {
  const { tenantId, endpoint } = spec.forProvider;
  const { kind, name } = spec.providerConfigRef;
  return JSON.stringify([
    tenantId,
    endpoint,
    name,
    kind === 'ProviderConfig' && metadata.namespace,
  ]);
}
