import { unescape as unescapePath } from 'node:querystring';
import { matchesGlob } from '@crossplane-cortex/formats';
import { SetupError } from './error.ts';
import { describeConfig, type ProviderConfigManifest } from './manifests.ts';
import type { ConnectionPlan } from './plan.ts';

/** Whether a ClusterProviderConfig's grants bind this connection, whichever config it came through. */
export function isBoundBy({ spec }: ProviderConfigManifest, plan: ConnectionPlan): boolean {
  const used = [plan.endpoint, plan.alertmanagerEndpoint, ...Object.values(plan.addresses)].map(
    comparableUrl,
  );
  return [spec.endpoint, spec.alertmanagerEndpoint].some(
    (guarded) =>
      guarded &&
      URL.canParse(guarded) &&
      used.some((url) => url.startsWith(comparableUrl(guarded))),
  );
}

/** Leaves out what a server may ignore: the scheme, a host's final dot, escapes and spare slashes. */
export function comparableUrl(url: string): string {
  return hostOf(url) + unescapePath(`${new URL(url).pathname}/`).replace(/\/+/g, '/');
}

export function hostOf(url: string | undefined): string | undefined {
  if (!url || !URL.canParse(url)) return undefined;
  const { hostname, port } = new URL(url);
  return `${hostname.replace(/\.$/, '')}:${port}`;
}

/** Throws unless each config that restricts tenants grants this one to this namespace. */
export function requireGrants(
  configs: readonly ProviderConfigManifest[],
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
