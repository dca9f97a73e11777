import { ANNOTATIONS, type Claim } from '@crossplane-cortex/api';
import { compareText } from '@crossplane-cortex/formats';
import {
  changedNothing,
  type Index,
  type Informer,
  KeyedMutex,
  keyOf,
  NO_SUBSCRIBER,
  ReconcileError,
  UNAVAILABLE,
} from '@crossplane-cortex/provider-runtime';
import type { ConnectionPlan } from '../connection/plan.ts';
import type { Dependant, DependantObservation, DependantPass } from './types.ts';

export type Tenant = Pick<Claim, 'endpoint' | 'tenantId'>;

export interface ClaimRequest {
  readonly tenant: Tenant;
  /** What the resource's own connection found there. Its own last good version counts as identical. */
  readonly found: 'nothing' | 'identical' | 'different';
  /** Throws if the resource is in no state to take the target. */
  readonly requireFit: () => void;
  readonly mayAdopt: boolean;
}

export function tenantKeyOf({ endpoint, tenantId }: Tenant): string {
  return `${endpoint} ${tenantId}`;
}

export function mayAdopt({ metadata }: Dependant, { policy }: ConnectionPlan): boolean {
  return policy.adoption === 'Always' || metadata.annotations?.[ANNOTATIONS.adopt] === 'true';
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

/** Whether the resource has put something in Cortex, at this address or an earlier one. */
export function hasWritten({ claim }: DependantObservation): boolean {
  return claim !== undefined && !claim.unwritten;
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

/** Lets one resource own each target. The record is the claim in that resource's status. */
export class Claims<Resource extends Dependant> {
  readonly #informer: Informer<Resource>;
  readonly #holders: Index<Resource>;
  readonly #mutex = new KeyedMutex();
  readonly #placeOf: (resource: Resource) => string;

  /** `placeOf` tells apart the targets within one tenant. */
  constructor(informer: Informer<Resource>, placeOf: (resource: Resource) => string) {
    this.#informer = informer;
    this.#placeOf = placeOf;
    this.#holders = informer.index((resource) => {
      const claim = resource.status?.atProvider?.claim;
      return claim && this.#targetOf(resource, claim);
    });
  }

  /** Returns once the claim is saved. */
  take(pass: DependantPass & { resource: Resource }, request: ClaimRequest): Promise<void> {
    const target = this.#targetOf(pass.resource, request.tenant);
    return this.#mutex.run(target, async () => {
      await this.#yieldToOwner(pass, target);
      const { claim } = pass.atProvider;
      if (owns(claim, request.tenant)) return;

      request.requireFit();
      if (request.found === 'different' && !request.mayAdopt) {
        pass.report({ claim: undefined });
        refuse(
          pass,
          'AlreadyExists',
          `Cortex already holds something different here; to replace it, set the annotation ${ANNOTATIONS.adopt}: "true"`,
        );
      }
      pass.report({
        claim: request.tenant,
        ...(request.found !== 'identical' && { configHash: undefined }),
      });
      // Trying a refused create again, unchanged, must not write status each time.
      const { metadata, status } = pass.resource;
      const isOnRecord = claim && tenantKeyOf(claim) === tenantKeyOf(request.tenant);
      if (!isOnRecord || status?.observedGeneration !== metadata.generation)
        await pass.saveStatus();
    });
  }

  /** `isRecognised`: the target holds what the resource wrote, though through another endpoint. */
  async mayDelete(
    pass: DependantPass & { resource: Resource },
    tenant: Tenant,
    isRecognised: boolean,
  ): Promise<boolean> {
    const { claim } = pass.atProvider;
    const holders = await this.#holders(this.#targetOf(pass.resource, tenant), NO_SUBSCRIBER);
    if (holders.some(({ metadata }) => metadata.uid !== pass.resource.metadata.uid)) return false;
    if (owns(claim, tenant) || isRecognised) return true;
    noteOrphaned(pass, `the resource wrote to ${claim?.endpoint}, which is no longer its endpoint`);
    return false;
  }

  async #yieldToOwner(pass: DependantPass, target: string): Promise<void> {
    // Two can hold one claim only after a restore from backup. Then age decides.
    const [owner] = (await this.#holders(target, NO_SUBSCRIBER)).sort(byAge);
    if (!owner || owner.metadata.uid === pass.resource.metadata.uid) return;

    // Only those who wait subscribe, or every claim would wake its own maker.
    const holders = await this.#holders(target, pass.subscriber);
    if (!holders.includes(owner)) pass.subscriber.wake();
    pass.report({ claim: undefined });
    const name = `${this.#informer.type.kind} ${keyOf(owner.metadata)}`;
    refuse(pass, 'Conflict', `${name} owns this target in Cortex; delete one of the two`);
  }

  #targetOf(resource: Resource, tenant: Tenant): string {
    return `${tenantKeyOf(tenant)} ${this.#placeOf(resource)}`;
  }
}

function byAge({ metadata: left }: Dependant, { metadata: right }: Dependant): number {
  return (
    compareText(left.creationTimestamp, right.creationTimestamp) || compareText(left.uid, right.uid)
  );
}
