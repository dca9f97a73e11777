import {
  type AlertmanagerConfigSpec,
  alertmanagerConfigKind,
  type RuleGroupSpec,
  ruleGroupKind,
} from '@crossplane-cortex/api';
import type { Labels } from '@crossplane-cortex/formats';
import type { TenantReference } from '../input/catalogue.ts';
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

/** An XR, for what it has put in Cortex and no longer asks for. */
export interface XrSubject {
  readonly kind: 'xr';
  readonly resource: Resource;
  readonly spec: { readonly forProvider: TenantReference };
  readonly rulerNamespace: string;
  /** The team's label, which all its rules carry. */
  readonly team: Labels;
  /** The labels that only its alerts carry. */
  readonly identity: Labels;
  /** The groups in its ruler namespace and the scopes that stay. */
  readonly keptGroups: ReadonlySet<string>;
  readonly keptScopes: ReadonlySet<string>;
}

/** A valid resource that has a counterpart in Cortex. */
export type Subject = GroupSubject | ConfigSubject | XrSubject;

export interface Comparison {
  readonly subject: Subject;
  /** What it is in its tenant. */
  readonly target: string;
  /** Absent where Cortex has nothing. Both texts are fit to show. */
  readonly before?: string;
  /** Absent for what would be removed. */
  readonly after?: string;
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
export function restraintOn({ subject, before }: Comparison): string | undefined {
  const { resource, spec, kind } = subject;
  const { annotations } = (resource.composedBy ?? resource).metadata;
  if (annotations['crossplane.io/paused'] === 'true') return 'it is paused';
  if (kind === 'xr') return undefined;
  const policies = spec.managementPolicies;
  if (spec.suspend || policies.length === 0) return 'it is paused';
  const needed = before === undefined ? 'Create' : 'Update';
  const isAllowed = policies.includes('*') || policies.includes(needed);
  return isAllowed ? undefined : `its managementPolicies lack ${needed}`;
}
