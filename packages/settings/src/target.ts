import { type Labels, scopeKey } from '@crossplane-cortex/formats';
import type { ConnectionPlan } from './plan.ts';

// A target is the one thing in Cortex that a resource stands for: a rule group, or a part of an
// Alertmanager document. Two resources have the same target if their kinds, their tenants' keys and
// their keys within the tenant are equal, whichever TenantConfigs lead there.

export type CortexApi = keyof ConnectionPlan['addresses'];

/**
 * A tenant, as one API of one Cortex serves it. `endpoint` is that API's address, which may differ
 * between the ruler and Alertmanager. It is normalised, so equal addresses are equal text.
 */
export interface Tenant {
  readonly endpoint: string;
  readonly tenantId: string;
}

export function tenantAt(api: CortexApi, { addresses, tenantId }: ConnectionPlan): Tenant {
  return { endpoint: addresses[api], tenantId };
}

export function tenantKey({ endpoint, tenantId }: Tenant): string {
  return `${endpoint} ${tenantId}`;
}

export function isSameTenant(left: Tenant, right: Tenant): boolean {
  return tenantKey(left) === tenantKey(right);
}

/** Tells a rule group from the others of its tenant. */
export function groupKey(group: { namespace: string; groupName: string }): string {
  return JSON.stringify([group.namespace, group.groupName]);
}

/** Tells a part from the others of its tenant's Alertmanager document. The base has no scope. */
export function partKey(config: { scope?: Labels }): string {
  return scopeKey(config.scope);
}
