import { createHmac } from 'node:crypto';
import { canonicalContent, type Part, renderPart } from '@crossplane-cortex/formats';
import { keyOf, type Secrets, type Subscriber } from '@crossplane-cortex/provider-runtime';
import { readSecretValue, type SecretValue } from '../../connection/secret-value.ts';
import { hashDuration } from '../../target/metrics.ts';
import type { AlertmanagerConfig } from './resource.ts';

/** A spec with its variables filled in. All but the hash holds credentials. */
export interface Rendered {
  readonly part: Part;
  readonly canonical: string;
  readonly variableValues: readonly string[];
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
  const endHash = hashDuration.startTimer({ kind: 'AlertmanagerConfig' });
  const canonical = canonicalContent(part);

  // The hash goes into status, where anyone could test guesses of a value against a plain hash.
  // So it is keyed by the Secrets' UIDs, which only those who may read the Secrets know.
  const key = [...variables.values()].map(({ secretUid }) => secretUid).join();
  const hash = createHmac('sha256', key).update(canonical).digest('hex').slice(0, 32);
  endHash();
  return { part, canonical, variableValues: [...values.values()], hash };
}
