import { matchesGlob } from '@crossplane-cortex/formats';
import type { ProviderConfig } from '../caches.ts';
import { SetupError } from './error.ts';
import { describeConfig } from './plan.ts';

/** Throws unless each config that restricts tenants grants this one to this namespace. */
export function requireGrants(
  configs: readonly ProviderConfig[],
  namespace: string,
  tenantId: string,
): void {
  const refusing = configs.find(
    ({ spec }) =>
      spec.tenants &&
      !spec.tenants.some(
        (grant) =>
          grant.namespaces.some((glob) => matchesGlob(glob, namespace)) &&
          grant.tenantIds.some((glob) =>
            matchesGlob(glob.replaceAll('$(namespace)', namespace), tenantId),
          ),
      ),
  );
  if (!refusing) return;
  throw new SetupError(
    'TenantNotGranted',
    `${describeConfig(refusing)} does not grant tenant ${tenantId} to namespace ${namespace}; ` +
      `add {namespaces: [${namespace}], tenantIds: [${tenantId}]} to its spec.tenants`,
    { isDenial: true },
  );
}
