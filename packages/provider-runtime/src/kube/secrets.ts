import { z } from 'zod';
import type { Subscriber } from '../topics.ts';
import { isKubeError } from './client.ts';
import { Informer, type InformerOptions } from './informer.ts';
import {
  type KubeObject,
  keyOf,
  kubeObject,
  type ObjectName,
  pathOf,
  type ResourceType,
} from './object.ts';

const SECRETS: ResourceType = { group: '', version: 'v1', kind: 'Secret', plural: 'secrets' };

/** So that a watch is not dropped between two reads that nobody retains. */
const LINGER_MS = 60_000;

const secret = kubeObject.extend({
  data: z
    .record(z.string(), z.string())
    .default({})
    .transform(
      (data) =>
        new Map(Object.entries(data).map(([key, value]) => [key, Buffer.from(value, 'base64')])),
    ),
});
type Secret = z.infer<typeof secret>;

type Options = Omit<InformerOptions<KubeObject>, 'type' | 'schema'>;

/**
 * Watches only the metadata of Secrets, and fetches the values of those that are asked for. A value
 * is fetched once for each version of its Secret, and any change to the Secret wakes its readers.
 */
export class Secrets {
  readonly informer: Informer<KubeObject>;
  readonly #options: Options;
  readonly #fetched = new Map<string, Promise<Secret | undefined>>();
  /** Single Secrets outside the watched namespaces, such as central credentials. */
  readonly #singleWatches = new Map<
    string,
    { informer: Informer<KubeObject>; readers: number; end: AbortController }
  >();

  constructor(options: Options) {
    this.#options = options;
    this.informer = this.#informerWith({});
  }

  /** Values are fetched only if `mayRead` accepts the Secret's metadata. */
  async read(
    name: Required<ObjectName>,
    subscriber: Subscriber,
    mayRead: (secret: KubeObject) => boolean,
  ): Promise<Secret | 'absent' | 'denied'> {
    const known = await this.#informerFor(name, subscriber).get(name, subscriber);
    if (!known) return 'absent';
    if (!mayRead(known)) return 'denied';

    const key = keyOf(name);
    const pending = this.#fetched.get(key) ?? this.#fetch(name);
    this.#fetched.set(key, pending);
    const fetched = await pending;
    if (!fetched) return 'absent';
    // What was fetched may be newer than what the watch has shown.
    return mayRead(fetched) ? fetched : 'denied';
  }

  #informerWith(scope: Partial<Options>): Informer<KubeObject> {
    const informer = new Informer({
      ...this.#options,
      ...scope,
      type: SECRETS,
      schema: kubeObject,
      metadataOnly: true,
    });
    informer.onChange((key) => this.#fetched.delete(key));
    return informer;
  }

  #informerFor(
    { namespace, name }: Required<ObjectName>,
    subscriber: Subscriber,
  ): Informer<KubeObject> {
    const { namespaces = [] } = this.#options;
    if (namespaces.length === 0 || namespaces.includes(namespace)) return this.informer;

    const key = keyOf({ namespace, name });
    const running = this.#singleWatches.get(key);
    const watch = running ?? {
      informer: this.#informerWith({ namespaces: [namespace], name }),
      readers: 0,
      end: new AbortController(),
    };
    if (!running) void watch.informer.run(watch.end.signal);
    this.#singleWatches.set(key, watch);
    watch.readers++;
    const leave = (): void => {
      if (--watch.readers > 0) return;
      watch.end.abort();
      this.#singleWatches.delete(key);
      this.#fetched.delete(key);
    };
    subscriber.retain(() => void setTimeout(leave, LINGER_MS).unref());
    return watch.informer;
  }

  async #fetch(name: ObjectName): Promise<Secret | undefined> {
    try {
      return secret.parse(
        await this.#options.kube.request({ method: 'GET', path: pathOf(SECRETS, name) }),
      );
    } catch (error) {
      this.#fetched.delete(keyOf(name));
      if (isKubeError(error, 404)) return undefined;
      throw error;
    }
  }
}
