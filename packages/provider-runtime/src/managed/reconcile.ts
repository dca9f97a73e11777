import { isKubeError } from '../kube/client.ts';
import { messageOf } from '../logger.ts';
import type { Outcome } from '../work-queue.ts';
import { changedNothing, ReconcileError } from './error.ts';
import type { External, ManagedKind } from './kind.ts';
import type { Pass } from './pass.ts';
import { hasSupportedPolicies, may, pausedBy } from './policies.ts';
import { type Condition, conditionOf, FINALIZER, type ManagedSpec } from './resource.ts';

/** Crossplane's event reason and message prefix for a failure in each step. */
const STEPS = {
  policies: ['CannotUseInvalidManagementPolicy', 'invalid policies'],
  resolve: ['CannotResolveResourceReferences', 'cannot resolve references'],
  connect: ['CannotConnectToProvider', 'connect failed'],
  observe: ['CannotObserveExternalResource', 'observe failed'],
  save: ['CannotUpdateManagedResource', 'cannot update the resource'],
  claim: ['CannotClaimExternalResource', 'claim failed'],
  create: ['CannotCreateExternalResource', 'create failed'],
  update: ['CannotUpdateExternalResource', 'update failed'],
  delete: ['CannotDeleteExternalResource', 'delete failed'],
} as const;

const SLOW_RETRY_MS = 60_000;

const HOW_TO_ORPHAN =
  'To delete the resource and leave the external one as it is, set spec.managementPolicies to ["Observe"]';

export const AVAILABLE: Condition = { type: 'Ready', status: 'True', reason: 'Available' };
export const UNAVAILABLE: Condition = { type: 'Ready', status: 'False', reason: 'Unavailable' };
const CREATING: Condition = { type: 'Ready', status: 'False', reason: 'Creating' };
const DELETING: Condition = { type: 'Ready', status: 'False', reason: 'Deleting' };
const SYNCED: Condition = { type: 'Synced', status: 'True', reason: 'ReconcileSuccess' };

/** One turn of Crossplane's managed-resource loop. */
export class Reconcile<Spec extends ManagedSpec, Observed> {
  readonly #kind: ManagedKind<Spec, Observed>;
  readonly #pass: Pass<Spec, Observed>;
  readonly #allowsPolicies: boolean;
  #step: keyof typeof STEPS = 'policies';

  constructor(
    kind: ManagedKind<Spec, Observed>,
    pass: Pass<Spec, Observed>,
    allowsPolicies: boolean,
  ) {
    this.#allowsPolicies = allowsPolicies;
    this.#kind = kind;
    this.#pass = pass;
  }

  /** Throws only if status cannot be saved. */
  async run(): Promise<Outcome> {
    const pass = this.#pass;
    let outcome: Outcome = { next: 'onChange' };
    try {
      pass.setCondition(await this.#converge());
    } catch (error) {
      if (isKubeError(error, 409) || isKubeError(error, 404)) {
        // Our copy is behind. Keep what was done, but pass no verdict on it.
        if (this.#step !== 'save') await pass.saveStatus();
        return { next: 'backoff' };
      }
      outcome = this.#fail(error);
    }
    await pass.saveStatus();
    if (pass.isRequested) {
      pass.recordEvent('Normal', 'ReconcileRequestHandled', 'Handled the request to reconcile');
    }
    return outcome;
  }

  /** Returns the Synced condition. */
  async #converge(): Promise<Condition> {
    const pass = this.#pass;
    const pause = pausedBy(pass.resource);
    if (pause) {
      const message = `Reconciling, deletion included, is paused by ${pause}`;
      const paused = { ...SYNCED, status: 'False', reason: 'ReconcilePaused', message } as const;
      if (this.#isNews(paused)) pass.recordEvent('Normal', 'ReconciliationPaused', message);
      return paused;
    }
    if (!this.#allowsPolicies && pass.resource.spec.managementPolicies.join() !== '*') {
      const message =
        'the provider runs with --enable-management-policies=false; remove spec.managementPolicies';
      throw new ReconcileError(message, { retry: 'onChange' });
    }
    if (!hasSupportedPolicies(pass.resource)) {
      throw new ReconcileError(
        'Crossplane does not support this set of spec.managementPolicies; ' +
          'use ["*"], ["Observe"] or ["Observe", "Create", "Update"]',
        { retry: 'onChange' },
      );
    }
    if (pass.resource.metadata.deletionTimestamp) await this.#finalize();
    else await this.#synchronize();
    return SYNCED;
  }

  async #synchronize(): Promise<void> {
    const pass = this.#pass;
    await this.#do('resolve', async () => this.#kind.resolveReferences?.(pass));
    const external = await this.#do('connect', () => this.#kind.connect(pass));
    if (!external) return;

    const { exists, upToDate } = await this.#do('observe', () => external.observe());
    if (!exists && !may(pass.resource, 'Create')) {
      pass.setCondition(UNAVAILABLE);
      throw new ReconcileError(
        'the external resource does not exist, and spec.managementPolicies does not allow Create',
        { retry: 'onChange' },
      );
    }
    // Before the claim and the first write, so that nothing we create can be forgotten.
    await this.#do('save', () => pass.hold(external.name));

    if (!exists) return this.#create(external);
    if ((['Create', 'Update', 'Delete'] as const).some((action) => may(pass.resource, action))) {
      await this.#do('claim', () => external.claim());
    }
    if (upToDate || !may(pass.resource, 'Update')) return;
    await this.#do('update', () => external.update());
    pass.recordEvent('Normal', 'UpdatedExternalResource', 'Updated the external resource');
    await this.#confirm(external);
  }

  async #create(external: External): Promise<void> {
    const pass = this.#pass;
    pass.setCondition(CREATING);
    try {
      await this.#do('claim', () => external.claim());
      await this.#do('create', () => external.create());
    } catch (error) {
      // Creating stays only where the write may have gone through.
      if (this.#step === 'claim' || changedNothing(error)) pass.setCondition(UNAVAILABLE);
      throw error;
    }
    pass.recordEvent('Normal', 'CreatedExternalResource', 'Created the external resource');
    await this.#confirm(external);
  }

  async #confirm(external: External): Promise<void> {
    const { exists, upToDate } = await this.#do('observe', () => external.observe());
    if (exists && upToDate) return;
    throw new ReconcileError('the write was accepted, but reading it back does not show it yet');
  }

