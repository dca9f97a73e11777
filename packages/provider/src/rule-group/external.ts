import { checkRuleGroupSpec, ruleGroupOf } from '@crossplane-cortex/api';
import { canonicalRuleGroup, hashRuleGroup, type RuleGroup } from '@crossplane-cortex/formats';
import {
  AVAILABLE,
  conditionOf,
  type External,
  keyOf,
  type Observation,
  ReconcileError,
} from '@crossplane-cortex/provider-runtime';
import type { RuleGroupResource } from '../caches.ts';
import type { Connection } from '../connection/connections.ts';
import type { View } from '../connection/polled.ts';
import {
  type GroupHealth,
  type GroupSummary,
  groupKey,
  readGroup,
  summarize,
} from '../connection/tenant-reads.ts';
import { createUnderClaim, hasWritten, mayAdopt, type Tenant } from '../dependant/claim.ts';
import { CortexAccess } from '../dependant/cortex-access.ts';
import type { Ownership } from '../dependant/ownership.ts';
import { reportFindings } from '../dependant/validation.ts';
import { metrics } from '../metrics/metrics.ts';
import { fingerprintHealth } from './health.ts';
import type { Refusals } from './refusals.ts';
import {
  CONTESTED_MESSAGE,
  type RuleGroupPass,
  reportContest,
  reportHealth,
  reportStored,
} from './report.ts';
import type { Reverts } from './reverts.ts';

interface RuleGroupServices {
  readonly ownership: Ownership<RuleGroupResource>;
  readonly reverts: Reverts;
  readonly refusals: Refusals;
}

export class ExternalRuleGroup implements External {
  readonly name: string;
  readonly #pass: RuleGroupPass;
  readonly #connection: Connection;
  readonly #services: RuleGroupServices;
  readonly #access: CortexAccess;
  readonly #tenant: Tenant;
  readonly #key: string;
  readonly #desired: RuleGroup;
  readonly #desiredHash: string;
  /** What Cortex 1.17 makes of the group, if that differs. */
  readonly #hashWithoutOffset: string | undefined;
  readonly #groupView: View<GroupSummary>;
  readonly #healthView: View<GroupHealth>;
  #stored: GroupSummary | undefined;
  #validation: { error: ReconcileError | undefined } | undefined;

  constructor(pass: RuleGroupPass, connection: Connection, services: RuleGroupServices) {
    const { namespace, groupName } = pass.resource.spec.forProvider;
    const { plan, session } = connection;
    pass.addLogFields({ cortexNamespace: namespace, groupName });
    this.name = `${plan.tenantId}/${namespace}/${groupName}`;
    this.#pass = pass;
    this.#connection = connection;
    this.#services = services;
    this.#tenant = { endpoint: plan.addresses.ruler, tenantId: plan.tenantId };
    this.#access = new CortexAccess(pass, session, this.#tenant);
    this.#key = groupKey(namespace, groupName);
    const endHash = metrics.hashDuration.startTimer({ kind: pass.type.kind });
    this.#desired = canonicalRuleGroup(ruleGroupOf(pass.resource.spec));
    this.#desiredHash = hashRuleGroup(this.#desired);
    endHash();
    this.#hashWithoutOffset =
      this.#desired.query_offset && hashRuleGroup({ ...this.#desired, query_offset: undefined });
    this.#groupView = session.groups.view(this.#key, pass.subscriber, hashOf);
    this.#healthView = session.health.view(this.#key, pass.subscriber, fingerprintHealth);
  }

  async observe(): Promise<Observation> {
    const pass = this.#pass;
    const desiredHash = this.#desiredHash;
    const stored = await this.#access.observe({
      view: this.#groupView,
      read: () => readGroup(this.#connection.session.client, this.#key, pass.signal),
      desiredHash,
      isUpToDate: (summary) => this.#isUpToDate(summary),
    });
    this.#stored = stored;
    const upToDate = this.#isUpToDate(stored);
    if (pass.resource.metadata.deletionTimestamp) return { exists: Boolean(stored), upToDate };

    const { namespace, groupName } = pass.resource.spec.forProvider;
    pass.report({ namespace, groupName, ruleCount: stored?.ruleCount });
    if (stored) pass.setCondition(AVAILABLE);
    if (upToDate) reportStored(pass, desiredHash, stored?.hash !== desiredHash);
    else this.#access.noteDifference({ desiredHash, observedHash: stored?.hash });
    reportHealth(pass, stored, this.#healthView);
    reportContest(
      pass,
      this.#services.reverts.contestOf(keyOf(pass.resource.metadata), Date.now()),
    );
    return { exists: Boolean(stored), upToDate };
  }

