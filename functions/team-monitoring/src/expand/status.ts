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

export interface Outcome {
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
export function conditionsOf({
  health,
  failures,
  unroutedAlerts,
  unknownRoutingAlerts,
  retained,
}: MonitoringStatus): XrCondition[] {
  const about = (
    type: string,
    status: XrCondition['status'],
    reason: string,
    lead?: string,
    items: readonly string[] = [],
  ): XrCondition => {
    const more = items.length > MOST_IN_MESSAGE ? '; and more' : '';
    return {
      type,
      status,
      reason,
      message: lead && `${lead}${items.slice(0, MOST_IN_MESSAGE).join('; ')}${more}`,
    };
  };
  const faults = failures?.map(({ kind, name, message }) => `${kind} ${name}: ${message}`);
  return [
    (faults && about('MonitoringHealthy', 'False', 'Failing', 'Not working: ', faults)) ??
      ((health ?? 'Active') === 'Active'
        ? about('MonitoringHealthy', 'True', 'NoFailures')
        : about('MonitoringHealthy', 'Unknown', 'NotEvaluated')),
    (unroutedAlerts &&
      about('AlertsRouted', 'False', 'Unrouted', 'No notification matches: ', unroutedAlerts)) ??
      (unknownRoutingAlerts &&
        about(
          'AlertsRouted',
          'Unknown',
          'DependsOnLabels',
          'Known only when they fire: ',
          unknownRoutingAlerts,
        )) ??
      about('AlertsRouted', 'True', 'Routed'),
    retained
      ? about(
          'Retaining',
          'True',
          'WaitingForNewResources',
          'Kept until the new resources are ready: ',
          retained,
        )
      : about('Retaining', 'False', 'NothingRetained'),
  ];
}

function listed<Item>(items: readonly Item[]): Item[] | undefined {
  return items.length > 0 ? items.slice(0, MOST_LISTED) : undefined;
}
