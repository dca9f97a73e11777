import type { External, Managed, ManagedKind, Pass } from '@crossplane-cortex/provider-runtime';
import type { Connection } from '../connection/connections.ts';
import type { Ownership } from './ownership.ts';
import { type TenantLink, tenantConfigKeyOf } from './tenant-link.ts';
import type { DependantObservation, DependantSpec } from './types.ts';

/** What RuleGroup and AlertmanagerConfig do alike, up to the point where they reach Cortex. */
export function dependantKind<Spec extends DependantSpec, Observed extends DependantObservation>(
  link: TenantLink,
  ownership: Ownership<Managed<Spec, Observed>>,
  externalOf: (pass: Pass<Spec, Observed>, connection: Connection) => External,
): ManagedKind<Spec, Observed> {
  return {
    laneOf: (resource) => tenantConfigKeyOf(resource) ?? '',
    deletionBlocker: (pass) => ownership.handOver(pass),
    resolveReferences: (pass) => link.resolveSelector(pass),
    connect: async (pass) => {
      const connection = await link.connect(pass);
      return connection && externalOf(pass, connection);
    },
  };
}
