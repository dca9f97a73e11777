import { type MonitoringStatus, ruleGroupKind } from '@crossplane-cortex/api';
import type { RuleGroup } from '@crossplane-cortex/formats';
import type { Coverage } from '../routing/coverage.ts';
import type { Child } from './children.ts';
import { conditionOf, type Observed } from './observed.ts';

export interface XrCondition {
  readonly type: string;
  readonly status: 'True' | 'False' | 'Unknown';
  readonly reason: string;
  readonly message?: string;
}

interface Outcome {
  readonly tenantId: string;
  readonly groups: readonly RuleGroup[];
  readonly wanted: readonly Child[];
  readonly retained: readonly Child[];
  readonly coverage: Coverage;
}

const WORST_FIRST = ['Failing', 'Unknown', 'Pending', 'Active'] as const;
const MOST_LISTED = 50;
const MOST_IN_MESSAGE = 5;
const LONGEST_FAILURE = 1000;

export function statusOf(
  { tenantId, groups, wanted, retained, coverage }: Outcome,
  observed: Observed,
): MonitoringStatus {
  const ruleGroups = wanted.filter(({ resource }) => resource.kind === ruleGroupKind.kind);
  const healths = ruleGroups.map(
    ({ key }) => observed.get(key)?.status?.atProvider?.status ?? 'Pending',
  );
  const failures = wanted.flatMap(({ key, resource: { kind, metadata } }) => {
    const failed = ['Synced', 'RulesHealthy', 'ConnectionVerified']
      .map((type) => conditionOf(observed.get(key), type))
      .find((condition) => condition?.status === 'False');
    return failed
      ? [{ kind, name: metadata.name, message: (failed.message ?? '').slice(0, LONGEST_FAILURE) }]
      : [];
  });
  return {
    tenantId,
    ruleGroups: ruleGroups.length,
    readyRuleGroups: ruleGroups.filter(({ ready }) => ready).length,
    rules: groups.reduce((sum, { rules }) => sum + rules.length, 0),
    health: WORST_FIRST.find((health) => healths.includes(health)),
    failures: listed(failures),
    unroutedAlerts: listed(coverage.unrouted),
    unknownRoutingAlerts: listed(coverage.unknown),
    retained: listed(retained.map(({ resource }) => `${resource.kind} ${resource.metadata.name}`)),
  };
}

/** Conditions work on any XRD, whatever its status declares. */
export function conditionsOf(status: MonitoringStatus, wanted: readonly Child[]): XrCondition[] {
  return [
    { type: 'MonitoringHealthy', ...healthOf(status, wanted) },
    { type: 'AlertsRouted', ...routedOf(status) },
    { type: 'Retaining', ...retainingOf(status) },
  ];
}

type Verdict = Omit<XrCondition, 'type'>;

function healthOf(
  { health = 'Active', failures }: MonitoringStatus,
  wanted: readonly Child[],
): Verdict {
  if (failures) {
    const faults = failures.map(({ kind, name, message }) => `${kind} ${name}: ${message}`);
    return { status: 'False', reason: 'Failing', message: `Not working: ${some(faults)}` };
  }
  return health === 'Active' && wanted.every(({ ready }) => ready)
    ? { status: 'True', reason: 'NoFailures' }
    : { status: 'Unknown', reason: 'NotEvaluated' };
}

function routedOf({ unroutedAlerts, unknownRoutingAlerts }: MonitoringStatus): Verdict {
  if (unroutedAlerts) {
    const message = `No notification matches: ${some(unroutedAlerts)}`;
    return { status: 'False', reason: 'Unrouted', message };
  }
  if (unknownRoutingAlerts) {
    const message = `Known only when they fire: ${some(unknownRoutingAlerts)}`;
    return { status: 'Unknown', reason: 'DependsOnLabels', message };
  }
  return { status: 'True', reason: 'Routed' };
}

function retainingOf({ retained }: MonitoringStatus): Verdict {
  if (!retained) return { status: 'False', reason: 'NothingRetained' };
  // At the tenant's quota the new ones wait for the old, and the old for the new.
  const wayOut = 'To free their quota first, remove the new entries, and add them in a later edit';
  return {
    status: 'True',
    reason: 'WaitingForNewResources',
    message: `Kept until the new resources are ready: ${some(retained)}. ${wayOut}`,
  };
}

function some(items: readonly string[]): string {
  const more = items.length > MOST_IN_MESSAGE ? '; and more' : '';
  return `${items.slice(0, MOST_IN_MESSAGE).join('; ')}${more}`;
}

function listed<Item>(items: readonly Item[]): Item[] | undefined {
  return items.length > 0 ? items.slice(0, MOST_LISTED) : undefined;
}
