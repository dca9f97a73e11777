import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { type Logger, messageOf } from '../logger.ts';
import { TokenBucket } from '../token-bucket.ts';
import type { KubeClient } from './client.ts';
import { apiVersionOf, type ObjectName, pathOf, type ResourceType } from './object.ts';

/** Crossplane grants providers core Events, not those of events.k8s.io. */
const EVENTS: ResourceType = { group: '', version: 'v1', kind: 'Event', plural: 'events' };

const MAX_MESSAGE_LENGTH = 1024;
const MAX_BACKLOG = 10_000;
const SENDERS = 2;

/** For the Events of one type about one object, as in client-go. Those past it are dropped. */
const OBJECT_RATE = { burst: 25, intervalMs: 300_000 };
const REMEMBERED_OBJECTS = 4096;

/** For all together, so that they leave the API server to claims and status. Those past it wait. */
const OVERALL_RATE = { burst: 100, intervalMs: 50 };

/** Between two Normal Events of a sender, while reconciles wait. */
const GIVING_WAY_MS = 1000;

type EventType = 'Normal' | 'Warning';

/** Sends Events in the background. Losing one, as in a terminating namespace, fails nothing. */
export class EventRecorder {
  readonly #kube: KubeClient;
  readonly #component: string;
  readonly #logger: Logger;
  /** Apart, so that a flood of routine news neither delays a warning nor takes its place. */
  readonly #backlogs: Record<EventType, { namespace: string; body: object }[]> = {
    Warning: [],
    Normal: [],
  };
  readonly #overall = new TokenBucket(OVERALL_RATE);
  readonly #byObject = new LRUCache<string, TokenBucket>({ max: REMEMBERED_OBJECTS });
  readonly #busyChecks: (() => boolean)[] = [];
  #senders = 0;

  constructor(kube: KubeClient, component: string, logger: Logger) {
    this.#kube = kube;
    this.#component = component;
    this.#logger = logger;
  }

  /** Slows Normal Events down for as long as more urgent work needs the API server. */
  giveWayTo(isBusy: () => boolean): void {
    this.#busyChecks.push(isBusy);
  }

  record(
    about: ResourceType,
    { metadata: { name, namespace, uid } }: { metadata: ObjectName & { uid?: string } },
    type: EventType,
    reason: string,
    message: string,
  ): void {
    const backlog = this.#backlogs[type];
    // An Event on a Namespace is the only record of some resource in it, so none is a repeat.
    if (backlog.length >= MAX_BACKLOG || (uid && this.#isSpam(`${type} ${uid}`))) return;
    const now = new Date().toISOString();
    backlog.push({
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

  #isSpam(key: string): boolean {
    const bucket = this.#byObject.get(key) ?? new TokenBucket(OBJECT_RATE);
    this.#byObject.set(key, bucket);
    return bucket.take(performance.now()) > 0;
  }

  async #send(): Promise<void> {
    const { Warning: warnings, Normal: others } = this.#backlogs;
    this.#senders++;
    while (warnings.length + others.length > 0) {
      if (warnings.length === 0 && this.#busyChecks.some((isBusy) => isBusy()))
        await sleep(GIVING_WAY_MS, undefined, { ref: false });
      const waitMs = this.#overall.take(performance.now());
      const next = waitMs > 0 ? undefined : (warnings.shift() ?? others.shift());
      await (next
        ? this.#post(next.namespace, next.body)
        : sleep(waitMs, undefined, { ref: false }));
    }
    this.#senders--;
  }

  async #post(namespace: string, body: object): Promise<void> {
    try {
      await this.#kube.request({ method: 'POST', path: pathOf(EVENTS, { namespace }), body });
    } catch (error) {
      this.#logger.debug({ namespace, error: messageOf(error) }, 'Cannot record an event');
    }
  }
}
