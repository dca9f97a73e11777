import { ANNOTATIONS } from '@crossplane-cortex/api';
import { compareText } from '@crossplane-cortex/formats';
import {
  type Index,
  type Informer,
  KeyedMutex,
  keyOf,
  may,
  NO_SUBSCRIBER,
  pausedBy,
  type Subscriber,
} from '@crossplane-cortex/provider-runtime';
import { hasWritten, noteOrphaned, owns, refuse, type Tenant, tenantKeyOf } from './claim.ts';
import type { Dependant, DependantPass } from './types.ts';

export interface ClaimRequest {
  readonly tenant: Tenant;
  /** What the resource's own connection found there. Its own last good version counts as identical. */
  readonly found: 'nothing' | 'identical' | 'different';
  /** Why the resource is in no state to write, if it is not. Asked only where that matters. */
  readonly unfitness: () => Error | undefined;
  readonly mayAdopt: boolean;
}

type PassOf<Resource> = DependantPass & { readonly resource: Resource };

/** Lets one resource own each target. All that it knows is in status, so it survives a restart. */
export class Ownership<Resource extends Dependant> {
  readonly #kind: string;
  readonly #placeOf: (resource: Resource) => string;
  readonly #holders: Index<Resource>;
  readonly #waiters: Index<Resource>;
  readonly #mutex = new KeyedMutex();
  /** Owners, by UID, that found no heir. Nobody may take over what they are about to delete. */
  readonly #deleting = new Set<string>();

  /** `placeOf` tells apart the targets within one tenant. */
  constructor(informer: Informer<Resource>, placeOf: (resource: Resource) => string) {
    this.#kind = informer.type.kind;
    this.#placeOf = placeOf;
    const indexBy = (field: 'claim' | 'waitingFor'): Index<Resource> =>
      informer.index(
        (resource) => {
          const tenant = resource.status?.atProvider?.[field];
          return tenant && this.#targetOf(resource, tenant);
        },
        (resource) => `${isLeaving(resource)} ${mayInherit(resource)}`,
      );
    this.#holders = indexBy('claim');
    this.#waiters = indexBy('waitingFor');
    informer.onChange((_key, current, previous) => {
      if (previous && previous.metadata.uid !== current?.metadata.uid)
        this.#deleting.delete(previous.metadata.uid);
    });
  }

