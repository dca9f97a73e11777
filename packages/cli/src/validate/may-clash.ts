import { alertmanagerConfigKind, ruleGroupKind } from '@crossplane-cortex/api';
import { scopeKey } from '@crossplane-cortex/formats';
import { z } from 'zod';
import { isKind, type Resource } from '../input/resources.ts';

const groupSpec = z.object({
  forProvider: z.object({ namespace: z.unknown().optional(), groupName: z.string() }),
});
const configSpec = z.object({
  forProvider: z.object({ scope: z.record(z.string(), z.string()).optional() }),
});

/**
 * Whether two resources name the same group or scope, in whichever tenant. Only then can
 * `checkTargets` find anything, and loading it brings in the HTTP client, which is slow to start.
 */
export function mayClash(resources: readonly Resource[]): boolean {
  const names = resources.flatMap((resource) => {
    if (isKind(resource, ruleGroupKind)) {
      const group = groupSpec.safeParse(resource.spec).data?.forProvider;
      return group ? JSON.stringify([group.namespace || '', group.groupName]) : [];
    }
    if (!isKind(resource, alertmanagerConfigKind)) return [];
    return scopeKey(configSpec.safeParse(resource.spec).data?.forProvider.scope);
  });
  return new Set(names).size < names.length;
}