  async claim(): Promise<void> {
    const { resource } = this.#pass;
    // Checking is the costly part of a pass, and an unchanged spec has been checked before.
    if (conditionOf(resource, 'SpecValid')?.observedGeneration !== resource.metadata.generation) {
      this.#validate();
    }
    const hash = this.#stored?.hash;
    const isIdentical =
      hash === this.#desiredHash || hash === this.#hashWithoutOffset || this.#isLastGood();
    await this.#services.ownership.take(this.#pass, {
      tenant: this.#tenant,
      found: (!hash && 'nothing') || (isIdentical ? 'identical' : 'different'),
      mayAdopt: mayAdopt(resource, this.#connection.plan),
      unfitness: () => this.#validate(),
    });
  }

  mayDelete(): Promise<boolean> {
    return this.#services.ownership.mayDelete(this.#pass, this.#tenant, this.#isLastGood());
  }

  create(): Promise<void> {
    return createUnderClaim(this.#pass, () => this.#send('create'));
  }

  update(): Promise<void> {
    return this.#send('update');
  }

  delete(): Promise<void> {
    const { resource, signal } = this.#pass;
    const { namespace, groupName } = resource.spec.forProvider;
    return this.#access.write({ operation: 'delete', observedHash: this.#stored?.hash }, () =>
      this.#connection.session.client.deleteRuleGroup(namespace, groupName, { signal }),
    );
  }

  async #send(operation: 'create' | 'update'): Promise<void> {
    const invalid = this.#validate();
    if (invalid) throw invalid;
    if (this.#pass.atProvider.configHash === this.#desiredHash) return this.#repair(operation);

    await this.#post(operation);
    metrics.ruleGroupRules.observe(this.#desired.rules.length);
    if (this.#stored && this.#stored.rulesHash !== summarize(this.#desired).rulesHash) {
      this.#connection.session.superseded.add(this.#key, this.#healthView.peek()?.value);
    }
    await this.#forgetHealth();
  }

  /** Puts back a version that Cortex held before. */
  async #repair(operation: 'create' | 'update'): Promise<void> {
    const { reverts } = this.#services;
    const key = keyOf(this.#pass.resource.metadata);
    const versions = `${this.#desiredHash} ${this.#stored?.hash}`;
    const retryAfterMs = reverts.contestOf(key, Date.now(), versions)?.waitMs ?? 0;
    if (retryAfterMs > 0 && !this.#pass.isRequested) {
      throw new ReconcileError(CONTESTED_MESSAGE, { reason: 'Conflict', retryAfterMs });
    }
    await this.#post(operation);
    reverts.noteRepair(key, versions, Date.now());
    await this.#forgetHealth();
  }

  #post(operation: 'create' | 'update'): Promise<void> {
    const {
      resource: { metadata, spec },
      signal,
    } = this.#pass;
    const { session } = this.#connection;
    const audit = { operation, desiredHash: this.#desiredHash, observedHash: this.#stored?.hash };
    const attempt = JSON.stringify([
      metadata.uid,
      metadata.generation,
      metadata.annotations,
      audit,
    ]);
    return this.#services.refusals.unlessRefused(session, attempt, () =>
      this.#access.write(audit, () =>
        session.client.setRuleGroup(spec.forProvider.namespace, this.#desired, { signal }),
      ),
    );
  }

  /** Whatever the ruler has said so far is about what Cortex held before the write. */
  async #forgetHealth(): Promise<void> {
    await this.#healthView.readNow(async () => undefined);
  }

  /** A changed endpoint may be another name for the same Cortex. */
  #isLastGood(): boolean {
    const { atProvider } = this.#pass;
    return (
      hasWritten(atProvider) &&
      this.#stored !== undefined &&
      this.#stored.hash === atProvider.configHash
    );
  }

  #validate(): ReconcileError | undefined {
    const pass = this.#pass;
    this.#validation ??= { error: reportFindings(pass, checkRuleGroupSpec(pass.resource.spec)) };
    return this.#validation.error;
  }

  #isUpToDate(stored: GroupSummary | undefined): boolean {
    if (!stored) return false;
    if (stored.hash === this.#desiredHash) return true;
    // Writing again would only lose the field again.
    const { atProvider, isRequested } = this.#pass;
    const wasDropped = atProvider.droppedFields && atProvider.configHash === this.#desiredHash;
    const isKnownToDrop = this.#access.hasWritten || Boolean(wasDropped && !isRequested);
    return stored.hash === this.#hashWithoutOffset && isKnownToDrop;
  }
}

function hashOf({ hash }: GroupSummary): string {
  return hash;
}