  /** Returns once the claim is saved. */
  take(pass: PassOf<Resource>, request: ClaimRequest): Promise<void> {
    const { tenant, found } = request;
    const target = this.#targetOf(pass.resource, tenant);
    return this.#mutex.run(target, async () => {
      const isHeir = await this.#contend(pass, target, request);
      const { claim } = pass.atProvider;
      if (owns(claim, tenant)) return;

      const unfitness = request.unfitness();
      if (unfitness) throw unfitness;
      if (found === 'different' && !request.mayAdopt && !isHeir) {
        pass.report({ claim: undefined });
        const fix = `to replace it, set the annotation ${ANNOTATIONS.adopt}: "true"`;
        refuse(pass, 'AlreadyExists', `Cortex already holds something different here; ${fix}`);
      }
      pass.report({ claim: tenant, ...(found !== 'identical' && { configHash: undefined }) });
      // Trying a refused create again, unchanged, must not write status each time.
      const { metadata, status } = pass.resource;
      const isOnRecord = claim && tenantKeyOf(claim) === tenantKeyOf(tenant);
      if (!isOnRecord || status?.observedGeneration !== metadata.generation)
        await pass.saveStatus();
    });
  }

  /** For a resource being deleted: why it must wait. Once an heir has the claim, it gives up its own. */
  async handOver(pass: PassOf<Resource>): Promise<string | undefined> {
    const { resource, subscriber } = pass;
    const { claim } = pass.atProvider;
    if (!claim) return undefined;
    const target = this.#targetOf(resource, claim);
    return this.#mutex.run(target, async () => {
      const [holder] = others(await this.#holders(target, subscriber), resource).filter(
        (each) => !isLeaving(each),
      );
      if (holder) {
        pass.recordEvent(
          'Normal',
          'HandedOver',
          `${this.#nameOf(holder)} owns the target in Cortex now`,
        );
        pass.report({ claim: undefined });
        return undefined;
      }
      const [heir] = await this.#heirs(target, subscriber);
      if (heir && hasWritten(pass.atProvider) && !this.#deleting.has(resource.metadata.uid)) {
        return `Handing its target in Cortex over to ${this.#nameOf(heir)}`;
      }
      return undefined;
    });
  }

  /** `isRecognised`: the target holds what the resource wrote, though through another endpoint. */
  mayDelete(pass: PassOf<Resource>, tenant: Tenant, isRecognised: boolean): Promise<boolean> {
    const { resource, atProvider } = pass;
    const target = this.#targetOf(resource, tenant);
    return this.#mutex.run(target, async () => {
      // An heir may have stepped in since `handOver`.
      const holders = others(await this.#holders(target, NO_SUBSCRIBER), resource);
      if (holders.some((holder) => !isLeaving(holder))) return false;
      if (owns(atProvider.claim, tenant) || isRecognised) {
        this.#deleting.add(resource.metadata.uid);
        return true;
      }
      noteOrphaned(
        pass,
        `the resource wrote to ${atProvider.claim?.endpoint}, which is no longer its endpoint`,
      );
      return false;
    });
  }

  /** Throws where the target is another's. Otherwise says whether the resource inherits it. */
  async #contend(
    pass: PassOf<Resource>,
    target: string,
    { tenant, unfitness }: ClaimRequest,
  ): Promise<boolean> {
    const { resource } = pass;
    // Two hold one claim only during a hand-over, or after a restore from backup.
    const [owner] = (await this.#holders(target, NO_SUBSCRIBER)).sort(
      (left, right) => Number(isLeaving(left)) - Number(isLeaving(right)) || byAge(left, right),
    );
    if (!owner || owner.metadata.uid === resource.metadata.uid) return false;

    const isFit = may(resource, 'Update') && !unfitness();
    const { uid } = owner.metadata;
    if (
      isFit &&
      isLeaving(owner) &&
      hasWritten(owner.status?.atProvider ?? {}) &&
      !this.#deleting.has(uid)
    ) {
      const [first] = [
        resource,
        ...others(await this.#heirs(target, pass.subscriber), resource),
      ].sort(byAge);
      if (first === resource) return true;
    }
    // Only those who wait subscribe, or every claim would wake its own maker.
    if (!(await this.#holders(target, pass.subscriber)).includes(owner)) pass.subscriber.wake();
    pass.report({ claim: undefined, waitingFor: isFit ? tenant : undefined });
    return refuse(
      pass,
      'Conflict',
      `${this.#nameOf(owner)} owns this target in Cortex; delete one of the two`,
    );
  }

  async #heirs(target: string, subscriber: Subscriber): Promise<Resource[]> {
    return (await this.#waiters(target, subscriber)).filter(mayInherit).sort(byAge);
  }

  #targetOf(resource: Resource, tenant: Tenant): string {
    return `${tenantKeyOf(tenant)} ${this.#placeOf(resource)}`;
  }

  #nameOf({ metadata }: Resource): string {
    return `${this.#kind} ${keyOf(metadata)}`;
  }
}

/** A pause holds up deletion, and so the hand-over too. */
function isLeaving(resource: Dependant): boolean {
  return Boolean(resource.metadata.deletionTimestamp) && !pausedBy(resource);
}

function mayInherit(resource: Dependant): boolean {
  return !resource.metadata.deletionTimestamp && may(resource, 'Update');
}

function others<Resource extends Dependant>(
  resources: Resource[],
  { metadata }: Dependant,
): Resource[] {
  return resources.filter((each) => each.metadata.uid !== metadata.uid);
}

function byAge({ metadata: left }: Dependant, { metadata: right }: Dependant): number {
  return (
    compareText(left.creationTimestamp, right.creationTimestamp) ||
    compareText(keyOf(left), keyOf(right))
  );
}
