import { digest, slug } from '@crossplane-cortex/formats';
import type { Xr } from './xr.ts';

export const DECLARED_BY = 'declared_by';

export function declaredBy({ kind, metadata }: Xr): string {
  return `${kind}.${metadata.name}`;
}

/**
 * Unique, since neither a kind nor a namespace holds a dot. No slash: gateways decode %2F. A team
 * other than the default one shows too, so that during a move old and new groups can both exist.
 */
export function rulerNamespace(
  { kind, metadata }: Xr,
  team: { label: string; value: string },
): string {
  const isDefault = team.label === 'team' && team.value === metadata.namespace;
  const suffix = isDefault ? '' : `_${digest(`${team.label}=${team.value}`).slice(0, 6)}`;
  return `${kind.toLowerCase()}.${metadata.namespace}.${metadata.name}${suffix}`;
}

/**
 * A child's identity for Crossplane, which deletes the child if this changes. `identity` holds
 * what is immutable in the child, so that changing it makes a new child rather than a refused edit.
 */
export function childKey(label: string, identity: readonly unknown[]): string {
  return `${slug(label, 40)}-${digest(JSON.stringify([label, ...identity])).slice(0, 8)}`;
}

/** At most 63 characters, and unique among all XRs of the namespace. */
export function childName({ kind, metadata }: Xr, key: string): string {
  const readable = slug(`${metadata.name}-${key.replace(/-[^-]+$/, '')}`, 54);
  return `${readable}-${digest(JSON.stringify([kind, metadata.name, key])).slice(0, 8)}`;
}
