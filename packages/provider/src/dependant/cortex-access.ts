import { CortexError } from '@crossplane-cortex/cortex-client';
import { conditionOf, ReconcileError, timestampOf } from '@crossplane-cortex/provider-runtime';
import { isPassing, isRefusal, reasonOf, toReconcileError } from '../connection/failure.ts';
import type { View } from '../connection/polled.ts';
import type { Session } from '../connection/sessions.ts';
import { recordDrift } from '../metrics/managed.ts';
import { metrics } from '../metrics/metrics.ts';
import { type Tenant, tenantKeyOf } from './claim.ts';
import type { DependantPass } from './types.ts';

interface ObserveOptions<Value> {
  readonly view: View<Value>;
  readonly read: () => Promise<Value | undefined>;
  /** Of the spec as it is now. Undefined where it cannot be rendered. */
  readonly desiredHash: string | undefined;
  readonly isUpToDate: (stored: Value | undefined) => boolean;
}

/** One pass's reads and writes of Cortex, with the bookkeeping that both kinds share. */
export class CortexAccess {
  readonly #pass: DependantPass;
  readonly #session: Session;
  readonly #tenant: Tenant;
  #hasWritten = false;
  #driftedAfter: number | undefined;

  constructor(pass: DependantPass, session: Session, tenant: Tenant) {
    this.#tenant = tenant;
    this.#session = session;
    this.#pass = pass;
  }

  get hasWritten(): boolean {
    return this.#hasWritten;
  }

  /** A resource at rest is served by its tenant's poll. Anything that may lead to a write reads anew. */
  async observe<Value>(options: ObserveOptions<Value>): Promise<Value | undefined> {
    const { view, read, desiredHash, isUpToDate } = options;
    const wasAtRest = this.#wasAtRest(desiredHash);
    const polled = wasAtRest ? await view.polled() : undefined;
    if (polled?.error) {
      this.#reportReach(polled.error);
      // The poll wakes us when it works again. Retrying by resource would flood a Cortex in trouble.
      throw new ReconcileError(polled.error.message, { retry: 'onChange' });
    }
    const { value, error } = polled && isUpToDate(polled.value) ? polled : await view.readNow(read);
    this.#reportReach(error);
    if (error) throw toReconcileError(error);
    if (isUpToDate(value)) view.markInSync(this.#pass.type.kind);
    else if (wasAtRest) this.#driftedAfter = view.previousPollAt();
    if (wasAtRest && isUpToDate(value)) this.#pass.logger.debug({}, 'No drift detected');
    return value;
  }

  /** Logs drift, if Cortex held this very spec before. */
  noteDifference(hashes: { desiredHash: string | undefined; observedHash?: string }): void {
    const { resource, logger, type } = this.#pass;
    // A difference that was reported before is no news.
    if (
      !this.#wasAtRest(hashes.desiredHash) ||
      conditionOf(resource, 'Synced')?.reason === 'Conflict'
    )
      return;
    metrics.drift.inc({ kind: type.kind });
    logger.info(hashes, 'Drift detected');
  }

  async write(
    audit: {
      operation: 'create' | 'update' | 'delete';
      desiredHash?: string;
      observedHash?: string;
    },
    /** Resolves to false if Cortex turned out to need no change. */
    send: () => Promise<unknown>,
  ): Promise<void> {
    try {
      this.#session.fence();
      if ((await send()) === false) {
        this.#hasWritten = true;
        return;
      }
    } catch (error) {
      if (!(error instanceof CortexError)) throw error;
      this.#reportReach(error);
      const failure = toReconcileError(error);
      if (failure.options.mayHaveWritten) this.#pass.logger.info(audit, 'May have changed Cortex');
      throw failure;
    }
    this.#hasWritten = true;
    metrics.writes.inc({ kind: this.#pass.type.kind, operation: audit.operation });
    if (this.#driftedAfter) recordDrift(this.#pass.type, this.#driftedAfter);
    this.#pass.report({ lastUpdated: timestampOf(new Date()) });
    this.#pass.logger.info(
      { ...audit, previousHash: this.#pass.resource.status?.atProvider?.configHash },
      'Changed Cortex',
    );
  }

  #wasAtRest(desiredHash: string | undefined): boolean {
    const { resource, atProvider, isRequested } = this.#pass;
    return (
      desiredHash !== undefined &&
      desiredHash === atProvider.configHash &&
      resource.status?.observedGeneration === resource.metadata.generation &&
      !(resource.metadata.deletionTimestamp || isRequested || this.#hasWritten)
    );
  }

  #reportReach(error: CortexError | undefined): void {
    // A hiccup must not cost an heir its place, or the owner would delete what it should hand over.
    const waitingFor = this.#pass.resource.status?.atProvider?.waitingFor;
    if (
      error &&
      isPassing(error) &&
      waitingFor &&
      tenantKeyOf(waitingFor) === tenantKeyOf(this.#tenant)
    ) {
      this.#pass.report({ waitingFor });
    }
    const type = 'TenantReachable';
    this.#pass.setCondition(
      error && !isRefusal(error)
        ? { type, status: 'False', reason: reasonOf(error), message: error.message }
        : { type, status: 'True', reason: 'Reachable' },
    );
  }
}
