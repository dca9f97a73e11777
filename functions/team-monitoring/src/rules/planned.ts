import type { FieldPath, RuleGroup } from '@crossplane-cortex/formats';

/** Rules in a generated group. Cortex has no limit by default, but many installations set this one. */
export const MAX_GENERATED_RULES = 20;

/** A rule group, and the entry of the XR that it comes from. */
export interface PlannedGroup {
  readonly group: RuleGroup;
  readonly at: FieldPath;
  /** Whether `at` holds the group itself, so that paths inside the group exist in the XR too. */
  readonly isVerbatim: boolean;
  /** Set on a group that the function adds for its own needs, which uses none of the team's allowance. */
  readonly isExemptFromQuotas?: boolean;
}

/** Where to report a field of the group: at that field if the team wrote it, else at the entry. */
export function pathInto({ at, isVerbatim }: PlannedGroup, ...inGroup: FieldPath): FieldPath {
  return isVerbatim ? [...at, ...inGroup] : at;
}
