import type { ProviderConfigRef } from '@crossplane-cortex/api';
import type { Managed, ManagedSpec, ReconcileContext } from '@crossplane-cortex/provider-runtime';
import type { OwnershipFields } from '../ownership/state.ts';

interface TargetSpec extends ManagedSpec {
  readonly providerConfigRef?: ProviderConfigRef;
  readonly forProvider: {
    readonly tenantConfigRef?: { readonly name: string };
    readonly tenantConfigSelector?: {
      readonly matchLabels?: Readonly<Record<string, string>>;
      readonly matchControllerRef?: boolean;
    };
  };
}

export interface TargetFields extends OwnershipFields {
  readonly lastUpdated?: string;
}

/** A resource that stands for one thing in Cortex, its target, and gets there through a TenantConfig. */
export type TargetResource = Managed<TargetSpec, TargetFields>;

export type TargetContext = ReconcileContext<TargetResource>;
