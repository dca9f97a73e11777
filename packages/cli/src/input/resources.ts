import type { Finding } from '@crossplane-cortex/formats';
import { z } from 'zod';
import type { Document } from './documents.ts';
import { kubernetesValue } from './scalars.ts';

const textMap = z.record(z.string(), z.string()).catch({});

const envelope = z.object({
  apiVersion: z.string().catch(''),
  kind: z.string().catch(''),
  metadata: z
    .object({
      name: z.string().catch(''),
      namespace: z.string().catch(''),
      labels: textMap,
      annotations: textMap,
    })
    .catch({ name: '', namespace: '', labels: {}, annotations: {} }),
  spec: z.unknown().optional(),
});

/** A Kubernetes object of any kind, valid or not. Its namespace is empty where none is written. */
export interface Resource extends z.infer<typeof envelope> {
  readonly manifest: unknown;
  /** Where it comes from. */
  readonly document: Document;
  /** What Kubernetes would read otherwise than it is written. */
  readonly misreadings: readonly Finding[];
}

/** The objects that applying these documents would put in a cluster. */
export function resourcesOf(documents: readonly Document[]): Resource[] {
  return documents
    .filter(({ form }) => form === 'manifest')
    .map((document) => {
      const misreadings: Finding[] = [];
      const manifest = kubernetesValue(document.node, [], misreadings);
      return { ...envelope.parse(manifest), manifest, document, misreadings };
    });
}

export function isKind(resource: Resource, kind: { group: string; kind: string }): boolean {
  return resource.kind === kind.kind && resource.apiVersion.split('/')[0] === kind.group;
}

/** As `namespace/name`, or the name alone. */
export function fullName({ namespace, name }: { namespace: string; name: string }): string {
  return namespace ? `${namespace}/${name}` : name;
}

export function describeResource({ kind, metadata }: Resource): string {
  return `${kind} ${fullName(metadata)}`;
}
