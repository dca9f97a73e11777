import type { Labels } from '../rules/group.ts';
import { digest, slug, sortedEntries } from '../text.ts';

/** Equal for equal scopes, and the order of fragments. The base's is empty and comes first. */
export function scopeKey(scope: Labels | undefined): string {
  return scopeMatchers(scope ?? {}).join(',');
}

export function scopeMatchers(scope: Labels): string[] {
  return sortedEntries(scope).map(([name, value]) => matcher(name, '=', value));
}

/** An Alertmanager matcher in which the value stays text. */
export function matcher(name: string, operator: '=' | '!=' | '=~' | '!~', value: string): string {
  return `${name}${operator}"${value.replace(/[\\"]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}

/**
 * Goes before each name that a fragment defines. Stored documents are taken apart by it, so it is
 * part of their format.
 */
export function scopePrefix(scope: Labels): string {
  const values = sortedEntries(scope).map(([, value]) => value);
  return `${slug(values.join('-'), 40) || 'scope'}-${digest(scopeKey(scope)).slice(0, 10)}.`;
}
