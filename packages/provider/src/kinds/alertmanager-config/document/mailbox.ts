import {
  type Informer,
  keyOf,
  SetMap,
  type Subscriber,
  Topics,
} from '@crossplane-cortex/provider-runtime';
import { isSameTenant, type Tenant, tenantKey } from '@crossplane-cortex/settings';
import type { Operation } from '../../../ownership/situation.ts';
import type { Session } from '../../../session/session.ts';
import type { EarlierWrite } from '../../../target/kind.ts';
import type { TargetResource } from '../../../target/resource.ts';
import { type WriteResult, wasRefused } from '../../../target/write.ts';
import {
  isWorthWaitingFor,
  longestWaitMs,
  mayCarryOver,
  mayRestore,
  mayStill,
} from './admission.ts';
import type { Member } from './plan.ts';

/** A member as a reconcile hands it in: an offer, or with `request` set, a request. */
export interface Contribution extends Member {
  readonly resource: TargetResource;
  readonly tenant: Tenant;
  readonly session: Session;
  readonly operation: Operation;
  readonly desiredHash: string | undefined;
  /** For masking what Cortex quotes back. */
  readonly variableValues: readonly string[];
  /** Called once for each write that carried the contribution, and has a result for it. */
  readonly onResult: (result: WriteResult) => void;
  /** Called before that, with a message for each receiver that the write had to leave behind. */
  readonly onReceiversRefused: (reasons: ReadonlyMap<string, string>) => void;
}

/**
 * What later writes do with a change that was not written. `Waits`: it was not at fault, and goes with
 * the next write, which may need it. `Suspect`: Cortex failed on it, so it is tried last and alone.
 */
export type Sequel = 'Waits' | 'Suspect';

/** All that is known of one resource. It lasts as long as the resource does. */
interface Entry {
  /** Its part as of its last reconcile, for any write that finds that missing. */
  offer?: { readonly contribution: Contribution; readonly isOutdated: () => boolean };
  request?: Contribution;
  isInFlight?: boolean;
  /** A write that carried its part may have landed, and the resource has not been told yet. */
  mayHaveLanded?: boolean;
  result?: EarlierWrite;
  /** Restoring this version would only have every write refused first. */
  refusedHash?: string;
  /** Its last request, if that `Waits`. */
  waiting?: Contribution;
  suspectHash?: string;
  /** When a write first waited for it to ask. */
  awaitedSince?: number;
  /** Its place in `#byTenant`. */
  tenant?: string;
}

/** What the AlertmanagerConfig controller has not finished. */
export interface Backlog {
  isBusy(key: string): boolean;
  /** The busy resources that may lead to a tenant of this ID. */
  busyKeysOf(tenantId: string): string[];
}

/**
 * Stands between AlertmanagerConfigs' reconciles and the reconciler of their documents. It does
 * no I/O. A resource has at most one write under way, and is woken when that ends. Nothing here needs
 * to survive a restart, since each resource's first reconcile makes its offer again.
 */
export class Mailbox {
  readonly #informer: Pick<Informer<TargetResource>, 'peek'>;
  /** By the resource's key. */
  readonly #entries = new Map<string, Entry>();
  /** By `tenantKey`, so that one tenant's write costs nothing for each resource of the others. */
  readonly #byTenant = new SetMap<Entry>();
  readonly #writeEnded = new Topics();

  constructor(informer: Pick<Informer<TargetResource>, 'peek' | 'onChange'>) {
    this.#informer = informer;
    informer.onChange((key, current, previous) => {
      const entry = this.#entries.get(key);
      if (!entry || current?.metadata.uid === previous?.metadata.uid) return;
      this.#entries.delete(key);
      this.#byTenant.delete(entry.tenant ?? '', entry);
    });
  }

  /**
   * The offer ends with the subscriber, so a resource that is paused has none. It also ends once it is
   * outdated, so a grant that is withdrawn counts even before the resource's next reconcile.
   */
  offer(contribution: Contribution, subscriber: Subscriber, isOutdated: () => boolean): void {
    const entry = this.#entry(contribution.resource);
    const offer = { contribution, isOutdated };
    entry.offer = offer;
    this.#moveToEnd(entry, contribution);
    subscriber.retain(() => {
      if (entry.offer === offer) entry.offer = undefined;
    });
  }

  request(contribution: Contribution): void {
    const entry = this.#entry(contribution.resource);
    entry.request = contribution;
    entry.waiting = undefined;
    entry.awaitedSince = undefined;
    // So that the connections of those who ask take turns.
    this.#moveToEnd(entry, contribution);
  }

  /** Hands the result of the resource's last write out once. */
  collect(resource: TargetResource, subscriber: Subscriber): EarlierWrite | 'Pending' | undefined {
    const entry = this.#entry(resource);
    const isPending = Boolean(entry.request || entry.isInFlight);
    // A failed try to restore a part has no result. Waking its resource would cut its backoff short.
    const hasNews = (): boolean => isPending || entry.result !== undefined;
    this.#writeEnded.subscribe(keyOf(resource.metadata), subscriber, hasNews);
    if (isPending) return 'Pending';
    const { result } = entry;
    entry.result = undefined;
    entry.mayHaveLanded = false;
    // A reconcile that has no result to report tries again, unless it finds its part in Cortex.
    if (!result) [entry.refusedHash, entry.waiting] = [undefined, undefined];
    return result;
  }

  /** Oldest first. */
  requests(tenant: Tenant): Contribution[] {
    return this.#entriesIn(tenant).flatMap(({ request }) => request ?? []);
  }

  offers(tenant: Tenant): Contribution[] {
    return this.#entriesIn(tenant).flatMap((entry) => standingOffer(entry) ?? []);
  }

