import type { KubeObject } from '../kube/object.ts';

export const FINALIZER = 'finalizer.managedresource.crossplane.io';
export const EXTERNAL_NAME = 'crossplane.io/external-name';
export const RECONCILE_REQUESTED_AT = 'crossplane.io/reconcile-requested-at';

export interface ManagedSpec {
  readonly managementPolicies: readonly string[];
  readonly suspend?: boolean;
}

export interface Condition {
  readonly type: string;
  readonly status: 'True' | 'False' | 'Unknown';
  readonly reason: string;
  readonly message?: string;
}

export interface StoredCondition extends Condition {
  readonly lastTransitionTime: string;
  readonly observedGeneration?: number;
}

export interface ManagedStatus<Observed> {
  readonly atProvider?: Observed;
  readonly conditions?: readonly StoredCondition[];
  readonly observedGeneration?: number;
  readonly lastHandledReconcileAt?: string;
}

export interface Managed<Spec extends ManagedSpec = ManagedSpec, Observed = object>
  extends KubeObject {
  readonly spec: Spec;
  readonly status?: ManagedStatus<Observed>;
}

export function conditionOf(resource: Managed, type: string): StoredCondition | undefined {
  return resource.status?.conditions?.find((condition) => condition.type === type);
}

export function otherFinalizers({ metadata }: Managed): string[] {
  return (metadata.finalizers ?? []).filter((finalizer) => finalizer !== FINALIZER);
}

/** RFC 3339 in whole seconds, as Kubernetes writes times. */
export function timestampOf(time: Date): string {
  return time.toISOString().replace(/\.\d+Z$/, 'Z');
}
