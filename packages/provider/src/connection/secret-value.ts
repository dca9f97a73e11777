import { ANNOTATIONS, type SecretKeyRef } from '@crossplane-cortex/api';
import { matchesGlob } from '@crossplane-cortex/formats';
import type { KubeObject, Secrets, Subscriber } from '@crossplane-cortex/provider-runtime';
import { metrics } from '../metrics/metrics.ts';
import { SetupError } from './error.ts';

/** A reference, and who makes it. */
export interface SecretRequest {
  readonly ref: SecretKeyRef;
  /** Absent for a ClusterProviderConfig, which only an administrator can write. */
  readonly readerNamespace: string | undefined;
  /** Where the reference stands, for messages. */
  readonly field: string;
}

export interface SecretValue {
  readonly text: string;
  readonly secretUid: string;
}

export async function readSecretValue(
  secrets: Secrets,
  { ref, readerNamespace, field }: SecretRequest,
  subscriber: Subscriber,
): Promise<SecretValue> {
  const namespace = ref.namespace ?? readerNamespace ?? '';
  const foreignReader = readerNamespace === namespace ? undefined : readerNamespace;
  const endRead = metrics.secretDuration.startTimer();
  const secret = await secrets.read(
    { namespace, name: ref.name },
    subscriber,
    (found) => foreignReader === undefined || admits(found, foreignReader),
  );
  endRead();
  const subject = `${field}: Secret ${namespace}/${ref.name}`;

  if (secret === 'absent' || secret === 'denied') {
    // One message for both, so that nobody learns which Secrets another namespace has.
    const advice = foreignReader
      ? `does not exist, or its annotation ${ANNOTATIONS.allowedNamespaces} does not admit namespace ${foreignReader}`
      : 'does not exist; create it';
    throw new SetupError('SecretUnavailable', `${subject} ${advice}`, {
      isDenial: secret === 'denied',
    });
  }
  // `echo` and most editors add a newline that is no part of the value.
  const text = secret.data
    .get(ref.key)
    ?.toString()
    .replace(/[\r\n]+$/, '');
  if (text === undefined) {
    throw new SetupError('SecretUnavailable', `${subject} has no key ${ref.key}; add it`);
  }
  return { text, secretUid: secret.metadata.uid };
}

function admits({ metadata }: KubeObject, namespace: string): boolean {
  const globs = metadata.annotations?.[ANNOTATIONS.allowedNamespaces]?.split(',') ?? [];
  return globs.some((glob) => matchesGlob(glob.trim(), namespace));
}
