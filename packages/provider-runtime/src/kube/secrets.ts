import { z } from 'zod';
import type { Subscriber } from '../topics.ts';
import { isKubeError, type KubeClient } from './client.ts';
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

const secret = kubeObject.extend({
  data: z
    .record(z.string(), z.string())
    .default({})
    .transform(
      (data) =>
        new Map(Object.entries(data).map(([key, value]) => [key, Buffer.from(value, 'base64')])),
    ),
});
export type Secret = z.infer<typeof secret>;

/** Watches only the metadata of Secrets, and fetches the values of those that are asked for. */
export class Secrets {
  readonly informer: Informer<KubeObject>;
  readonly #kube: KubeClient;
  readonly #fetched = new Map<string, Promise<Secret | undefined>>();

  constructor(options: Pick<InformerOptions<KubeObject>, 'kube' | 'logger' | 'events'>) {
    this.#kube = options.kube;
    this.informer = new Informer({
      ...options,
      type: SECRETS,
      schema: kubeObject,
      metadataOnly: true,
    });
    this.informer.onChange((key) => this.#fetched.delete(key));
  }

  /** Values are fetched only if `mayRead` accepts the Secret's metadata. */
  async read(
    name: Required<ObjectName>,
    subscriber: Subscriber,
    mayRead: (secret: KubeObject) => boolean,
  ): Promise<Secret | 'absent' | 'denied'> {
    const known = await this.informer.get(name, subscriber);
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

  async #fetch(name: ObjectName): Promise<Secret | undefined> {
    try {
      return secret.parse(await this.#kube.request({ method: 'GET', path: pathOf(SECRETS, name) }));
    } catch (error) {
      this.#fetched.delete(keyOf(name));
      if (isKubeError(error, 404)) return undefined;
      throw error;
    }
  }
}
