import { createHmac } from 'node:crypto';
import { canonicalContent, type Part, renderPart } from '@crossplane-cortex/formats';
import { keyOf, type Secrets, type Subscriber } from '@crossplane-cortex/provider-runtime';
import type { AlertmanagerConfig } from '../caches.ts';
import { readSecretValue, type SecretValue } from '../connection/secret-value.ts';
import { metrics } from '../metrics/metrics.ts';

export interface Rendered {
  readonly part: Part;
  readonly canonical: string;
  readonly variableValues: readonly string[];
  /** Safe to show. */
  readonly hash: string;
}

/** The spec must have no blocking finding. Throws SetupError where a Secret cannot be read. */
export async function renderResource(
  { metadata, spec: { forProvider } }: AlertmanagerConfig,
  secrets: Secrets,
  subscriber: Subscriber,
): Promise<Rendered> {
  const variables = new Map<string, SecretValue>();
  for (const [index, { name, secretKeyRef: ref }] of (forProvider.variables ?? []).entries()) {
    const field = `spec.forProvider.variables[${index}].secretKeyRef`;
    const request = { ref, readerNamespace: metadata.namespace, field };
    variables.set(name, await readSecretValue(secrets, request, subscriber));
  }
  const values = new Map([...variables].map(([name, { text }]) => [name, text]));
  const part = renderPart(keyOf(metadata), forProvider, values);
  const endHash = metrics.hashDuration.startTimer({ kind: 'AlertmanagerConfig' });
  const canonical = canonicalContent(part);

  // A plain hash would let a reader of the status test guesses. This key needs access to the Secrets.
  const key = [...variables.values()].map(({ secretUid }) => secretUid).join();
  const hash = createHmac('sha256', key).update(canonical).digest('hex').slice(0, 32);
  endHash();
  return { part, canonical, variableValues: [...values.values()], hash };
}
