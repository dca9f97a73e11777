import type { RuleGroupSpec } from '@crossplane-cortex/api';
import type { ManagedKind } from '@crossplane-cortex/provider-runtime';
import type { Caches, RuleGroupObservation } from '../caches.ts';
import { groupKey } from '../connection/tenant-reads.ts';
import { Claims } from '../dependant/claims.ts';
import { type TenantLink, tenantConfigKeyOf } from '../dependant/tenant-link.ts';
import { ExternalRuleGroup } from './external.ts';
import { Refusals } from './refusals.ts';

export function manageRuleGroups(
  caches: Caches,
  link: TenantLink,
): ManagedKind<RuleGroupSpec, RuleGroupObservation> {
  const claims = new Claims(caches.ruleGroups, ({ spec: { forProvider } }) =>
    groupKey(forProvider.namespace, forProvider.groupName),
  );
  const services = { claims, refusals: new Refusals() };
  return {
    laneOf: (resource) => tenantConfigKeyOf(resource) ?? '',
    resolveReferences: (pass) => link.resolveSelector(pass),
    connect: async (pass) => {
      const connection = await link.connect(pass);
      return connection && new ExternalRuleGroup(pass, connection, services);
    },
  };
}
