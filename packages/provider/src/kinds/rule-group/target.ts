import { ruleGroupOf } from '@crossplane-cortex/api';
import {
  canonicalRuleGroup,
  checkGroupSize,
  hashRuleGroup,
  type RuleGroup,
} from '@crossplane-cortex/formats';
import {
  keyOf,
  type ReconcileContext,
  ReconcileError,
  wakeAfter,
} from '@crossplane-cortex/provider-runtime';
import { groupKey, type Tenant, tenantAt } from '@crossplane-cortex/settings';
import type { Connection } from '../../connection/connections.ts';
import { COUNTS, histogram } from '../../metrics/define.ts';
import type { Operation } from '../../ownership/situation.ts';
import { FeedWatch } from '../../session/feed-watch.ts';
import { perSession, type Session } from '../../session/session.ts';
import type { Target } from '../../target/kind.ts';
import { hashDuration } from '../../target/metrics.ts';
import { type ReadMode, readTarget } from '../../target/read.ts';
import { sendWrite } from '../../target/send.ts';
import { failedWrite, type WriteResult } from '../../target/write.ts';
import { healthFeed, readGroup, ruleGroupFeed } from './feeds.ts';
import { fingerprintHealth, type GroupHealth } from './health.ts';
import { Refusals } from './refusals.ts';
import type { RuleGroupResource } from './resource.ts';
import type { Reverts } from './reverts.ts';
import type { TenantRouting } from './routing/tenant.ts';
import type { SeriesWatcher } from './series/watcher.ts';
import { CONTESTED, DROPPED_OFFSET, type GroupObservation } from './status.ts';
import { type GroupSummary, summarize } from './summary.ts';

const rulesWritten = histogram('rule_group_rules', 'Rules in each group that was written.', COUNTS);

/** Other credentials may get another answer. */
const refusalsIn = perSession(() => new Refusals());

/** One resource's rule group. It writes to Cortex itself, since no other resource shares the group. */
export class GroupTarget implements Target<GroupObservation> {
  readonly externalName: string;
  readonly desiredHash: string | undefined;
  readonly #context: ReconcileContext<RuleGroupResource>;
  readonly #session: Session;
  readonly #signal: AbortSignal;
  readonly #reverts: Reverts;
  readonly #routing: TenantRouting;
  readonly #series: SeriesWatcher;
  readonly #tenant: Tenant;
  readonly #key: string;
  /** Absent for a group that is too large to expand. Its check says so, and it is never written. */
  readonly #desired: RuleGroup | undefined;
  /** What Cortex 1.17 makes of the group, if that differs. */
  readonly #hashWithoutOffset: string | undefined;
  readonly #group: FeedWatch<GroupSummary>;
  readonly #health: FeedWatch<GroupHealth>;