  isStillAllowed({ resource, operation }: Contribution): boolean {
    const current = this.#current(resource);
    return current !== undefined && mayStill(operation, current);
  }

  /** The offers of the tenant's owners. */
  restorable(tenant: Tenant): Contribution[] {
    return this.offers(tenant).filter(({ resource, part, desiredHash }) => {
      const current = this.#current(resource);
      const isRefused = this.#entry(resource).refusedHash === desiredHash;
      return part && current && !isRefused && mayRestore(current, tenant);
    });
  }

  /** Earlier requests that were not at fault, and that their resources still stand by. */
  waiting(tenant: Tenant): Contribution[] {
    return this.#entriesIn(tenant).flatMap((entry) => {
      const { waiting } = entry;
      const offer = standingOffer(entry);
      if (!waiting || !offer || offer.desiredHash !== waiting.desiredHash) return [];
      const current = this.#current(waiting.resource);
      return current && mayCarryOver(waiting, current, tenant) ? [waiting] : [];
    });
  }

  isSuspect({ resource, desiredHash }: Contribution): boolean {
    return desiredHash !== undefined && this.#entry(resource).suspectHash === desiredHash;
  }

  /** The key of a resource that the tenant's next write should wait for, if there is one. */
  findAwaited(tenant: Tenant, backlog: Backlog): string | undefined {
    const offered = this.offers(tenant).map(({ resource }) => keyOf(resource.metadata));
    const isFirstWrite = !offered.some((key) => {
      const { claim, configHash } = this.#informer.peek(key)?.status?.atProvider ?? {};
      return claim && configHash;
    });
    const now = Date.now();
    const awaited = [...offered, ...backlog.busyKeysOf(tenant.tenantId)].filter((key) => {
      const resource = this.#informer.peek(key);
      const entry = resource && this.#entry(resource);
      if (!resource || !entry || entry.request) return false;
      const offer = standingOffer(entry);
      if (offer && !isSameTenant(offer.tenant, tenant)) return false;
      const stage = offer ? (offer.part ? 'Rendered' : 'Unrendered') : 'Unconnected';
      const isWorth = isWorthWaitingFor(
        resource,
        { isBusy: backlog.isBusy(key), stage },
        isFirstWrite,
      );
      entry.awaitedSince = isWorth ? (entry.awaitedSince ?? now) : undefined;
      return isWorth && now - (entry.awaitedSince ?? now) < longestWaitMs(stage, isFirstWrite);
    });
    // Likely the last to get further, so that the search is seldom repeated.
    return awaited.at(-1);
  }

  /** Until the write ends, the resource's reconciles are Pending, so it cannot go while its part is on the way. */
  begin({ resource }: Contribution): void {
    this.#entry(resource).isInFlight = true;
  }

  end(contribution: Contribution, result: WriteResult, sequel?: Sequel): void {
    const { resource, tenant, desiredHash } = contribution;
    const entry = this.#entry(resource);
    contribution.onResult(result);
    if (entry.request === contribution) entry.request = undefined;
    entry.refusedHash = wasRefused(result) && sequel !== 'Waits' ? desiredHash : undefined;
    entry.waiting = sequel === 'Waits' && contribution.request ? contribution : undefined;
    if (sequel === 'Suspect') entry.suspectHash = desiredHash;
    else if (result.effect === 'Changed') entry.suspectHash = undefined;
    // A request that came while its part was being restored is then unneeded. Keep the result of
    // the restoration, because its time becomes `lastUpdated`.
    const isSecond = result.effect === 'Unneeded' && entry.result?.result.effect === 'Changed';
    // After "nothing was written" a new resource would not clean up what an earlier try left.
    const isUncertain = result.effect === 'Rejected' && entry.mayHaveLanded;
    const told: WriteResult = isUncertain ? { ...result, effect: 'Uncertain' } : result;
    if (!isSecond) entry.result = { resource, tenant, desiredHash, result: told };
    this.interrupt(contribution, result.effect === 'Changed');
  }

  /** Leaves a suspect to the next write. */
  postpone(contribution: Contribution, mayHaveLanded: boolean): void {
    this.#entry(contribution.resource).suspectHash = contribution.desiredHash;
    this.interrupt(contribution, mayHaveLanded);
  }

  /** Ends a write that has no result for this resource. Its request, if any, stays for the next. */
  interrupt({ resource }: Contribution, mayHaveLanded: boolean): void {
    const entry = this.#entry(resource);
    entry.mayHaveLanded ||= mayHaveLanded;
    entry.isInFlight = false;
    this.#writeEnded.publish(keyOf(resource.metadata));
  }

  #entriesIn(tenant: Tenant): Entry[] {
    return this.#byTenant.get(tenantKey(tenant));
  }

  #moveToEnd(entry: Entry, { resource, tenant }: Contribution): void {
    if (!this.#current(resource)) return;
    this.#byTenant.delete(entry.tenant ?? '', entry);
    entry.tenant = tenantKey(tenant);
    this.#byTenant.add(entry.tenant, entry);
  }

  #current({ metadata }: TargetResource): TargetResource | undefined {
    const current = this.#informer.peek(keyOf(metadata));
    return current?.metadata.uid === metadata.uid ? current : undefined;
  }

  /** For a resource that has gone, an entry that nobody will see again. */
  #entry(resource: TargetResource): Entry {
    if (!this.#current(resource)) return {};
    const key = keyOf(resource.metadata);
    const entry = this.#entries.get(key) ?? {};
    this.#entries.set(key, entry);
    return entry;
  }
}

function standingOffer({ offer }: Entry): Contribution | undefined {
  return offer && !offer.isOutdated() ? offer.contribution : undefined;
}
