import { comparableUrl, configuredEndpoint } from '@crossplane-cortex/settings';
import type { ProviderConfig, TenantConfig } from './configs.ts';

/**
 * The lane of the work queue for all that goes through this TenantConfig. A tenant's resources hang
 * together, however many TenantConfigs and provider configs lead there. But a team that sets its own
 * timeouts, rate limit or paths gets its own lane, and slows nobody else.
 */
export function laneOf(tenantConfig: TenantConfig, config: ProviderConfig | undefined): string {
  const { tenantId, endpoint } = tenantConfig.spec.forProvider;
  const { alertmanagerEndpoint, paths, requestTimeout, retry, rateLimit } = config?.spec ?? {};
  return JSON.stringify([
    tenantId,
    addressOf(config ? configuredEndpoint(tenantConfig, config) : endpoint),
    addressOf(alertmanagerEndpoint),
    paths,
    requestTimeout,
    retry,
    rateLimit,
  ]);
}

function addressOf(url: string | undefined): string | undefined {
  return url && URL.canParse(url) ? comparableUrl(url) : undefined;
}
