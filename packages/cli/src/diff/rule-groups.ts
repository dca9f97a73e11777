import { ruleGroupOf } from '@crossplane-cortex/api';
import { type CortexClient, CortexError } from '@crossplane-cortex/cortex-client';
import { canonicalRuleGroup } from '@crossplane-cortex/formats';
import { toYaml } from '../yaml.ts';
import { droppedGroups } from './dropped.ts';
import type { Comparison, GroupSubject, XrSubject } from './subjects.ts';

export async function compareGroups(
  subjects: readonly GroupSubject[],
  xrs: readonly XrSubject[],
  client: CortexClient,
): Promise<Comparison[]> {
  const needsList = subjects.length > 1 || xrs.length > 0;
  const list = needsList ? await client.listRuleGroups().catch(unlessBroken) : undefined;
  const comparisons: Comparison[] = [];
  for (const subject of subjects) {
    const { namespace, groupName } = subject.spec.forProvider;
    const stored = list
      ? list.get(namespace)?.find(({ name }) => name === groupName)
      : await client.getRuleGroup(namespace, groupName);
    comparisons.push({
      subject,
      target: `rules/${namespace}/${groupName}`,
      before: stored && toYaml(canonicalRuleGroup(stored)),
      after: toYaml(canonicalRuleGroup(ruleGroupOf(subject.spec))),
      notes: [],
    });
  }
  return [...comparisons, ...xrs.flatMap((xr) => droppedGroups(xr, list))];
}

/** One unreadable group breaks the tenant's list, and the others can still be read singly. */
function unlessBroken(error: unknown): undefined {
  if (error instanceof CortexError && /ServerError|InvalidResponse/.test(error.kind)) return;
  throw error;
}
