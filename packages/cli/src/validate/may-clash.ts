import { alertmanagerConfigKind, ruleGroupKind } from '@crossplane-cortex/api';
import { z } from 'zod';
import { isKind, type Resource } from '../input/resources.ts';

const namesGroup = z.object({ forProvider: z.object({ groupName: z.string() }) });

/** False only where `checkTargets` can find nothing, whichever tenants the resources lead to. */
export function mayClash(resources: readonly Resource[]): boolean {
  const configs = resources.filter((resource) => isKind(resource, alertmanagerConfigKind));
  const groupNames = resources
    .filter((resource) => isKind(resource, ruleGroupKind))
    .map(({ spec }) => namesGroup.safeParse(spec).data?.forProvider.groupName);
  return configs.length > 1 || new Set(groupNames).size < groupNames.length;
}
