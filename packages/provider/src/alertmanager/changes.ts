import {
  type Assembly,
  canonicalContent,
  digest,
  type Labels,
  type Part,
  type StoredDocument,
  scopeKey,
} from '@crossplane-cortex/formats';

export interface Change {
  readonly scope: Labels | undefined;
  /** Absent to remove the scope's part. */
  readonly part?: Part;
}

// Each of a tenant's resources looks at the same document at each poll.
const partsByScope = new WeakMap<Assembly, Map<string, Part>>();
const fingerprints = new WeakMap<Part, string>();

/** What a write starts from. Another cluster's parts are kept; a foreign document is not. */
export function assemblyOf(stored: StoredDocument | undefined, cluster: string): Assembly {
  return stored?.kind === 'ours'
    ? { cluster, parts: stored.parts, global: stored.global }
    : { cluster, parts: [] };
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

export function partOf(
  stored: StoredDocument | undefined,
  scope: Labels | undefined,
): Part | undefined {
  if (stored?.kind !== 'ours') return undefined;
  const parts =
    partsByScope.get(stored) ?? new Map(stored.parts.map((part) => [scopeKey(part.scope), part]));
  partsByScope.set(stored, parts);
  return parts.get(scopeKey(scope));
}

/** Equal for parts with the same owner and meaning. It depends on credentials, so never show it. */
function fingerprintOf(part: Part | undefined): string {
  if (!part) return '';
  const fingerprint = fingerprints.get(part) ?? digest(`${part.owner} ${canonicalContent(part)}`);
  fingerprints.set(part, fingerprint);
  return fingerprint;
}

/** Whether the document is as this cluster would write it with the change made. */
export function holdsChange(
  stored: StoredDocument | undefined,
  { scope, part }: Change,
  cluster: string,
): boolean {
  if (!stored) return !part;
  if (stored.kind !== 'ours' || !stored.intact || stored.cluster !== cluster) return false;
  return fingerprintOf(partOf(stored, scope)) === fingerprintOf(part);
}

export function otherClusterOf(
  stored: StoredDocument | undefined,
  cluster: string,
): string | undefined {
  return stored?.kind === 'ours' && stored.cluster !== cluster ? stored.cluster : undefined;
}

/** Who wrote the document, if not this cluster. A write goes ahead only for someone who saw the same. */
export function strangerOf(
  stored: StoredDocument | undefined,
  cluster: string,
): string | undefined {
  if (stored && stored.kind !== 'ours') return stored.kind;
  const other = otherClusterOf(stored, cluster);
  return other === undefined ? undefined : `cluster ${other}`;
}

/** Changes with this scope's part and the document's standing, but not with other teams' edits. */
export function fingerprintFor(scope: Labels | undefined): (stored: StoredDocument) => string {
  return (stored) => {
    switch (stored.kind) {
      case 'unreadable':
        return stored.why;
      case 'foreign':
        return digest(stored.content && !scope ? canonicalContent(stored.content) : '');
      case 'ours':
        return JSON.stringify([
          stored.cluster,
          stored.intact,
          fingerprintOf(partOf(stored, scope)),
        ]);
    }
  };
}
