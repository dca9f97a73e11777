import { type Logger, messageOf } from '../logger.ts';
import type { KubeClient } from './client.ts';
import { apiVersionOf, type ObjectName, pathOf, type ResourceType } from './object.ts';

/** Crossplane grants providers core Events, not those of events.k8s.io. */
const EVENTS: ResourceType = { group: '', version: 'v1', kind: 'Event', plural: 'events' };

const MAX_MESSAGE_LENGTH = 1024;
const MAX_BACKLOG = 10_000;
const SENDERS = 2;

/** Sends Events in the background. Losing one, as in a terminating namespace, fails nothing. */
export class EventRecorder {
  readonly #kube: KubeClient;
  readonly #component: string;
  readonly #logger: Logger;
  readonly #backlog: { namespace: string; body: object }[] = [];
  #senders = 0;

  constructor(kube: KubeClient, component: string, logger: Logger) {
    this.#kube = kube;
    this.#component = component;
    this.#logger = logger;
  }

  record(
    about: ResourceType,
    { metadata: { name, namespace, uid } }: { metadata: ObjectName & { uid?: string } },
    type: 'Normal' | 'Warning',
    reason: string,
    message: string,
  ): void {
    if (this.#backlog.length >= MAX_BACKLOG) return;
    const now = new Date().toISOString();
    this.#backlog.push({
      namespace: namespace ?? 'default',
      body: {
        metadata: { generateName: `${name.slice(0, 50).replace(/[.-]+$/, '')}-` },
        involvedObject: { apiVersion: apiVersionOf(about), kind: about.kind, namespace, name, uid },
        type,
        reason,
        message: message.slice(0, MAX_MESSAGE_LENGTH),
        source: { component: this.#component },
        firstTimestamp: now,
        lastTimestamp: now,
        count: 1,
      },
    });
    if (this.#senders < SENDERS) void this.#send();
  }

  async #send(): Promise<void> {
    this.#senders++;
    for (let next = this.#backlog.shift(); next; next = this.#backlog.shift()) {
      const { namespace, body } = next;
      try {
        await this.#kube.request({ method: 'POST', path: pathOf(EVENTS, { namespace }), body });
      } catch (error) {
        this.#logger.debug({ namespace, error: messageOf(error) }, 'Cannot record an event');
      }
    }
    this.#senders--;
  }
}
