import {
  type AlertmanagerConfigSpec,
  alertmanagerConfigKind,
  type RuleGroupSpec,
  ruleGroupKind,
} from '@crossplane-cortex/api';
import { isKind, type Resource } from '../input/resources.ts';

export interface GroupSubject {
  readonly kind: 'group';
  readonly resource: Resource;
  readonly spec: RuleGroupSpec;
}

export interface ConfigSubject {
  readonly kind: 'config';
  readonly resource: Resource;
  readonly spec: AlertmanagerConfigSpec;
}

/** A valid resource that has a counterpart in Cortex. */
export type Subject = GroupSubject | ConfigSubject;

export interface Comparison {
  readonly subject: Subject;
  /** What it is in its tenant. */
  readonly target: string;
  /** Absent where Cortex has nothing. Both texts are fit to show. */
  readonly before?: string;
  readonly after: string;
  readonly notes: readonly string[];
}

export function subjectOf(resource: Resource): Subject | undefined {
  if (isKind(resource, ruleGroupKind)) {
    const spec = ruleGroupKind.spec.safeParse(resource.spec).data;
    return spec && { kind: 'group', resource, spec };
  }
  if (!isKind(resource, alertmanagerConfigKind)) return undefined;
  const spec = alertmanagerConfigKind.spec.safeParse(resource.spec).data;
  return spec && { kind: 'config', resource, spec };
}

/** Why the provider would leave a difference as it is, if it would. */
export function restraintOn({
  subject: { resource, spec },
  before,
}: Comparison): string | undefined {
  const policies = spec.managementPolicies;
  const isPaused = resource.metadata.annotations['crossplane.io/paused'] === 'true';
  if (isPaused || spec.suspend || policies.length === 0) return 'it is paused';
  const needed = before === undefined ? 'Create' : 'Update';
  const isAllowed = policies.includes('*') || policies.includes(needed);
  return isAllowed ? undefined : `its managementPolicies lack ${needed}`;
}
