import { type AlertmanagerConfigSpec, checkAlertmanagerConfigSpec } from '@crossplane-cortex/api';
import { type Part, scopeKey } from '@crossplane-cortex/formats';
import { type ManagedKind, may, NO_SUBSCRIBER } from '@crossplane-cortex/provider-runtime';
import type { AlertmanagerConfig, AlertmanagerObservation, Caches } from '../caches.ts';
import type { Connections } from '../connection/connections.ts';
import { SetupError } from '../connection/error.ts';
import { Claims, owns, type Tenant, tenantKeyOf } from '../dependant/claims.ts';
import { type TenantLink, tenantConfigKeyOf } from '../dependant/tenant-link.ts';
import { blockingFindings } from '../dependant/validation.ts';
import { ExternalPart } from './external.ts';
import { renderResource } from './render.ts';
import { DocumentWriter } from './writer.ts';

export function manageAlertmanagerConfigs(
  caches: Caches,
  link: TenantLink,
  connections: Connections,
  cluster: string,
): ManagedKind<AlertmanagerConfigSpec, AlertmanagerObservation> {
  const { alertmanagerConfigs: informer, secrets } = caches;
  const placeOf = ({ spec }: AlertmanagerConfig): string => scopeKey(spec.forProvider.scope);
  const membersOf = informer.index(({ status }) => {
    const claim = status?.atProvider?.claim;
    return claim && tenantKeyOf(claim);
  });

  /** The part that a resource would create in its own pass, if it could. */
  async function partToRestore(member: AlertmanagerConfig, tenant: Tenant): Promise<Part[]> {
    const isEntitled = owns(member.status?.atProvider?.claim, tenant) && may(member, 'Create');
    if (!isEntitled || member.metadata.deletionTimestamp) return [];
    if (blockingFindings(member, checkAlertmanagerConfigSpec(member.spec)).length > 0) return [];
    try {
      const tenantConfig = await link.tenantConfigOf(member, NO_SUBSCRIBER);
      const { plan } = await connections.settingsOf(tenantConfig, NO_SUBSCRIBER);
      if (plan.alertmanagerEndpoint !== tenant.endpoint || plan.tenantId !== tenant.tenantId)
        return [];
      return [(await renderResource(member, secrets, NO_SUBSCRIBER)).part];
    } catch (error) {
      if (error instanceof SetupError) return [];
      throw error;
    }
  }

  const writer = new DocumentWriter(cluster, async (tenant, present) => {
    const members = await membersOf(tenantKeyOf(tenant), NO_SUBSCRIBER);
    const absent = members.filter((member) => !present.has(placeOf(member)));
    return (await Promise.all(absent.map((member) => partToRestore(member, tenant)))).flat();
  });
  const services = { cluster, secrets, writer, claims: new Claims(informer, placeOf) };

  return {
    laneOf: (resource) => tenantConfigKeyOf(resource) ?? '',
    resolveReferences: (pass) => link.resolveSelector(pass),
    connect: async (pass) => {
      const connection = await link.connect(pass);
      return connection && new ExternalPart(pass, connection, services);
    },
  };
}
