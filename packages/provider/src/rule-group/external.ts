import { checkRuleGroupSpec, type RuleGroupSpec, ruleGroupOf } from '@crossplane-cortex/api';
import { canonicalRuleGroup, hashRuleGroup, type RuleGroup } from '@crossplane-cortex/formats';
import {
  AVAILABLE,
  conditionOf,
  type External,
  type Observation,
  type Pass,
  type ReconcileError,
} from '@crossplane-cortex/provider-runtime';
import type { RuleGroupObservation, RuleGroupResource } from '../caches.ts';
import type { Connection } from '../connection/connections.ts';
import type { View } from '../connection/polled.ts';
import {
  type GroupHealth,
  type GroupSummary,
  groupKey,
  readGroup,
  summarize,
} from '../connection/tenant-reads.ts';
import {
  type Claims,
  createUnderClaim,
  hasWritten,
  mayAdopt,
  type Tenant,
} from '../dependant/claims.ts';
import { CortexAccess } from '../dependant/cortex-access.ts';
import { reportFindings } from '../dependant/validation.ts';
import { fingerprintHealth, judgeHealth, RULES_HEALTHY } from './health.ts';
import type { Refusals } from './refusals.ts';

type RuleGroupPass = Pass<RuleGroupSpec, RuleGroupObservation>;

export interface RuleGroupServices {
  readonly claims: Claims<RuleGroupResource>;
  readonly refusals: Refusals;
}

const DROPPED_OFFSET =
  'spec.forProvider.queryOffset: Cortex did not store query_offset, which needs 1.18 or later. ' +
  'Remove the field, or upgrade Cortex and set the annotation crossplane.io/reconcile-requested-at';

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
    this.#access = new CortexAccess(pass);
    this.#tenant = { endpoint: plan.endpoint, tenantId: plan.tenantId };
    this.#key = groupKey(namespace, groupName);
    this.#desired = canonicalRuleGroup(ruleGroupOf(pass.resource.spec));
    this.#desiredHash = hashRuleGroup(this.#desired);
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
    if (upToDate) this.#reportStored(stored?.hash !== desiredHash);
    else this.#access.noteDifference({ desiredHash, observedHash: stored?.hash });
    this.#reportHealth(stored);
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
    await this.#services.claims.take(this.#pass, {
      tenant: this.#tenant,
      found: (!hash && 'nothing') || (isIdentical ? 'identical' : 'different'),
      mayAdopt: mayAdopt(resource, this.#connection.plan),
      requireFit: () => this.#requireValid(),
    });
  }

  mayDelete(): Promise<boolean> {
    return this.#services.claims.mayDelete(this.#pass, this.#tenant, this.#isLastGood());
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
    this.#requireValid();
    const { resource, signal } = this.#pass;
    const { namespace } = resource.spec.forProvider;
    const audit = { operation, desiredHash: this.#desiredHash, observedHash: this.#stored?.hash };
    const { session } = this.#connection;
    const { uid, generation, annotations } = resource.metadata;
    const attempt = JSON.stringify([uid, generation, annotations, audit]);
    await this.#services.refusals.unlessRefused(session, attempt, () =>
      this.#access.write(audit, () =>
        session.client.setRuleGroup(namespace, this.#desired, { signal }),
      ),
    );
    // Whatever the ruler has said so far is about the version before.
    const isEdit = this.#stored && this.#pass.atProvider.configHash !== this.#desiredHash;
    if (isEdit && this.#stored?.rulesHash !== summarize(this.#desired).rulesHash) {
      session.superseded.add(this.#key, this.#healthView.peek()?.value);
    }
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

  #requireValid(): void {
    const error = this.#validate();
    if (error) throw error;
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

  #reportStored(isOffsetDropped: boolean): void {
    const pass = this.#pass;
    pass.report({
      configHash: this.#desiredHash,
      droppedFields: isOffsetDropped ? ['queryOffset'] : undefined,
    });
    if (!isOffsetDropped) {
      pass.removeCondition('Degraded');
      return;
    }
    pass.setCondition({
      type: 'Degraded',
      status: 'True',
      reason: 'FieldDropped',
      message: DROPPED_OFFSET,
    });
    if (this.#access.hasWritten) pass.recordEvent('Warning', 'FieldDropped', DROPPED_OFFSET);
  }

  #reportHealth(stored: GroupSummary | undefined): void {
    const pass = this.#pass;
    if (!stored) {
      pass.report({ status: undefined });
      pass.removeCondition(RULES_HEALTHY);
      return;
    }
    const reading = this.#healthView.peek();
    // Until the first poll answers, as after a restart, the last report stands.
    if (!reading && pass.atProvider.status) return;
    const previous = conditionOf(pass.resource, RULES_HEALTHY);
    const { status, condition } = judgeHealth(stored, reading ?? { value: undefined }, previous);
    pass.report({ status });
    pass.setCondition(condition);
  }
}

function hashOf({ hash }: GroupSummary): string {
  return hash;
}
