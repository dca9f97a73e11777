import {
  type Index,
  type Informer,
  KeyedMutex,
  keyOf,
  may,
  pausedBy,
  type ReconcileContext,
} from '@crossplane-cortex/provider-runtime';
import { type Tenant, tenantKey } from '@crossplane-cortex/settings';
import { decide } from './decide.ts';
import type { Contender, Decision, Situation } from './situation.ts';
import { type Claimant, claimedTenant, decodeOwnership, type Ownership } from './state.ts';
import { mustSaveFirst } from './transitions.ts';

type ClaimRequest = Pick<Situation, 'isWritable' | 'asksToAdopt' | 'alwaysAdopts' | 'observation'>;

/**
 * Runs `decide` against the cache of one kind. Callers may rely on three things:
 * - Decisions on one target are made one at a time, and each sees the claims of those before it.
 * - A claim is in status before `settle` returns, so no crash leaves a write without an owner. For
 *   another try at a refused create, that is the reservation from the first.
 * - A resource that has to wait for another is woken when that changes.
 */
export class Claims<Resource extends Claimant> {
  readonly #informer: Informer<Resource>;
  readonly #keyInTenant: (resource: Resource) => string;
  readonly #byTarget: Index<Resource>;
  readonly #mutex = new KeyedMutex();
  /** By UID, the one state that status cannot hold. */
  readonly #releasing = new Map<string, Ownership>();

  constructor(informer: Informer<Resource>, keyInTenant: (resource: Resource) => string) {
    this.#informer = informer;
    this.#keyInTenant = keyInTenant;
    this.#byTarget = informer.index(
      (resource) => {
        const { claim, waitingFor } = resource.status?.atProvider ?? {};
        const tenant = claim ?? waitingFor;
        return tenant && this.#targetKey(resource, tenant);
      },
      (resource) => {
        const { ownership, isLeaving, maySucceed } = this.#contender(resource);
        return `${ownership.type} ${isLeaving} ${maySucceed}`;
      },
    );
    informer.onChange((_key, current, previous) => {
      const uid = previous?.metadata.uid;
      if (uid && uid !== current?.metadata.uid) this.#releasing.delete(uid);
    });
  }

  ownership(resource: Resource): Ownership {
    return this.#releasing.get(resource.metadata.uid) ?? decodeOwnership(resource);
  }

  /** `ownership` may be newer than the resource's status. `save` writes a new claim to status. */
  async settle(
    { resource, subscriber }: ReconcileContext<Resource>,
    ownership: Ownership,
    request: ClaimRequest,
    save: (claim: Ownership) => Promise<void>,
  ): Promise<Decision> {
    const tenant = request.observation?.tenant ?? claimedTenant(ownership);
    if (!tenant) return decide(this.#situation(resource, ownership, [], request));

    const target = this.#targetKey(resource, tenant);
    await this.#informer.loaded;
    return this.#mutex.run(target, async () => {
      const contenders = this.#byTarget.peek(target);
      const decision = decide(this.#situation(resource, ownership, contenders, request));
      const { next, action } = decision;

      // Subscribe only while waiting. An owner that subscribed would be woken by its own status write.
      const isBlocked = action.type === 'ReportConflict' && action.conflict.type === 'Claimed';
      if (isBlocked || action.type === 'AwaitSuccessor')
        this.#byTarget.subscribe(target, subscriber);
      if (next.type === 'Releasing') this.#releasing.set(resource.metadata.uid, next);
      const isSpecNew = resource.status?.observedGeneration !== resource.metadata.generation;
      if (mustSaveFirst(decodeOwnership(resource), next, isSpecNew)) await save(next);
      return decision;
    });
  }

  #situation(
    resource: Resource,
    ownership: Ownership,
    contenders: readonly Resource[],
    request: ClaimRequest,
  ): Situation {
    const isSelf = ({ metadata }: Resource): boolean => metadata.uid === resource.metadata.uid;
    return {
      ...request,
      // As the rivals see it: it may have been deleted since its reconcile began.
      self: { ...this.#contender(contenders.find(isSelf) ?? resource), ownership },
      rivals: contenders.filter((each) => !isSelf(each)).map((each) => this.#contender(each)),
      isDeleting: Boolean(resource.metadata.deletionTimestamp),
      may: {
        create: may(resource, 'Create'),
        update: may(resource, 'Update'),
        delete: may(resource, 'Delete'),
      },
    };
  }

  #contender(resource: Resource): Contender {
    const { metadata } = resource;
    return {
      name: keyOf(metadata),
      createdAt: metadata.creationTimestamp,
      ownership: this.ownership(resource),
      isLeaving: Boolean(metadata.deletionTimestamp) && !pausedBy(resource),
      maySucceed: !metadata.deletionTimestamp && may(resource, 'Update'),
    };
  }

  #targetKey(resource: Resource, tenant: Tenant): string {
    return `${tenantKey(tenant)} ${this.#keyInTenant(resource)}`;
  }
}
