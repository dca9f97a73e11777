import { type Requeue, WorkQueue } from '@crossplane-cortex/provider-runtime';
import { type Tenant, tenantKey } from '@crossplane-cortex/settings';

/** Long enough for resources that are applied together to share a write. */
const GATHER_MS = 50;
/** Each write makes Cortex reload the tenant's Alertmanager, so a stream of edits is bundled. */
const REST_MS = 250;
/** A new resource whose own connection hangs must not hold up the other teams for longer. */
const LONGEST_WAIT_MS = 10_000;
/** A resource that hangs makes no progress, so nothing tells when it is no longer awaited. */
const LOOK_AGAIN_MS = 1000;

interface DocumentReconcilerOptions {
  readonly concurrency: number;
  hasRequests(tenant: Tenant): boolean;
  /** The key of a resource that the tenant's next write should wait for. */
  findAwaited(tenant: Tenant): string | undefined;
  /** Serves the tenant's requests. Must not reject. */
  update(tenant: Tenant): Promise<void>;
}

interface Schedule {
  readonly tenant: Tenant;
  readonly notBefore: number;
  /** From then on the write waits for no resource. */
  deadline?: number;
  awaited?: string;
}

/**
 * The controller of Alertmanager documents. Its queue is keyed by tenant, so each document has one
 * writer: Cortex has no conditional write, and two writers would lose each other's edits.
 *
 * It only decides when a tenant is written. It does not retry: a failure goes to the resources that
 * asked, and they ask again after their own backoff.
 */
export class DocumentReconciler {
  readonly queue: WorkQueue;
  readonly #options: DocumentReconcilerOptions;
  /** By `tenantKey`, the tenants that have requests, or have just been written. */
  readonly #schedules = new Map<string, Schedule>();

  constructor(options: DocumentReconcilerOptions) {
    this.#options = options;
    this.queue = new WorkQueue({
      concurrency: options.concurrency,
      laneOf: (key) => key,
      handle: (key) => this.#reconcile(key),
    });
  }

  /** A resource has asked for a write. A tenant that has a schedule will come to it anyway. */
  noteRequest(tenant: Tenant): void {
    const key = tenantKey(tenant);
    if (this.#schedules.has(key)) return;
    this.#schedules.set(key, { tenant, notBefore: Date.now() + GATHER_MS });
    this.queue.add(key, 'edit');
  }

  /** A resource's reconcile has got further, so a write that waits for it looks again. */
  noteProgress(resourceKey: string): void {
    for (const [key, { awaited }] of this.#schedules) {
      if (awaited === resourceKey) this.queue.add(key, 'edit');
    }
  }

  async #reconcile(key: string): Promise<Requeue> {
    const { hasRequests, findAwaited, update } = this.#options;
    const schedule = this.#schedules.get(key);
    const now = Date.now();
    if (schedule && now < schedule.notBefore) {
      return { next: 'after', delayMs: schedule.notBefore - now };
    }
    if (!schedule || !hasRequests(schedule.tenant)) {
      this.#schedules.delete(key);
      return { next: 'onChange' };
    }
    const { tenant } = schedule;
    schedule.deadline ??= now + LONGEST_WAIT_MS;
    schedule.awaited = now < schedule.deadline ? findAwaited(tenant) : undefined;
    if (schedule.awaited) {
      return { next: 'after', delayMs: Math.min(schedule.deadline - now, LOOK_AGAIN_MS) };
    }

    await update(tenant);
    this.#schedules.set(key, { tenant, notBefore: Date.now() + REST_MS });
    return { next: 'after', delayMs: REST_MS };
  }
}
