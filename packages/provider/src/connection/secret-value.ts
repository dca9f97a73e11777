import type { Secrets, Subscriber } from '@crossplane-cortex/provider-runtime';
import {
  mayReadSecret,
  type SecretRequest,
  SetupError,
  secretNamespace,
  secretUnavailable,
} from '@crossplane-cortex/settings';
import { FAST, histogram } from '../metrics/define.ts';

const readDuration = histogram(
  'secret_read_duration_seconds',
  "Time to get a Secret's value, cached or not.",
  FAST,
);

export interface SecretValue {
  readonly text: string;
  readonly secretUid: string;
}

export async function readSecretValue(
  secrets: Secrets,
  request: SecretRequest,
  subscriber: Subscriber,
): Promise<SecretValue> {
  const { ref, field } = request;
  const namespace = secretNamespace(request);
  const endRead = readDuration.startTimer();
  const secret = await secrets.read({ namespace, name: ref.name }, subscriber, ({ metadata }) =>
    mayReadSecret(request, metadata.annotations),
  );
  endRead();
  if (secret === 'absent' || secret === 'denied') throw secretUnavailable(request, secret);

  // `echo` and most editors add a newline that is no part of the value. Without the lookbehind, a
  // long run of them inside the value would take quadratic time.
  const text = secret.data
    .get(ref.key)
    ?.toString()
    .replace(/(?<![\r\n])[\r\n]+$/, '');
  if (text === undefined) {
    throw new SetupError(
      'SecretUnavailable',
      `Secret ${namespace}/${ref.name} has no key ${ref.key}; add it`,
      { field },
    );
  }
  return { text, secretUid: secret.metadata.uid };
}
