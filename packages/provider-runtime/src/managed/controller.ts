import { setMaxListeners } from 'node:events';
import { isKubeError } from '../kube/client.ts';
import { messageOf } from '../logger.ts';
import type { Subscriber } from '../topics.ts';
import { type Outcome, WorkQueue } from '../work-queue.ts';
import type { ManagedKind } from './kind.ts';
import { isEdited, Pass, type PassServices } from './pass.ts';
import { Reconcile } from './reconcile.ts';
import { conditionOf, type Managed, type ManagedSpec } from './resource.ts';

interface ControllerOptions<Spec extends ManagedSpec, Observed>
  extends PassServices<Spec, Observed> {
  readonly kind: ManagedKind<Spec, Observed>;
  readonly concurrency: number;
  /** How often every resource is reconciled although nothing woke it. */
  readonly syncMs: number;
  /** False refuses any management policies but the default. */
  readonly allowsPolicies: boolean;
  readonly onQueueDepth: (waiting: number) => void;
  readonly onPass: (seconds: number, isSynced: boolean) => void;
}

/** What one pass read. It wakes the resource until the next pass begins. */
class Subscriptions implements Subscriber {
  readonly wake: () => void;
  #releases: (() => void)[] | undefined = [];
  #isMuted = false;

  constructor(wake: () => void) {
    this.wake = () => {
      if (!this.#isMuted) wake();
    };
  }

  retain(release: () => void): void {
    if (this.#releases) this.#releases.push(release);
    else release();
  }

  mute(): void {
    this.#isMuted = true;
  }

  releaseAll(): void {
    for (const release of this.#releases ?? []) release();
    this.#releases = undefined;
  }
}

/** Reconciles a resource when it is edited, or when something that its last pass read changes. */
export class Controller<Spec extends ManagedSpec, Observed> {
  readonly #options: ControllerOptions<Spec, Observed>;
  readonly #queue: WorkQueue;
  readonly #subscriptions = new Map<string, Subscriptions>();
  readonly #inPass = new Set<string>();
  readonly #shutdown = new AbortController();

  constructor(options: ControllerOptions<Spec, Observed>) {
    const { informer, kind, concurrency } = options;
    this.#options = options;
    this.#queue = new WorkQueue({
      concurrency,
      onDepth: options.onQueueDepth,
      handle: (key) => this.#handle(key),
      laneOf: (key) => {
        const resource = informer.peek(key);
        return resource ? kind.laneOf(resource) : '';
      },
    });
    // Every call in flight listens to it.
    setMaxListeners(0, this.#shutdown.signal);
    setInterval(() => {
      for (const key of informer.keys()) this.#queue.add(key, 'background');
    }, options.syncMs).unref();
    informer.onChange((key, current, previous) => {
      // A pass looks for edits itself when it ends, since only it knows which were its own.
      if (this.#inPass.has(key) || !isEdited(previous, current)) return;
      const isRestart =
        !previous && current?.status?.observedGeneration === current?.metadata.generation;
      this.#queue.add(key, isRestart ? 'background' : 'edit');
    });
  }

  /** Lets running passes finish, but gives up on their external calls after `graceMs`. */
  async stop(graceMs: number): Promise<void> {
    const deadline = setTimeout(() => this.#shutdown.abort(), graceMs);
    await this.#queue.stop();
    clearTimeout(deadline);
    for (const subscriptions of this.#subscriptions.values()) subscriptions.releaseAll();
  }

  async #handle(key: string): Promise<Outcome> {
    const resource = this.#options.informer.peek(key);
    const previous = this.#subscriptions.get(key);
    previous?.mute();
    this.#subscriptions.delete(key);
    const outcome: Outcome = resource ? await this.#runPass(key, resource) : { next: 'onChange' };
    // Only now, so that what both passes use, such as a connection, is never let go in between.
    previous?.releaseAll();
    return outcome;
  }

  #subscribe(key: string): Subscriptions {
    const subscriptions = new Subscriptions(() => this.#queue.add(key, 'background'));
    this.#subscriptions.set(key, subscriptions);
    return subscriptions;
  }

  async #runPass(key: string, resource: Managed<Spec, Observed>): Promise<Outcome> {
    const { informer, kind, allowsPolicies, onPass } = this.#options;
    const startedAt = performance.now();
    const pass = new Pass(this.#options, resource, this.#subscribe(key), this.#shutdown.signal);
    this.#inPass.add(key);
    try {
      return await new Reconcile(kind, pass, allowsPolicies).run();
    } catch (error) {
      const level = isKubeError(error, 404) ? 'debug' : 'error';
      pass.logger[level]({ error: messageOf(error) }, 'Cannot save status');
      return { next: 'backoff' };
    } finally {
      this.#inPass.delete(key);
      const synced = conditionOf(pass.resource, 'Synced');
      onPass(
        (performance.now() - startedAt) / 1000,
        synced?.status !== 'False' || synced.reason === 'ReconcilePaused',
      );
      if (isEdited(pass.resource, informer.peek(key))) this.#queue.add(key, 'edit');
    }
  }
}
