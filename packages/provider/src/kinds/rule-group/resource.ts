import type { RuleGroupSpec, RuleGroupStatus } from '@crossplane-cortex/api';
import type { Managed } from '@crossplane-cortex/provider-runtime';

export type RuleGroupFields = NonNullable<RuleGroupStatus['atProvider']>;
export type RuleGroupResource = Managed<RuleGroupSpec, RuleGroupFields>;
