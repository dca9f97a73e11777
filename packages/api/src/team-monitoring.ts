import {
  type CheckOptions,
  checkRuleGroup,
  type Finding,
  nestFindings,
} from '@crossplane-cortex/formats';
import { z } from 'zod';
import { shapedLike } from './check/parse.ts';
import { KEYED_BY_NAME, type KindDefinition } from './definition.ts';
import { notification } from './notification.ts';
import { groupFields, groupName, queryOffset, toRule } from './rule.ts';

const ruleGroup = z.strictObject({
  name: groupName.describe('The name of the group, unique in this list.'),
  query_offset: queryOffset,
  ...groupFields,
});

/** What a developer asks for. Unknown fields are errors, since nothing prunes them offline. */
export const monitoring = z.strictObject({
  ruleGroups: z
    .array(ruleGroup)
    .max(200)
    .optional()
    .meta({ description: "Rule groups in Prometheus's format.", ...KEYED_BY_NAME }),
  notifications: z
    .array(notification)
    .max(50)
    .optional()
    .meta({
      description: 'Where alerts go. An alert goes to every notification that matches it.',
      ...KEYED_BY_NAME,
    }),
});
export type Monitoring = z.infer<typeof monitoring>;

export const teamMonitoringKind = {
  group: 'platform.cortexmetrics.io',
  version: 'v1alpha1',
  kind: 'TeamMonitoring',
  plural: 'teammonitorings',
  scope: 'Namespaced',
  description: "A team's alerts and where they go.",
  categories: ['cortex'],
  columns: [],
  spec: monitoring.describe("The team's rules and notifications."),
} satisfies KindDefinition;

/** Checks each of the spec's own rule groups that can be read, whatever is wrong with the rest. */
export function checkMonitoringRules(spec: unknown, options: CheckOptions = {}): Finding[] {
  const { data } = z.object({ ruleGroups: z.array(z.unknown()) }).safeParse(spec);
  return (data?.ruleGroups ?? []).flatMap((written, index) => {
    const group = shapedLike(ruleGroup).safeParse(written).data;
    const findings = group && checkRuleGroup({ ...group, rules: group.rules.map(toRule) }, options);
    return nestFindings(['spec', 'ruleGroups', index], findings ?? []);
  });
}
