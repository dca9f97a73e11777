import type { RuleGroupSpec } from '@crossplane-cortex/api';
import type { ManagedKind } from '@crossplane-cortex/provider-runtime';
import type { Caches, RuleGroupObservation } from '../caches.ts';
import { groupKey } from '../connection/tenant-reads.ts';
import { dependantKind } from '../dependant/kind.ts';
import { Ownership } from '../dependant/ownership.ts';
import type { TenantLink } from '../dependant/tenant-link.ts';
import { ExternalRuleGroup } from './external.ts';
import { Refusals } from './refusals.ts';
import { Reverts } from './reverts.ts';

export function manageRuleGroups(
  { ruleGroups }: Caches,
  link: TenantLink,
  pollMs: number,
): ManagedKind<RuleGroupSpec, RuleGroupObservation> {
  const ownership = new Ownership(ruleGroups, ({ spec: { forProvider } }) =>
    groupKey(forProvider.namespace, forProvider.groupName),
  );
  const services = {
    ownership,
    refusals: new Refusals(),
    reverts: new Reverts(ruleGroups, pollMs),
  };
  return dependantKind(
    link,
    ownership,
    (pass, connection) => new ExternalRuleGroup(pass, connection, services),
  );
}
