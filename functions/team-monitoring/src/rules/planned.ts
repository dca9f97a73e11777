import type { FieldPath, RuleGroup } from '@crossplane-cortex/formats';

/** Rules in a generated group. Cortex has no limit by default, but many installations set this one. */
export const MAX_GENERATED_RULES = 20;

/** A rule group, and the entry of the XR or of a PrometheusRule that it comes from. */
export interface PlannedGroup {
  readonly group: RuleGroup;
  readonly at: FieldPath;
  /** Whether `at` holds the group itself, so that paths inside the group exist there too. */
  readonly isVerbatim: boolean;
  /** Each rule's place in the written group, where some were left out. */
  readonly ruleIndexes?: readonly number[];
  /** Set on a group that the function adds for its own needs, which uses none of the team's allowance. */
  readonly isExemptFromQuotas?: boolean;
  /** The ignore annotation of its PrometheusRule, which its RuleGroup gets besides the XR's. */
  readonly ignore?: string;
}

/** Where to report a field of the group: at that field if the team wrote it, else at the entry. */
export function pathInto(
  { at, isVerbatim, ruleIndexes }: Omit<PlannedGroup, 'group'>,
  ...inGroup: FieldPath
): FieldPath {
  if (!isVerbatim) return at;
  const [list, index, ...rest] = inGroup;
  const written = list === 'rules' && typeof index === 'number' ? ruleIndexes?.[index] : undefined;
  return written === undefined ? [...at, ...inGroup] : [...at, 'rules', written, ...rest];
}
