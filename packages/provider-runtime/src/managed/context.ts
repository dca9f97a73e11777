import type { KubeClient } from '../kube/client.ts';
import { isTooLarge } from '../kube/error.ts';
import type { EventRecorder } from '../kube/events.ts';
import type { Informer } from '../kube/informer.ts';
import { isEdited, pathOf, type ResourceType } from '../kube/object.ts';
import { type Logger, withFields } from '../logger.ts';
import type { Subscriber } from '../topics.ts';
import type { Failure, Outcome, Step } from './outcome.ts';
import {
  EXTERNAL_NAME,
  FINALIZER,
  type Managed,
  otherFinalizers,
  RECONCILE_REQUESTED_AT,
  timestampOf,
} from './resource.ts';
import { briefStatus, nextStatus, type StatusChange } from './status.ts';

const NAMESPACES: ResourceType = {
  group: '',
  version: 'v1',
  kind: 'Namespace',
  plural: 'namespaces',
};

export interface ContextServices<Resource extends Managed> {
  readonly kube: KubeClient;
  readonly events: EventRecorder;
  readonly logger: Logger;
  readonly informer: Pick<Informer<Resource>, 'type' | 'noteWrite' | 'forget'>;
  /** Aborts when the provider gives up on calls that are still running at shutdown. */
  readonly signal: AbortSignal;
}

/**
 * One reconcile's access to its resource. Every write to the resource goes through here, and the
 * informer's cache shows it before the call returns.
 */
export class ReconcileContext<Resource extends Managed> {
  /** Whatever is read through this wakes the resource when it changes, until its next reconcile. */
  readonly subscriber: Subscriber;
  readonly signal: AbortSignal;
  /** Someone asked for this reconcile by annotation, so it should trust no cache. */
  readonly isRequested: boolean;
  readonly #services: ContextServices<Resource>;
  #resource: Resource;
  #logger: Logger;
  #step: Step = 'policies';

  constructor(services: ContextServices<Resource>, resource: Resource, subscriber: Subscriber) {
    const { namespace, name, generation, annotations } = resource.metadata;
    const request = annotations?.[RECONCILE_REQUESTED_AT];
    this.isRequested = request !== undefined && request !== resource.status?.lastHandledReconcileAt;
    this.subscriber = subscriber;
    this.signal = services.signal;
    this.#services = services;
    this.#resource = resource;
    const { kind } = services.informer.type;
    this.#logger = withFields(services.logger, { kind, namespace, name, generation });
  }

  /** As it was when the reconcile began, plus the reconcile's own writes. */
  get resource(): Resource {
    return this.#resource;
  }

  get type(): ResourceType {
    return this.#services.informer.type;
  }

  get logger(): Logger {
    return this.#logger;
  }

  addLogFields(fields: object): void {
    this.#logger = withFields(this.#logger, fields);
  }

  recordEvent(type: 'Normal' | 'Warning', reason: string, message: string): void {
    this.#services.events.record(this.type, this.#resource, type, reason, message);
  }

  /** For news that must outlast the resource's namespace. Kubernetes keeps such Events in `default`. */
  recordNamespaceEvent(type: 'Normal' | 'Warning', reason: string, message: string): void {
    const { namespace: name } = this.#resource.metadata;
    if (name)
      this.#services.events.record(NAMESPACES, { metadata: { name } }, type, reason, message);
  }

  /** Names the step that a failure from here on is reported for. */
  enter(step: Step): void {
    this.#step = step;
    this.#logger.debug({ step }, 'Reconciling');
  }

  /** Turns what `work` throws into a failure of the step that it had entered. */
  async attempt<Ended extends Outcome>(work: () => Promise<Ended>): Promise<Ended | Failure> {
    try {
      return await work();
    } catch (error) {
      return { type: 'Failed', step: this.#step, error };
    }
  }

  /** A merge patch that fails with 409 if anyone else has written meanwhile. */
  async patch(change: { metadata?: object; spec?: object }): Promise<void> {
    const { resourceVersion } = this.#resource.metadata;
    const body = { ...change, metadata: { ...change.metadata, resourceVersion } };
    this.#resource = await this.#write('', 'application/merge-patch+json', body);
  }

  /** Adds the finalizer and the external name, unless both are there. */
  async addFinalizer(externalName: string): Promise<void> {
    const { finalizers = [], annotations } = this.#resource.metadata;
    if (finalizers.includes(FINALIZER) && annotations?.[EXTERNAL_NAME] === externalName) return;
    this.enter('save');
    await this.patch({
      metadata: {
        finalizers: [...new Set([...finalizers, FINALIZER])],
        annotations: { [EXTERNAL_NAME]: externalName },
      },
    });
  }

  async removeFinalizer(): Promise<void> {
    this.enter('save');
    if (this.#resource.isTombstone) this.#services.informer.forget(this.#resource);
    else await this.patch({ metadata: { finalizers: otherFinalizers(this.#resource) } });
  }

  /** Writes status if it differs. The runtime calls this last; a kind calls it to save a claim. */
  async saveStatus(change: StatusChange): Promise<void> {
    const status = nextStatus(this.#resource, change, timestampOf(new Date()));
    if (!status || this.#resource.isTombstone) return;

    // Not guarded by version: an edit meanwhile must not cost the record of what we did.
    const write = (value: object): Promise<Resource> =>
      this.#write('/status', 'application/json-patch+json', [
        { op: 'test', path: '/metadata/uid', value: this.#resource.metadata.uid },
        { op: 'add', path: '/status', value },
      ]);
    const written = await write(status).catch((error) =>
      isTooLarge(error) ? write(briefStatus(status)) : Promise.reject(error),
    );
    // The answer may show a newer spec. That is for the next reconcile, not for the rest of this one.
    this.#resource = isEdited(this.#resource, written)
      ? { ...this.#resource, status: written.status }
      : written;
  }

  async #write(suffix: string, contentType: string, body: object): Promise<Resource> {
    const { kube, informer } = this.#services;
    const path = pathOf(informer.type, this.#resource.metadata) + suffix;
    return informer.noteWrite(await kube.request({ method: 'PATCH', path, contentType, body }));
  }
}
