import { isDeepStrictEqual } from 'node:util';
import type { KubeClient } from '../kube/client.ts';
import type { EventRecorder } from '../kube/events.ts';
import type { Informer } from '../kube/informer.ts';
import { type KubeObject, pathOf, type ResourceType } from '../kube/object.ts';
import { type Logger, withFields } from '../logger.ts';
import type { Subscriber } from '../topics.ts';
import {
  type Condition,
  EXTERNAL_NAME,
  FINALIZER,
  type Managed,
  type ManagedSpec,
  RECONCILE_REQUESTED_AT,
  timestampOf,
} from './resource.ts';
import { isSameJson, mergeConditions } from './status.ts';

export interface PassServices<Spec extends ManagedSpec, Observed> {
  readonly kube: KubeClient;
  readonly events: EventRecorder;
  readonly logger: Logger;
  readonly informer: Informer<Managed<Spec, Observed>>;
}

/** Whether two versions of a resource differ in something other than status. */
export function isEdited(
  previous: KubeObject | undefined,
  current: KubeObject | undefined,
): boolean {
  const inputs = (object: KubeObject | undefined): object => {
    const { uid, generation, labels, annotations, finalizers } = object?.metadata ?? {};
    return { uid, generation, labels, annotations, finalizers };
  };
  return !isDeepStrictEqual(inputs(previous), inputs(current));
}

/** One reconcile of one resource. It collects the new status, and makes every write to Kubernetes. */
export class Pass<Spec extends ManagedSpec, Observed> {
  /** Whatever is read through this wakes the resource when it changes, until the next pass. */
  readonly subscriber: Subscriber;
  readonly signal: AbortSignal;
  /** Someone asked for this pass by annotation, so it should trust no cache. */
  readonly isRequested: boolean;
  readonly #services: PassServices<Spec, Observed>;
  readonly #conditions = new Map<string, Condition | undefined>();
  #resource: Managed<Spec, Observed>;
  #atProvider: Partial<Observed>;
  #logger: Logger;
  #isReleased = false;

  constructor(
    services: PassServices<Spec, Observed>,
    resource: Managed<Spec, Observed>,
    subscriber: Subscriber,
    signal: AbortSignal,
  ) {
    const { namespace, name, generation, annotations } = resource.metadata;
    const request = annotations?.[RECONCILE_REQUESTED_AT];
    this.isRequested = request !== undefined && request !== resource.status?.lastHandledReconcileAt;
    this.subscriber = subscriber;
    this.signal = signal;
    this.#services = services;
    this.#resource = resource;
    this.#atProvider = resource.status?.atProvider ?? {};
    const { kind } = services.informer.type;
    this.#logger = withFields(services.logger, { kind, namespace, name, generation });
  }

  /** As it was when the pass began, plus the pass's own writes. */
  get resource(): Managed<Spec, Observed> {
    return this.#resource;
  }

  get type(): ResourceType {
    return this.#services.informer.type;
  }

  get atProvider(): Partial<Observed> {
    return this.#atProvider;
  }

  get logger(): Logger {
    return this.#logger;
  }

  addLogFields(fields: object): void {
    this.#logger = withFields(this.#logger, fields);
  }

  /** Changes these fields of `status.atProvider`. Undefined removes one. */
  report(fields: Partial<Observed>): void {
    this.#atProvider = { ...this.#atProvider, ...fields };
  }

  setCondition(condition: Condition): void {
    this.#conditions.set(condition.type, condition);
  }

  removeCondition(type: string): void {
    this.#conditions.set(type, undefined);
  }

  recordEvent(type: 'Normal' | 'Warning', reason: string, message: string): void {
    const { events, informer } = this.#services;
    events.record(informer.type, this.#resource, type, reason, message);
  }

  /** A merge patch that fails with 409 if anyone else has written meanwhile. */
  async patch(change: { metadata?: object; spec?: object }): Promise<void> {
    const { resourceVersion } = this.#resource.metadata;
    const body = { ...change, metadata: { ...change.metadata, resourceVersion } };
    this.#resource = await this.#write('', 'application/merge-patch+json', body);
  }

  /** Adds the finalizer and the external name, unless both are there. */
  async hold(externalName: string): Promise<void> {
    const { finalizers = [], annotations } = this.#resource.metadata;
    if (finalizers.includes(FINALIZER) && annotations?.[EXTERNAL_NAME] === externalName) return;
    await this.patch({
      metadata: {
        finalizers: [...new Set([...finalizers, FINALIZER])],
        annotations: { [EXTERNAL_NAME]: externalName },
      },
    });
  }

  /** Removes the finalizer, after which there may be no object to write status to. */
  async release(): Promise<void> {
    const { finalizers = [] } = this.#resource.metadata;
    if (finalizers.includes(FINALIZER)) {
      await this.patch({
        metadata: { finalizers: finalizers.filter((each) => each !== FINALIZER) },
      });
    }
    this.#isReleased = true;
  }

  /** Writes status if it differs, and says whether it did. The loop calls this last in each pass. */
  async saveStatus(): Promise<boolean> {
    const { metadata, status: stored = {} } = this.#resource;
    const now = timestampOf(new Date());
    const isSettled = this.#conditions.has('Synced');
    const status = {
      atProvider: this.#atProvider,
      conditions: mergeConditions(
        stored.conditions ?? [],
        this.#conditions,
        metadata.generation,
        now,
      ),
      observedGeneration: isSettled ? metadata.generation : stored.observedGeneration,
      lastHandledReconcileAt:
        (isSettled ? metadata.annotations?.[RECONCILE_REQUESTED_AT] : undefined) ??
        stored.lastHandledReconcileAt,
    };
    if (this.#isReleased || isSameJson(status, stored)) return false;

    // Not guarded by version: an edit meanwhile must not cost the record of what we did.
    const written = await this.#write('/status', 'application/json-patch+json', [
      { op: 'test', path: '/metadata/uid', value: metadata.uid },
      { op: 'add', path: '/status', value: status },
    ]);
    this.#resource = isEdited(this.#resource, written)
      ? { ...this.#resource, status: written.status }
      : written;
    return true;
  }

  async #write(
    suffix: string,
    contentType: string,
    body: object,
  ): Promise<Managed<Spec, Observed>> {
    const { kube, informer } = this.#services;
    const path = pathOf(informer.type, this.#resource.metadata) + suffix;
    return informer.noteWrite(await kube.request({ method: 'PATCH', path, contentType, body }));
  }
}
