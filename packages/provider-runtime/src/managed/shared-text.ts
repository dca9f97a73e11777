import { LRUCache } from 'lru-cache';
import type { StoredCondition } from './resource.ts';

const recent = new LRUCache<string, string>({
  maxSize: 256 * 1024,
  sizeCalculation: (text) => text.length + 1,
});

/**
 * An equal condition whose strings are those of other resources' conditions. Thousands of resources
 * say the same few things, and parsing makes a copy of each for every one of them.
 */
export function withSharedText(condition: StoredCondition): StoredCondition {
  const { type, status, reason, message, lastTransitionTime, observedGeneration } = condition;
  return {
    type: shared(type),
    status,
    reason: shared(reason),
    message: message && shared(message),
    lastTransitionTime: shared(lastTransitionTime),
    observedGeneration,
  };
}

function shared(text: string): string {
  const known = recent.get(text);
  if (known === undefined) recent.set(text, text);
  return known ?? text;
}
