import {
  type AlertmanagerDocument,
  type Assembly,
  type Content,
  canonicalContent,
  digest,
  keepReceivers,
  type Labels,
  type Part,
  type Steps,
  type StoredDocument,
  scopeKey,
  splitInSteps,
} from '@crossplane-cortex/formats';
import type { Author } from '../../../ownership/situation.ts';

/** A document that may be written over. */
export type ReadableDocument = Exclude<StoredDocument, { kind: 'unreadable' }>;

/** What one scope of a document should hold. The base has no scope. */
export interface Change {
  readonly scope: Labels | undefined;
  /** Absent to remove the scope's part. */
  readonly part?: Part;
  /** Receivers of `part` that stay as they are stored, or send nothing if they are not. */
  readonly keptReceivers?: readonly string[];
}

// Caches, because each of a tenant's resources looks at the same document after each poll.
const partsByScope = new WeakMap<Assembly, Map<string, Part>>();
const fingerprints = new WeakMap<Content, string>();

/** It also fingerprints each part, or the first look at the result would do all of that in one turn. */
export function* takeApart(text: AlertmanagerDocument): Steps<StoredDocument> {
  const stored = yield* splitInSteps(text);
  for (const part of stored.kind === 'ours' ? stored.parts : []) {
    yield;
    fingerprintPart(part);
  }
  return stored;
}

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

export function partIn({ parts }: Assembly, { scope }: Change): Part | undefined {
  const key = scopeKey(scope);
  return parts.find((part) => scopeKey(part.scope) === key);
}

export function authorOf(stored: ReadableDocument, cluster: string): Author {
  if (stored.kind === 'foreign') return { type: 'HandMade' };
  return stored.cluster === cluster
    ? { type: 'ThisCluster' }
    : { type: 'OtherCluster', name: stored.cluster };
}

/** What the change makes of its scope, which now holds `stored`. */
export function partAfter(
  { part, keptReceivers = [] }: Change,
  stored: Part | undefined,
): Part | undefined {
  // Another resource's receivers lead to that team's people, so they are never kept.
  return (
    part && keepReceivers(part, keptReceivers, stored?.owner === part.owner ? stored : undefined)
  );
}

export function isSamePart(left: Part | undefined, right: Part | undefined): boolean {
  return fingerprintPart(left) === fingerprintPart(right);
}

/** Whether the document is as this cluster would write it with the change made. */
export function holdsChange(
  stored: StoredDocument | undefined,
  change: Change,
  cluster: string,
): boolean {
  if (!stored) return !change.part;
  if (stored.kind !== 'ours' || !stored.intact || stored.cluster !== cluster) return false;
  const part = storedPart(stored, change.scope);
  return isSamePart(part, partAfter(change, part));
}

/** Parts that no change names are copied, which is how a broken or paused part lives on. */
export function applyChanges(assembly: Assembly, changes: readonly Change[]): Assembly {
  const parts = new Map(assembly.parts.map((part) => [scopeKey(part.scope), part]));
  for (const change of changes) {
    const key = scopeKey(change.scope);
    const part = partAfter(change, parts.get(key));
    if (part) parts.set(key, part);
    else parts.delete(key);
  }
  return { ...assembly, parts: [...parts.values()] };
}

/** Changes with this scope's part and with the document's author, but not with other teams' edits. */
export function fingerprintScope(stored: StoredDocument, scope: Labels | undefined): string {
  switch (stored.kind) {
    case 'unreadable':
      return stored.why;
    case 'foreign':
      return stored.content && !scope ? fingerprintContent(stored.content) : '';
    case 'ours':
      return JSON.stringify([
        stored.cluster,
        stored.intact,
        fingerprintPart(storedPart(stored, scope)),
      ]);
  }
}

/** Equal for parts with the same owner and meaning. */
function fingerprintPart(part: Part | undefined): string {
  return part ? `${part.owner} ${fingerprintContent(part)}` : '';
}

/** Equal for contents that mean the same. It depends on credentials, so never show it. */
export function fingerprintContent(content: Content): string {
  const fingerprint = fingerprints.get(content) ?? digest(canonicalContent(content));
  fingerprints.set(content, fingerprint);
  return fingerprint;
}
