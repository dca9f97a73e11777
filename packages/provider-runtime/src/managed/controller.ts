import { watchEventLoop } from '../event-loop.ts';
import { isKubeError } from '../kube/error.ts';
import type { Informer } from '../kube/informer.ts';
import { isEdited } from '../kube/object.ts';
import { messageOf } from '../logger.ts';
import { Subscriptions } from '../topics.ts';
import { type Requeue, WorkQueue } from '../work-queue.ts';
import { type ContextServices, ReconcileContext } from './context.ts';
import type { ManagedKind } from './kind.ts';
import { reconcile } from './reconcile.ts';
import { conditionOf, type Managed } from './resource.ts';

interface ControllerOptions<Resource extends Managed> extends ContextServices<Resource> {
  readonly informer: Informer<Resource>;
  readonly kind: ManagedKind<Resource>;
  readonly concurrency: number;
  /** How often every resource is reconciled although nothing woke it. */
  readonly syncMs: number;
  /** False refuses any management policies but the default. */
  readonly allowsPolicies: boolean;
  readonly onQueueDepth: (waiting: number) => void;
  /** Not called for a reconcile that ends as Pending or Deferred, since that has no result yet. */
  readonly onResult: (seconds: number, isSynced: boolean) => void;
}

/**
 * Reconciles a resource when it is edited, or when something that its last reconcile read changes.
 * There is no table of who depends on what: reading through the context's subscriber is enough.
 *
 * One resource is never reconciled twice at once. What a reconcile retains, such as a connection,
 * is released only after the next one has ended, so there is no gap in between.
 */
export class Controller<Resource extends Managed> {
  /** Holds the keys of the resources that wait for a reconcile, or are in one. */
  readonly queue: WorkQueue;
  readonly #options: ControllerOptions<Resource>;
  readonly #subscriptions = new Map<string, Subscriptions>();
  readonly #reconciling = new Set<string>();

  constructor(options: ControllerOptions<Resource>) {
    const { informer, kind, concurrency } = options;
    this.#options = options;
    this.queue = new WorkQueue({
      concurrency,
      watchLoad: watchEventLoop,
      onDepth: options.onQueueDepth,
      handle: (key) => this.#handle(key),
      laneOf: (key) => {
        const resource = informer.peek(key);
        return resource ? kind.laneOf(resource) : '';
      },
    });
    setInterval(() => {
      for (const key of informer.keys()) this.queue.add(key, 'background');
    }, options.syncMs).unref();
    informer.onChange((key, current, previous) => {
      // A change during a reconcile may be that reconcile's own, so it checks for edits when it ends.
      if (this.#reconciling.has(key) || !isEdited(previous, current)) return;
      const isRestart =
        !previous && current?.status?.observedGeneration === current?.metadata.generation;
      this.queue.add(key, isRestart ? 'background' : 'edit');
    });
  }

  async #handle(key: string): Promise<Requeue> {
    const resource = this.#options.informer.peek(key);
    const previous = this.#subscriptions.get(key);
    previous?.mute();
    if (!resource) {
      this.#subscriptions.delete(key);
      previous?.releaseAll();
      return { next: 'onChange' };
    }
    const current = this.#subscribe(key);
    const requeue = await this.#reconcile(
      key,
      new ReconcileContext(this.#options, resource, current),
    );
    // Work that is still pending depends on what the reconcile that started it retains.
    if (previous && isUnfinished(requeue)) current.inherit(previous);
    previous?.releaseAll();
    return requeue;
  }

  /** A method of its own, so that the closure cannot keep the reconcile before this one alive. */
  #subscribe(key: string): Subscriptions {
    const subscriptions = new Subscriptions(() => this.queue.add(key, 'background'));
    this.#subscriptions.set(key, subscriptions);
    return subscriptions;
  }

  async #reconcile(key: string, context: ReconcileContext<Resource>): Promise<Requeue> {
    const { informer, kind, allowsPolicies, onResult } = this.#options;
    const startedAt = performance.now();
    this.#reconciling.add(key);
    const requeue = await reconcile(kind, context, allowsPolicies).catch((error): Requeue => {
      const level = isKubeError(error, 404) ? 'debug' : 'error';
      context.logger[level]({ error: messageOf(error) }, 'Cannot save status');
      return { next: 'backoff' };
    });
    this.#reconciling.delete(key);
    if (isEdited(context.resource, informer.peek(key))) this.queue.add(key, 'edit');

    if (!isUnfinished(requeue)) {
      const synced = conditionOf(context.resource, 'Synced');
      const isSynced = synced?.status !== 'False' || synced.reason === 'ReconcilePaused';
      onResult((performance.now() - startedAt) / 1000, isSynced);
    }
    return requeue;
  }
}

/** The reconcile has no result yet. A later one will. */
function isUnfinished({ next }: Requeue): boolean {
  return next === 'pending' || next === 'whenIdle';
}
