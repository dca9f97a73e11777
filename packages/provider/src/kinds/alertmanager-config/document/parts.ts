import {
  type Assembly,
  canonicalContent,
  digest,
  type Labels,
  type Part,
  type StoredDocument,
  scopeKey,
} from '@crossplane-cortex/formats';
import type { Author } from '../../../ownership/situation.ts';

/** A document that may be written over. */
export type ReadableDocument = Exclude<StoredDocument, { kind: 'unreadable' }>;

/** What one scope of a document should hold. The base has no scope. */
export interface Change {
  readonly scope: Labels | undefined;
  /** Absent to remove the scope's part. */
  readonly part?: Part;
}

// Caches, because each of a tenant's resources looks at the same document after each poll.
const partsByScope = new WeakMap<Assembly, Map<string, Part>>();
const fingerprints = new WeakMap<Part, string>();

export function storedPart(
  stored: StoredDocument | undefined,
  scope: Labels | undefined,
): Part | undefined {
  if (stored?.kind !== 'ours') return undefined;
  const parts =
    partsByScope.get(stored) ?? new Map(stored.parts.map((part) => [scopeKey(part.scope), part]));
  partsByScope.set(stored, parts);
  return parts.get(scopeKey(scope));
}

export function authorOf(stored: ReadableDocument, cluster: string): Author {
  if (stored.kind === 'foreign') return { type: 'HandMade' };
  return stored.cluster === cluster
    ? { type: 'ThisCluster' }
    : { type: 'OtherCluster', name: stored.cluster };
}

/** Whether the document is as this cluster would write it with the change made. */
export function holdsChange(
  stored: StoredDocument | undefined,
  { scope, part }: Change,
  cluster: string,
): boolean {
  if (!stored) return !part;
  if (stored.kind !== 'ours' || !stored.intact || stored.cluster !== cluster) return false;
  return fingerprintPart(storedPart(stored, scope)) === fingerprintPart(part);
}

/** Parts that no change names are copied, which is how a broken or paused part lives on. */
export function applyChanges(assembly: Assembly, changes: readonly Change[]): Assembly {
  const parts = new Map(assembly.parts.map((part) => [scopeKey(part.scope), part]));
  for (const { scope, part } of changes) {
    if (part) parts.set(scopeKey(scope), part);
    else parts.delete(scopeKey(scope));
  }
  return { ...assembly, parts: [...parts.values()] };
}

/** Changes with this scope's part and with the document's author, but not with other teams' edits. */
export function fingerprintScope(stored: StoredDocument, scope: Labels | undefined): string {
  switch (stored.kind) {
    case 'unreadable':
      return stored.why;
    case 'foreign':
      return digest(stored.content && !scope ? canonicalContent(stored.content) : '');
    case 'ours':
      return JSON.stringify([
        stored.cluster,
        stored.intact,
        fingerprintPart(storedPart(stored, scope)),
      ]);
  }
}

/** Equal for parts with the same owner and meaning. It depends on credentials, so never show it. */
function fingerprintPart(part: Part | undefined): string {
  if (!part) return '';
  const fingerprint = fingerprints.get(part) ?? digest(`${part.owner} ${canonicalContent(part)}`);
  fingerprints.set(part, fingerprint);
  return fingerprint;
}
