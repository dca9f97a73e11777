import { ANNOTATIONS } from '@crossplane-cortex/api';
import { matchesGlob } from '@crossplane-cortex/formats';
import { SetupError } from './error.ts';
import type { SecretRequest } from './manifests.ts';

/** The namespace of the Secret that a request names. */
export function secretNamespace({ ref, readerNamespace }: SecretRequest): string {
  return ref.namespace ?? readerNamespace ?? '';
}

/** The reader's namespace, if the Secret is in another one and so must admit it. */
export function foreignReader(request: SecretRequest): string | undefined {
  return request.readerNamespace === secretNamespace(request) ? undefined : request.readerNamespace;
}

/** Whether the request may read a Secret that has these annotations. */
export function mayReadSecret(
  request: SecretRequest,
  annotations: Readonly<Record<string, string>> | undefined,
): boolean {
  const reader = foreignReader(request);
  if (reader === undefined) return true;
  const globs = annotations?.[ANNOTATIONS.allowedNamespaces]?.split(',') ?? [];
  return globs.some((glob) => matchesGlob(glob.trim(), reader));
}

/** One message serves both causes, so that nobody learns which Secrets another namespace has. */
export function secretUnavailable(request: SecretRequest, cause: 'absent' | 'denied'): SetupError {
  const reader = foreignReader(request);
  const advice = reader
    ? `does not exist, or its annotation ${ANNOTATIONS.allowedNamespaces} does not admit namespace ${reader}`
    : 'does not exist; create it';
  return new SetupError(
    'SecretUnavailable',
    `Secret ${secretNamespace(request)}/${request.ref.name} ${advice}`,
    { field: request.field, isDenial: cause === 'denied' },
  );
}
