import type { AlertmanagerConfigSpec } from '@crossplane-cortex/api';
import type { Logger, ManagedKind } from '@crossplane-cortex/provider-runtime';
import type { AlertmanagerObservation, Caches } from '../caches.ts';
import type { Connections } from '../connection/connections.ts';
import { dependantKind } from '../dependant/kind.ts';
import { Ownership } from '../dependant/ownership.ts';
import type { TenantLink } from '../dependant/tenant-link.ts';
import { ExternalPart } from './external.ts';
import { Members, placeOf } from './members.ts';
import { DocumentWriter } from './writer.ts';

export function manageAlertmanagerConfigs(
  caches: Caches,
  link: TenantLink,
  connections: Connections,
  cluster: string,
  logger: Logger,
): ManagedKind<AlertmanagerConfigSpec, AlertmanagerObservation> {
  const ownership = new Ownership(caches.alertmanagerConfigs, placeOf);
  const writer = new DocumentWriter(cluster, new Members(caches, link, connections, logger));
  const services = { cluster, secrets: caches.secrets, writer, ownership };
  return dependantKind(
    link,
    ownership,
    (pass, connection) => new ExternalPart(pass, connection, services),
  );
}
