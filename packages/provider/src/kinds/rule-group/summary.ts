import {
  canonicalRuleGroup,
  digest,
  hashRuleGroup,
  type RuleGroup,
} from '@crossplane-cortex/formats';

/** What is kept of a stored group. The rules themselves would double the provider's memory. */
export interface GroupSummary {
  readonly name: string;
  readonly hash: string;
  /** Changes only with what the ruler would report differently, so not with white space. */
  readonly rulesHash: string;
  readonly ruleCount: number;
  readonly ruleNamesHash: string;
  /** The metrics that it records. */
  readonly recorded: readonly string[];
}

export function summarize(group: RuleGroup): GroupSummary {
  const canonical = canonicalRuleGroup(group);
  return {
    // A copy, since a slice of the answer would keep all of it in memory.
    name: Buffer.from(group.name).toString(),
    hash: hashRuleGroup(canonical),
    rulesHash: digest(JSON.stringify(canonical.rules).replace(/\\[nrt]|\s/g, '')),
    ruleCount: group.rules.length,
    ruleNamesHash: hashRuleNames(group.rules.map((rule) => rule.alert || rule.record || '')),
    recorded: group.rules.flatMap(({ record }) => (record ? Buffer.from(record).toString() : [])),
  };
}

export function hashRuleNames(names: readonly string[]): string {
  return digest(JSON.stringify(names));
}
