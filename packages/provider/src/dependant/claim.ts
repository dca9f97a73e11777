import { ANNOTATIONS, type Claim } from '@crossplane-cortex/api';
import { changedNothing, ReconcileError, UNAVAILABLE } from '@crossplane-cortex/provider-runtime';
import type { ConnectionPlan } from '../connection/plan.ts';
import type { Dependant, DependantObservation, DependantPass } from './types.ts';

export type Tenant = Pick<Claim, 'endpoint' | 'tenantId'>;

export function tenantKeyOf({ endpoint, tenantId }: Tenant): string {
  return `${endpoint} ${tenantId}`;
}

export function asksToAdopt({ metadata }: Dependant): boolean {
  return metadata.annotations?.[ANNOTATIONS.adopt] === 'true';
}

export function mayAdopt(resource: Dependant, { policy }: ConnectionPlan): boolean {
  return policy.adoption === 'Always' || asksToAdopt(resource);
}

/** Whether the resource has put something in Cortex, at this address or an earlier one. */
export function hasWritten({ claim }: DependantObservation): boolean {
  return claim !== undefined && !claim.unwritten;
}

/** Whether what stands at the resource's target in this tenant is the resource's own. */
export function owns(claim: Claim | undefined, tenant: Tenant): boolean {
  return claim !== undefined && !claim.unwritten && tenantKeyOf(claim) === tenantKeyOf(tenant);
}

/** The resource may not have its target. Whatever changes that also wakes it. */
export function refuse(
  pass: DependantPass,
  reason: 'Conflict' | 'AlreadyExists',
  message: string,
): never {
  pass.setCondition(UNAVAILABLE);
  throw new ReconcileError(message, { reason, retry: 'onChange' });
}

export function noteOrphaned(pass: DependantPass, why: string): void {
  pass.recordEvent('Warning', 'OrphanedExternalResource', `Deleted nothing in Cortex: ${why}`);
  pass.logger.info({ reason: why }, 'Deleted nothing in Cortex');
}

/** Runs a create. A first one that certainly failed gives no right to what appears there later. */
export async function createUnderClaim(
  pass: DependantPass,
  create: () => Promise<void>,
): Promise<void> {
  try {
    await create();
  } catch (error) {
    const { claim, configHash } = pass.atProvider;
    if (claim && !configHash && changedNothing(error))
      pass.report({ claim: { ...claim, unwritten: true } });
    throw error;
  }
}
