import {
  apiVersionOf,
  honourIgnore,
  honourSkipValidation,
  type MonitoringStatus,
  teamMonitoringKind,
} from '@crossplane-cortex/api';
import { type CheckOptions, type Finding, isError, type Labels } from '@crossplane-cortex/formats';
import { distinct, failsOnEveryVersion, isTooLarge, omitAlreadyReported } from './findings.ts';
import { type Child, desiredChildren } from './output/children.ts';
import {
  describeReceiverFaults,
  leftOutReceivers,
  observedReceiverFaults,
} from './output/faults.ts';
import { rulerNamespace } from './output/names.ts';
import { seriesConditions } from './output/series.ts';
import { checkAnswerFits, childOverhead } from './output/size.ts';
import { monitoringStatus, type XrCondition, xrConditions } from './output/status.ts';
import { checkMove, retainedChildren } from './output/transition.ts';
import { checkPolicy } from './policy.ts';
import { identityLabels, teamLabels } from './request/labels.ts';
import { parseMonitoring } from './request/monitoring.ts';
import { parseObserved } from './request/observed.ts';
import { type PlatformInput, parsePlatformInput, type RawRequest } from './request/platform.ts';
import { traceMonitoringPath } from './request/source.ts';
import { checkNotifications, checkPlatformNotifications } from './routing/check.ts';
import { checkMaintenance } from './routing/check-maintenance.ts';
import { checkMessage } from './routing/check-message.ts';
import { checkCoverage } from './routing/coverage.ts';
import { planRouting, receiverSources, scopeOf } from './routing/plan.ts';
import { checkRoomForRoutes, checkRoutingFits } from './routing/size.ts';
import { draftServices } from './rules/draft.ts';
import { enforce } from './rules/enforce.ts';
import { heartbeatGroups } from './rules/heartbeat.ts';
import { planGroups } from './rules/plan.ts';
import type { PlannedGroup } from './rules/planned.ts';
import { checkGroupsFit, checkRoomToEnforce } from './rules/size.ts';

/** What an XR puts into Cortex, and how that is told from the rules and routes of others. */
export interface Plan {
  readonly rulerNamespace: string;
  /** On every rule. */
  readonly teamLabels: Labels;
  /** On every alert. No other XR's alerts have them all. */
  readonly identityLabels: Labels;
  /** With the platform's labels and matchers. Their paths start where those of findings do. */
  readonly groups: readonly PlannedGroup[];
}

export interface Expansion {
  /** Absent if there is any error. Crossplane deletes what is left out, so it is all or nothing. */
  readonly children?: readonly Child[];
  /** Present whenever `children` is. */
  readonly plan?: Plan;
  /** For `status.monitoring`, where the XRD has that. */
  readonly status?: MonitoringStatus;
  readonly conditions?: readonly XrCondition[];
  /** Paths start at the XR, or at `input` for a fault in the Composition. */
  readonly findings: readonly Finding[];
}

/**
 * Turns one XR into its composed resources: reads the request, plans the rule groups, renders the
 * routing, and compares the result with what exists. The same request always gives the same result.
 * `options` name the Cortex to judge by, which only the CLI can know.
 */
