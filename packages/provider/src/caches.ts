import {
  type AlertmanagerConfigSpec,
  type AlertmanagerConfigStatus,
  alertmanagerConfigKind,
  asStored,
  clusterProviderConfigKind,
  type KindDefinition,
  type ProviderConfigSpec,
  providerConfigKind,
  type RuleGroupSpec,
  type RuleGroupStatus,
  ruleGroupKind,
  type TenantConfigSpec,
  type TenantConfigStatus,
  tenantConfigKind,
} from '@crossplane-cortex/api';
import {
  type EventRecorder,
  Informer,
  type KubeClient,
  type KubeObject,
  kubeObject,
  type Logger,
  type Managed,
  type ManagedSpec,
  type ManagedStatus,
  type ResourceType,
  Secrets,
  type WatchObserver,
} from '@crossplane-cortex/provider-runtime';
import type { z } from 'zod';

export type TenantObservation = NonNullable<TenantConfigStatus['atProvider']>;
export type RuleGroupObservation = NonNullable<RuleGroupStatus['atProvider']>;
export type AlertmanagerObservation = NonNullable<AlertmanagerConfigStatus['atProvider']>;

export type TenantConfig = Managed<TenantConfigSpec, TenantObservation>;
export type RuleGroupResource = Managed<RuleGroupSpec, RuleGroupObservation>;
export type AlertmanagerConfig = Managed<AlertmanagerConfigSpec, AlertmanagerObservation>;

export interface ProviderConfig extends KubeObject {
  readonly spec: ProviderConfigSpec;
}

export interface KubeServices {
  readonly kube: KubeClient;
  readonly events: EventRecorder;
  readonly logger: Logger;
  readonly observer: WatchObserver;
}

/** One shared watch for each kind. */
export interface Caches {
  readonly secrets: Secrets;
  readonly providerConfigs: Informer<ProviderConfig>;
  readonly clusterProviderConfigs: Informer<ProviderConfig>;
  readonly tenantConfigs: Informer<TenantConfig>;
  readonly ruleGroups: Informer<RuleGroupResource>;
  readonly alertmanagerConfigs: Informer<AlertmanagerConfig>;
}

export function createCaches(
  services: KubeServices & { namespaces?: readonly string[]; timeoutMs: number },
): Caches {
  const config = (
    type: KindDefinition & { spec: z.ZodType<ProviderConfigSpec> },
  ): Informer<ProviderConfig> =>
    new Informer({
      ...services,
      namespaces: type.scope === 'Cluster' ? undefined : services.namespaces,
      type,
      schema: kubeObject.extend({ spec: asStored(type.spec) }),
    });

  const managed = <Spec extends ManagedSpec, Observed>(
    type: ResourceType & { spec: z.ZodType<Spec>; status: z.ZodType<ManagedStatus<Observed>> },
  ): Informer<Managed<Spec, Observed>> => {
    const withoutSpec = kubeObject.extend({ status: type.status.optional() });
    return new Informer<Managed<Spec, Observed>>({
      ...services,
      type,
      schema: withoutSpec.extend({ spec: asStored(type.spec) }),
      parseSameSpec: (object, { spec }) => {
        const { data } = withoutSpec.safeParse(object);
        return data && { ...data, spec };
      },
    });
  };

  return {
    secrets: new Secrets(services),
    providerConfigs: config(providerConfigKind),
    clusterProviderConfigs: config(clusterProviderConfigKind),
    tenantConfigs: managed(tenantConfigKind),
    ruleGroups: managed(ruleGroupKind),
    alertmanagerConfigs: managed(alertmanagerConfigKind),
  };
}

export function informersOf({
  secrets,
  ...kinds
}: Caches): Pick<Informer<KubeObject>, 'run' | 'isLoaded'>[] {
  return [secrets.informer, ...Object.values(kinds)];
}
