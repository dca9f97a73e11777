import { formatDuration, parseDuration } from '../duration.ts';
import { digest, sortedEntries } from '../text.ts';
import type { Labels, Rule, RuleGroup } from './group.ts';

/** What `canonicalRuleGroup` has made, and would only make again. */
const canonicalGroups = new WeakSet<RuleGroup>();

/**
 * The spelling that Cortex returns unchanged. It is both what we send and what we compare, so no
 * list of compared fields can fall behind. Text that is not a valid duration is left as it is.
 */
export function canonicalRuleGroup(group: RuleGroup): RuleGroup {
  if (canonicalGroups.has(group)) return group;
  const canonical = {
    name: group.name,
    interval: nonZeroDuration(group.interval),
    // Zero is not "unset" here: it overrides the tenant's default offset.
    query_offset: group.query_offset === undefined ? undefined : respell(group.query_offset),
    limit: group.limit || undefined,
    // Cortex before 1.21 drops a group's labels, so each rule carries them.
    rules: group.rules.map((rule) => canonicalRule(rule, group.labels)),
  };
  canonicalGroups.add(canonical);
  return canonical;
}

export function hashRuleGroup(group: RuleGroup): string {
  return digest(JSON.stringify(canonicalRuleGroup(group)));
}

function canonicalRule(rule: Rule, groupLabels: Labels | undefined): Rule {
  return {
    record: rule.record || undefined,
    alert: rule.alert || undefined,
    // Cortex refuses or alters an expression that starts with white space.
    expr: rule.expr.trim(),
    for: nonZeroDuration(rule.for),
    keep_firing_for: nonZeroDuration(rule.keep_firing_for),
    labels: canonicalLabels({ ...groupLabels, ...rule.labels }),
    annotations: canonicalLabels(rule.annotations ?? {}),
  };
}

function canonicalLabels(labels: Labels): Labels | undefined {
  const entries = sortedEntries(labels).map(([name, value]) => [name, canonicalValue(value)]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Cortex's YAML writer loses a leading line break. */
function canonicalValue(value: string): string {
  return value.replace(/^[\n\u2028\u2029]+/, '');
}

function respell(duration: string): string {
  const milliseconds = parseDuration(duration);
  return milliseconds === undefined ? duration : formatDuration(milliseconds);
}

function nonZeroDuration(duration: string | undefined): string | undefined {
  return duration === undefined || parseDuration(duration) === 0 ? undefined : respell(duration);
}