export function expand(raw: RawRequest, options: CheckOptions = {}): Expansion {
  const platformFindings: Finding[] = [];
  const platform = parsePlatformInput(raw, platformFindings);
  if (!platform) return { findings: platformFindings };
  const observed = parseObserved(raw.observed);
  platformFindings.push(
    ...checkMove(platform, observed),
    ...checkMessage(platform.input.message, options),
  );

  const { annotations } = platform.xr.metadata;
  const monitoringFindings: Finding[] = [];
  const findings = (): Finding[] =>
    distinct(
      honourIgnore(annotations, [
        ...platformFindings,
        ...monitoringFindings.map((each) => ({
          ...each,
          path: traceMonitoringPath(platform.source, each.path),
        })),
      ]),
    );

  const request = parseMonitoring(platform, options, monitoringFindings);
  if (monitoringFindings.some(isTooLarge)) return { findings: findings() };
  const refuse = (pastLimits: readonly Finding[]): Expansion => {
    monitoringFindings.push(...pastLimits);
    return { findings: findings() };
  };
  const drafts = checkRoomForRoutes(request) ?? draftServices(request, observed);
  if (!Array.isArray(drafts)) return refuse([drafts]);

  const scope = scopeOf(request);
  platformFindings.push(...checkPlatformNotifications(request, scope));
  const contentFindings: Finding[] = [];
  const asked = [
    ...planGroups(request, drafts, contentFindings),
    ...heartbeatGroups(request, contentFindings),
  ];
  const noRoom = checkRoomToEnforce(request, asked);
  if (noRoom) return refuse([noRoom]);
  const planned = asked.map((group) => enforce(request, group, contentFindings));
  contentFindings.push(
    ...checkPolicy(request, planned),
    ...checkNotifications(request, scope),
    ...checkMaintenance(request, planned),
  );
  for (const finding of omitAlreadyReported(contentFindings, monitoringFindings)) {
    // skip-validation does not lift a policy or make a broken SLO work, but it lets any version past.
    monitoringFindings.push(
      ...(finding.versions ? honourSkipValidation(annotations, [finding]) : [finding]),
    );
  }
  if ([...platformFindings, ...monitoringFindings].some(failsOnEveryVersion)) {
    return { findings: findings() };
  }

  const receiverFaults = observedReceiverFaults(observed, scope);
  const leftOut = leftOutReceivers(receiverFaults);
  const fragment = planRouting(request, leftOut);
  const routing = fragment && { scope, ...fragment };
  const overhead = childOverhead(platform.xr);
  const misfits = [
    ...checkGroupsFit(planned, overhead),
    ...(routing ? checkRoutingFits(routing, overhead) : []),
  ];
  if (misfits.length > 0) return refuse(misfits);
  const coverage = checkCoverage(request, planned, leftOut);
  monitoringFindings.push(...coverage.findings);
  if ([...platformFindings, ...monitoringFindings].some(isError)) return { findings: findings() };

  const groups = planned.map(({ group }) => group);
  const desired = desiredChildren(platform, { groups, routing }, observed);
  const retained = retainedChildren(platform, desired, observed);
  const { xr, input } = platform;
  const notificationFaults = describeReceiverFaults(
    receiverFaults,
    receiverSources(request),
    routing?.variables ?? [],
  );
  const status = monitoringStatus(
    { tenantId: input.tenant.id, groups, desired, retained, coverage, notificationFaults },
    observed,
  );
  const isTeamMonitoring =
    xr.kind === teamMonitoringKind.kind && xr.apiVersion === apiVersionOf(teamMonitoringKind);
  // The API server refuses an apply with a field that the XRD does not declare.
  const reported = (input.reportStatus ?? isTeamMonitoring) ? status : undefined;
  const { earlierBytes = 0 } = raw;
  const overflow = checkAnswerFits({ desired, retained, status: reported, earlierBytes });
  if (overflow.length > 0) return refuse(overflow);
  const plan = describePlan(platform, planned);
  return {
    children: [...desired, ...retained],
    plan,
    status: reported,
    conditions: [
      ...xrConditions(status, desired, observed),
      ...seriesConditions(xr, plan.groups, observed),
    ],
    findings: findings(),
  };
}

function describePlan(platform: PlatformInput, groups: readonly PlannedGroup[]): Plan {
  const { xr, team, source } = platform;
  return {
    rulerNamespace: rulerNamespace(xr, team),
    teamLabels: teamLabels(team),
    identityLabels: identityLabels(platform),
    groups: groups.map((each) => ({ ...each, at: traceMonitoringPath(source, each.at) })),
  };
}