  constructor(
    context: ReconcileContext<RuleGroupResource>,
    { plan, session, signal }: Connection,
    reverts: Reverts,
    routing: TenantRouting,
    series: SeriesWatcher,
  ) {
    const { resource, subscriber } = context;
    const { namespace, groupName } = resource.spec.forProvider;
    context.addLogFields({ cortexNamespace: namespace, groupName });
    this.externalName = `${plan.tenantId}/${namespace}/${groupName}`;
    this.#context = context;
    this.#session = session;
    this.#signal = signal;
    this.#reverts = reverts;
    this.#routing = routing;
    this.#series = series;
    this.#tenant = tenantAt('ruler', plan);
    this.#key = groupKey({ namespace, groupName });
    const endHash = hashDuration.startTimer({ kind: context.type.kind });
    const written = ruleGroupOf(resource.spec);
    this.#desired = checkGroupSize(written) ? undefined : canonicalRuleGroup(written);
    this.desiredHash = this.#desired && hashRuleGroup(this.#desired);
    endHash();
    this.#hashWithoutOffset =
      this.#desired?.query_offset && hashRuleGroup({ ...this.#desired, query_offset: undefined });
    this.#group = new FeedWatch(ruleGroupFeed(session), this.#key, subscriber, ({ hash }) => hash);
    this.#health = new FeedWatch(
      healthFeed(session).feed,
      this.#key,
      subscriber,
      fingerprintHealth,
    );
  }

  async observe(mode: ReadMode): Promise<GroupObservation> {
    const context = this.#context;
    const { metadata, spec, status } = context.resource;
    const { stored, upToDate, inSyncAt } = await readTarget(mode, {
      kind: context.type.kind,
      watch: this.#group,
      read: () => readGroup(this.#session.client, spec.forProvider, this.#signal),
      isUpToDate: (summary) => this.#isUpToDate(summary, mode),
      // The read before the write found something else. Before a delete it may have found just this.
      showsWrite: (summary) =>
        summary !== undefined && summary.hash === this.desiredHash && !metadata.deletionTimestamp,
    });
    const isOffsetDropped = upToDate && stored?.hash !== this.desiredHash;
    if (isOffsetDropped && !status?.atProvider?.droppedFields) {
      context.recordEvent('Warning', 'FieldDropped', DROPPED_OFFSET);
    }
    const contest = this.#reverts.contestOf(keyOf(metadata), Date.now());
    if (contest) wakeAfter(contest.endsInMs, context.subscriber);

    const { configHash, claim } = status?.atProvider ?? {};
    const holds = (hash: string | undefined): boolean =>
      stored !== undefined && stored.hash === hash;
    return {
      tenant: this.#tenant,
      desiredHash: this.desiredHash,
      observedHash: stored?.hash,
      exists: stored !== undefined,
      upToDate,
      isIdentical: holds(this.desiredHash) || holds(this.#hashWithoutOffset),
      isLastWritten: [configHash, claim?.attemptedHash, claim?.earlierAttemptedHash].some(holds),
      inSyncAt,
      stored,
      health: stored && !metadata.deletionTimestamp ? this.#health.peek() : undefined,
      routed:
        upToDate && !metadata.deletionTimestamp
          ? this.#routing.follow(context.resource, context.subscriber).peek(context.subscriber)
          : undefined,
      series: stored ? this.#series.watch(context, this.#session, upToDate) : 'Unwatched',
      isOffsetDropped,
      isContested: contest !== undefined,
    };
  }

  async write(
    operation: Operation,
    seen: GroupObservation,
    lastHash?: string,
  ): Promise<WriteResult> {
    if (operation === 'delete') return this.#send(operation, seen);
    // Begun now, the verdict is mostly there in time for the status that reports this write.
    this.#routing.follow(this.#context.resource, this.#context.subscriber);
    const isRepair = lastHash === this.desiredHash;
    const result = await (isRepair ? this.#repair(operation, seen) : this.#edit(operation, seen));
    // Whatever the ruler has said so far is about what Cortex held before the write.
    if (result.effect === 'Changed') this.#health.invalidate();
    return result;
  }

  async #edit(operation: Operation, seen: GroupObservation): Promise<WriteResult> {
    const result = await this.#sendUnlessRefused(operation, seen);
    if (result.effect !== 'Changed' || !this.#desired) return result;
    rulesWritten.observe(this.#desired.rules.length);
    if (seen.stored && seen.stored.rulesHash !== summarize(this.#desired).rulesHash) {
      healthFeed(this.#session).superseded.add(this.#key, this.#health.peek()?.value);
    }
    return result;
  }

  /** Puts back a version that Cortex held before. */
  async #repair(operation: Operation, seen: GroupObservation): Promise<WriteResult> {
    const { resource, isRequested } = this.#context;
    const key = keyOf(resource.metadata);
    const versions = `${this.desiredHash} ${seen.observedHash}`;
    const retryAfterMs = this.#reverts.contestOf(key, Date.now(), versions)?.waitMs ?? 0;
    if (retryAfterMs > 0 && !isRequested) {
      return failedWrite(
        operation,
        new ReconcileError(CONTESTED, { reason: 'Conflict', retryAfterMs }),
      );
    }
    const result = await this.#sendUnlessRefused(operation, seen);
    if (result.effect === 'Changed') this.#reverts.noteRepair(key, versions, Date.now());
    return result;
  }

  #sendUnlessRefused(operation: Operation, seen: GroupObservation): Promise<WriteResult> {
    const { uid, generation, annotations } = this.#context.resource.metadata;
    const attempt = JSON.stringify([uid, generation, annotations, seen.observedHash]);
    return refusalsIn(this.#session).unlessRefused(attempt, () => this.#send(operation, seen));
  }

  #send(operation: Operation, seen: GroupObservation): Promise<WriteResult> {
    const { namespace, groupName } = this.#context.resource.spec.forProvider;
    const signal = this.#signal;
    const { client } = this.#session;
    const send = (): Promise<void> => {
      if (operation === 'delete') return client.deleteRuleGroup(namespace, groupName, { signal });
      if (!this.#desired) throw new Error('the group was not checked before its write');
      return client.setRuleGroup(namespace, this.#desired, { signal });
    };
    return sendWrite(this.#context, { operation, seen, send });
  }

  /** A Cortex that is known to drop `query_offset` would only drop it again at another write. */
  #isUpToDate(stored: GroupSummary | undefined, mode: ReadMode): boolean {
    if (!stored) return false;
    if (stored.hash === this.desiredHash) return true;
    const { resource, isRequested } = this.#context;
    const { droppedFields, configHash } = resource.status?.atProvider ?? {};
    const wasDropped = droppedFields !== undefined && configHash === this.desiredHash;
    const isKnownToDrop = mode === 'afterWrite' || (wasDropped && !isRequested);
    return stored.hash === this.#hashWithoutOffset && isKnownToDrop;
  }
}
