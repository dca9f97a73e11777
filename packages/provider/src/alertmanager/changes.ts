import {
  type Assembly,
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

/** What a write starts from. Nothing of a foreign document is kept. */
export function assemblyOf(stored: StoredDocument | undefined, cluster: string): Assembly {
  return stored?.kind === 'ours' ? stored : { cluster, parts: [] };
}

/** Parts that no change names are copied, which is how a broken or paused part lives on. */
export function applyChanges(assembly: Assembly, changes: readonly Change[]): Assembly {
  const parts = new Map(assembly.parts.map((part) => [scopeKey(part.scope), part]));
  for (const { scope, part } of changes) {
    if (part) parts.set(scopeKey(scope), part);
    else parts.delete(scopeKey(scope));
  }
  return { cluster: assembly.cluster, global: assembly.global, parts: [...parts.values()] };
}

export function partOf(
  stored: StoredDocument | undefined,
  scope: Labels | undefined,
): Part | undefined {
  if (stored?.kind !== 'ours') return undefined;
  const key = scopeKey(scope);
  return stored.parts.find((part) => scopeKey(part.scope) === key);
}

/** Why this cluster must not write the document, whoever asks. */
export function obstacleIn(
  stored: StoredDocument | undefined,
  cluster: string,
): string | undefined {
  if (stored?.kind === 'unreadable') {
    return `cannot read the tenant's Alertmanager config: ${stored.why}`;
  }
  if (stored?.kind !== 'ours' || stored.cluster === cluster) return undefined;
  return `cluster ${JSON.stringify(stored.cluster)} manages the tenant's Alertmanager config, and this is cluster ${JSON.stringify(cluster)}; manage it from one of them`;
}
