import { apiVersionOf, type MonitoringStatus, teamMonitoringKind } from '@crossplane-cortex/api';
import { type Finding, isError } from '@crossplane-cortex/formats';
import { checkNotifications } from '../routing/check.ts';
import { routingOf } from '../routing/config.ts';
import { coverageOf } from '../routing/coverage.ts';
import { enforce } from '../rules/enforce.ts';
import { planGroups } from '../rules/plan.ts';
import { type Child, childrenOf } from './children.ts';
import { distinct, withoutEchoes } from './findings.ts';
import { parseObserved } from './observed.ts';
import { originOf } from './origin.ts';
import { checkPolicy } from './policy.ts';
import { identityOf, parseMonitoring, parseSetting, type RawRequest } from './request.ts';
import { conditionsOf, statusOf, type XrCondition } from './status.ts';
import { checkMove, retainedChildren } from './transition.ts';

export interface Expansion {
  /** Absent if there is any error. Crossplane deletes what is left out, so it is all or nothing. */
  readonly children?: readonly Child[];
  /** For `status.monitoring`, where the XRD has that. */
  readonly status?: MonitoringStatus;
  readonly conditions?: readonly XrCondition[];
  /** Paths start at the XR, or at `input` for the platform's half. */
  readonly findings: readonly Finding[];
}

/** Pure: the same request always gives the same expansion. */
export function expand(raw: RawRequest): Expansion {
  const ofSetting: Finding[] = [];
  const setting = parseSetting(raw, ofSetting);
  if (!setting) return { findings: ofSetting };
  const observed = parseObserved(raw.observed);
  ofSetting.push(...checkMove(setting, observed));

  const ofMonitoring: Finding[] = [];
  const findings = (): Finding[] =>
    distinct([
      ...ofSetting,
      ...ofMonitoring.map((each) => ({ ...each, path: originOf(setting.written, each.path) })),
    ]);

  const request = parseMonitoring(setting, ofMonitoring);
  const { notifications, routeTeamAlerts } = request.monitoring;
  const scope = routeTeamAlerts
    ? { [setting.team.label]: setting.team.value }
    : identityOf(setting);
  const ofContent: Finding[] = [];
  const planned = planGroups(request, ofContent).map((group) => enforce(request, group, ofContent));
  ofContent.push(...checkPolicy(request, planned), ...checkNotifications(request, scope));
  ofMonitoring.push(...withoutEchoes(ofContent, ofMonitoring));
  if ([...ofSetting, ...ofMonitoring].some(isError)) return { findings: findings() };

  const routing =
    notifications.length > 0
      ? { scope, ...routingOf(notifications.map(({ value }) => value)) }
      : undefined;
  const coverage = coverageOf(planned, routing);
  ofMonitoring.push(...coverage.findings);

  const groups = planned.map(({ group }) => group);
  const wanted = childrenOf(setting, { groups, routing }, observed);
  const retained = retainedChildren(setting, wanted, observed);
  const { xr, input } = setting;
  const status = statusOf(
    { tenantId: input.tenant.id, groups, wanted, retained, coverage },
    observed,
  );
  const isTeamMonitoring =
    xr.kind === teamMonitoringKind.kind && xr.apiVersion === apiVersionOf(teamMonitoringKind);
  return {
    children: [...wanted, ...retained],
    // The API server refuses an apply with a field that the XRD does not declare.
    status: (input.reportStatus ?? isTeamMonitoring) ? status : undefined,
    conditions: conditionsOf(status, wanted),
    findings: findings(),
  };
}
