import type { Claim, RuleGroupSpec } from '@crossplane-cortex/api';
import type { Managed, Pass } from '@crossplane-cortex/provider-runtime';

/** What RuleGroup and AlertmanagerConfig share: both reach Cortex through a TenantConfig. */
export interface DependantSpec extends Omit<RuleGroupSpec, 'forProvider'> {
  readonly forProvider: Pick<
    RuleGroupSpec['forProvider'],
    'tenantConfigRef' | 'tenantConfigSelector'
  >;
}

export interface DependantObservation {
  readonly claim?: Claim;
  readonly waitingFor?: Pick<Claim, 'endpoint' | 'tenantId'>;
  readonly configHash?: string;
  readonly lastUpdated?: string;
}

export type Dependant = Managed<DependantSpec, DependantObservation>;

/** A pass of either kind, without the fields that only one has. */
export type DependantPass = Pick<
  Pass<DependantSpec, DependantObservation>,
  keyof Pass<DependantSpec, DependantObservation>
>;