  async #finalize(): Promise<void> {
    const pass = this.#pass;
    const { finalizers = [] } = pass.resource.metadata;
    if (!finalizers.includes(FINALIZER)) return pass.release();

    // A read can lag behind a create, so "absent" proves nothing until the create was confirmed.
    const mayBeHidden = conditionOf(pass.resource, 'Ready')?.reason === CREATING.reason;
    if (!mayBeHidden) pass.setCondition(DELETING);
    const blocker = await this.#do('delete', async () => this.#kind.deletionBlocker?.(pass));
    if (blocker) return this.#waitToDelete(blocker);

    if (may(pass.resource, 'Delete')) {
      const others = finalizers.filter((finalizer) => finalizer !== FINALIZER);
      const external = await this.#do('connect', () => this.#kind.connect(pass));
      if (external && others.length > 0) {
        return this.#waitToDelete(`Waiting for other finalizers: ${others.join(', ')}`);
      }
      if (external) await this.#delete(external, mayBeHidden);
    }
    await this.#do('save', () => pass.release());
  }

  async #delete(external: External, mayBeHidden: boolean): Promise<void> {
    const before = await this.#do('observe', () => external.observe());
    const isOurs = await this.#do('delete', () => external.mayDelete());
    if (!isOurs || !(before.exists || mayBeHidden || external.sharesWrites)) return;
    await this.#do('delete', () => external.delete());
    this.#pass.recordEvent('Normal', 'DeletedExternalResource', 'Deleted the external resource');
    const after = await this.#do('observe', () => external.observe());
    if (after.exists) throw new ReconcileError('the delete was accepted, but does not show yet');
  }

  #waitToDelete(message: string): void {
    const condition = { ...DELETING, message };
    if (this.#isNews(condition)) this.#pass.logger.info({ reason: message }, 'Deletion is blocked');
    this.#pass.setCondition(condition);
  }

  #do<Result>(step: keyof typeof STEPS, work: () => Promise<Result>): Promise<Result> {
    this.#step = step;
    this.#pass.logger.debug({ step }, 'Reconciling');
    return work();
  }

  #fail(error: unknown): Outcome {
    const pass = this.#pass;
    const [eventReason, prefix] = STEPS[this.#step];
    const options = error instanceof ReconcileError ? error.options : {};
    const isStuck = pass.resource.metadata.deletionTimestamp && this.#step !== 'policies';
    const message = `${prefix}: ${messageOf(error)}${isStuck ? `. ${HOW_TO_ORPHAN}` : ''}`;
    const reason = options.reason ?? 'ReconcileError';
    const condition: Condition = { type: 'Synced', status: 'False', reason, message };

    // A fault that lasts is reported once, not at every retry.
    const isNews = this.#isNews(condition);
    if (isNews) pass.recordEvent('Warning', eventReason, message);
    pass.logger[isNews ? 'error' : 'debug']({ reason, error: message }, 'Reconcile failed');
    pass.setCondition(condition);

    if (options.retry === 'onChange') return { next: 'onChange' };
    if (options.retry === 'slowly') return { next: 'after', delayMs: SLOW_RETRY_MS };
    return { next: 'backoff', atLeastMs: options.retryAfterMs };
  }

  #isNews({ type, message }: Condition): boolean {
    const { resource } = this.#pass;
    const stored = conditionOf(resource, type);
    return (
      stored?.message !== message || stored?.observedGeneration !== resource.metadata.generation
    );
  }
}
