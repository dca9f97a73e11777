import {
  clusterProviderConfigKind,
  type ProviderConfigSpec,
  providerConfigKind,
  type TenantConfigSpec,
  type TenantConfigStatus,
  tenantConfigKind,
} from '@crossplane-cortex/api';
import type { Informer, KubeObject, Managed, Secrets } from '@crossplane-cortex/provider-runtime';
import type { Manager } from '../manager.ts';

export type TenantConfigFields = NonNullable<TenantConfigStatus['atProvider']>;
export type TenantConfig = Managed<TenantConfigSpec, TenantConfigFields>;

export interface ProviderConfig extends KubeObject {
  readonly spec: ProviderConfigSpec;
}

/** The caches of all that a connection is made from. */
export interface Configs {
  readonly secrets: Secrets;
  readonly providerConfigs: Informer<ProviderConfig>;
  readonly clusterProviderConfigs: Informer<ProviderConfig>;
  readonly tenantConfigs: Informer<TenantConfig>;
}

export function watchConfigs(manager: Manager): Configs {
  return {
    secrets: manager.secrets,
    providerConfigs: manager.watchConfig<ProviderConfigSpec>(providerConfigKind),
    clusterProviderConfigs: manager.watchConfig<ProviderConfigSpec>(clusterProviderConfigKind),
    tenantConfigs: manager.watchManaged(tenantConfigKind),
  };
}
