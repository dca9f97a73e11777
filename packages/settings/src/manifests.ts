import type { ProviderConfigSpec, SecretKeyRef, TenantConfigSpec } from '@crossplane-cortex/api';

/** As much of an object as a file and the API server both supply. */
interface Manifest<Spec> {
  readonly metadata: { readonly name: string; readonly namespace?: string };
  readonly spec: Spec;
}

export type TenantConfigManifest = Manifest<Pick<TenantConfigSpec, 'forProvider'>>;

/** A ClusterProviderConfig is one without a namespace. */
export type ProviderConfigManifest = Manifest<ProviderConfigSpec>;

/** A reference to a Secret, and who makes it. */
export interface SecretRequest {
  readonly ref: SecretKeyRef;
  /** Absent for a ClusterProviderConfig, which only an administrator can write. */
  readonly readerNamespace: string | undefined;
  /** Where the reference stands, for messages. */
  readonly field: string;
}

/** A Secret that a connection needs, and which of its two configs refers to it. */
export interface ConnectionSecret extends SecretRequest {
  readonly source: 'tenantConfig' | 'providerConfig';
}

export function describeConfig({ metadata }: ProviderConfigManifest): string {
  return `${metadata.namespace ? '' : 'Cluster'}ProviderConfig ${metadata.name}`;
}
