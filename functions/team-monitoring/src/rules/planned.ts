import type { FieldPath, RuleGroup } from '@crossplane-cortex/formats';

/** Cortex has no limit by default, but many installations, and Mimir, use this one. */
export const MAX_GENERATED_RULES = 20;

/** A group before the platform's labels and matchers, with where it comes from. */
export interface PlannedGroup {
  readonly group: RuleGroup;
  readonly at: FieldPath;
  /** Whether `at` holds the group itself, so that paths inside the group exist in the XR too. */
  readonly isVerbatim: boolean;
}

export function pathInto({ at, isVerbatim }: PlannedGroup, ...inGroup: FieldPath): FieldPath {
  return isVerbatim ? [...at, ...inGroup] : at;
}
