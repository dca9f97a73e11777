import { type ConditionOf, type MonitoringStatus, ruleGroupKind } from '@crossplane-cortex/api';
import type { RuleGroup } from '@crossplane-cortex/formats';
import { findCondition, type Observed } from '../request/observed.ts';
import type { Coverage } from '../routing/coverage.ts';
import type { Child } from './children.ts';

export type XrCondition = ConditionOf<'TeamMonitoring'>;

/** What the function made of one XR. */
interface Composed {
  readonly tenantId: string;
  readonly groups: readonly RuleGroup[];
  readonly desired: readonly Child[];
  readonly retained: readonly Child[];
  readonly coverage: Coverage;
}

const WORST_FIRST = ['Failing', 'Unknown', 'Pending', 'Active'] as const;
const MAX_LISTED = 50;
const MAX_IN_MESSAGE = 5;
const MAX_FAILURE_LENGTH = 1000;

export function monitoringStatus(
  { tenantId, groups, desired, retained, coverage }: Composed,
  observed: Observed,
): MonitoringStatus {
  const ruleGroups = desired.filter(({ resource }) => resource.kind === ruleGroupKind.kind);
  const healths = ruleGroups.map(
    ({ key }) => observed.get(key)?.status?.atProvider?.status ?? 'Pending',
  );
  const failures = desired.flatMap(({ key, resource: { kind, metadata } }) => {
    const failed = ['Synced', 'RulesHealthy', 'ConnectionVerified']
      .map((type) => findCondition(observed.get(key), type))
      .find((condition) => condition?.status === 'False');
    return failed
      ? [
          {
            kind,
            name: metadata.name,
            message: (failed.message ?? '').slice(0, MAX_FAILURE_LENGTH),
          },
        ]
      : [];
  });
  return {
    tenantId,
    ruleGroups: ruleGroups.length,
    readyRuleGroups: ruleGroups.filter(({ ready }) => ready).length,
    rules: groups.reduce((sum, { rules }) => sum + rules.length, 0),
    health: WORST_FIRST.find((health) => healths.includes(health)),
    failures: capped(failures),
    unroutedAlerts: capped(coverage.unrouted),
    unknownRoutingAlerts: capped(coverage.unknown),
    retained: capped(retained.map(({ resource }) => `${resource.kind} ${resource.metadata.name}`)),
  };
}

/** Unlike `status.monitoring`, conditions can be set on an XR of any XRD. */
export function xrConditions(status: MonitoringStatus, desired: readonly Child[]): XrCondition[] {
  return [healthyCondition(status, desired), routedCondition(status), retainingCondition(status)];
}

function healthyCondition(
  { health = 'Active', failures }: MonitoringStatus,
  desired: readonly Child[],
): XrCondition {
  const type = 'MonitoringHealthy';
  if (failures) {
    const faults = failures.map(({ kind, name, message }) => `${kind} ${name}: ${message}`);
    return {
      type,
      status: 'False',
      reason: 'Failing',
      message: `Not working: ${joinFirstFew(faults)}`,
    };
  }
  return health === 'Active' && desired.every(({ ready }) => ready)
    ? { type, status: 'True', reason: 'NoFailures' }
    : { type, status: 'Unknown', reason: 'NotEvaluated' };
}

function routedCondition({ unroutedAlerts, unknownRoutingAlerts }: MonitoringStatus): XrCondition {
  const type = 'AlertsRouted';
  if (unroutedAlerts) {
    const message = `No notification matches: ${joinFirstFew(unroutedAlerts)}`;
    return { type, status: 'False', reason: 'Unrouted', message };
  }
  if (unknownRoutingAlerts) {
    const message = `Known only when they fire: ${joinFirstFew(unknownRoutingAlerts)}`;
    return { type, status: 'Unknown', reason: 'DependsOnLabels', message };
  }
  return { type, status: 'True', reason: 'Routed' };
}

function retainingCondition({ retained }: MonitoringStatus): XrCondition {
  const type = 'Retaining';
  if (!retained) return { type, status: 'False', reason: 'NothingRetained' };
  // A tenant at its quota is stuck: Cortex refuses the new groups while the old ones are kept.
  const wayOut = 'To free their quota first, remove the new entries, and add them in a later edit';
  return {
    type,
    status: 'True',
    reason: 'WaitingForNewResources',
    message: `Kept until the new resources are ready: ${joinFirstFew(retained)}. ${wayOut}`,
  };
}

function joinFirstFew(items: readonly string[]): string {
  const more = items.length > MAX_IN_MESSAGE ? '; and more' : '';
  return `${items.slice(0, MAX_IN_MESSAGE).join('; ')}${more}`;
}

/** Absent when empty, so that status leaves the field out. */
function capped<Item>(items: readonly Item[]): Item[] | undefined {
  return items.length > 0 ? items.slice(0, MAX_LISTED) : undefined;
}
