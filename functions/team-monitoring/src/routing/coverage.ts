import { type Finding, warningAt } from '@crossplane-cortex/formats';
import type { Request } from '../request/monitoring.ts';
import type { PlannedGroup } from '../rules/planned.ts';
import { alertsOf, type PlannedAlert, routerFor } from './filters.ts';
import { takersOf } from './plan.ts';
import { isLevel, slipFinder } from './severity.ts';
import { checkUnused } from './unused.ts';

export interface Coverage {
  /** The alerts that no notification takes, as `group/name`, sorted. */
  readonly unrouted: readonly string[];
  /** Those whose route depends on a label that is known only when they fire. */
  readonly unknown: readonly string[];
  readonly findings: readonly Finding[];
}

/**
 * Works out which of the XR's alerts no notification takes. One that is muted takes its alerts.
 * One whose receiver is `leftOut` sends nothing, and so takes none.
 */
export function checkCoverage(
  request: Request,
  groups: readonly PlannedGroup[],
  leftOut: readonly string[],
): Coverage {
  const takers = takersOf(request);
  const filters = takers.map(({ notification }) => notification);
  const all = routerFor(filters);
  const working = routerFor(
    takers.flatMap(({ receiver, notification }) =>
      leftOut.includes(receiver) ? [] : notification,
    ),
  );
  const findSlip = slipFinder(filters);
  const hasOwn = request.monitoring.notifications.length > 0;
  const [unrouted, unknown] = [new Set<string>(), new Set<string>()];
  const findings: Finding[] = [];
  const unused = checkUnused(request, groups);
  for (const each of alertsOf(groups, ['service'])) {
    const { alert, planned, at } = each;
    const { severity = '', sloth_severity: sloSeverity } = alert.labels;
    const name = `${planned.group.name}/${alert.name}${sloSeverity ? ` (${sloSeverity})` : ''}`;
    const reach = alert.reach(working);
    const intended = findSlip(alert);
    if (reach.type === 'Depends') unknown.add(name);
    if (reach.type === 'Lost') unrouted.add(name);
    if (reach.type === 'Lost' && hasOwn) {
      const cause =
        alert.reach(all).type === 'Lost'
          ? describeMiss(each, Boolean(reach.isPartly))
          : `each notification that matches ${alert.name} sends nothing`;
      const hint = intended === undefined ? '' : slipHint(each, intended);
      const message = `${cause}, so it goes only to the platform's catch-all, if there is one${hint}`;
      findings.push({ ...warningAt('unrouted-alert', at, message), rule: alert.name });
    } else if (intended !== undefined) {
      // A misspelling in the notification has its own finding, and the alerts are not to blame.
      const isToldElsewhere = isLevel(severity) && !isLevel(intended) && unused.length > 0;
      if (!isToldElsewhere) findings.push(describeSlip(each, intended));
    }
  }
  const names = [...unrouted].sort();
  if (!hasOwn && names.length > 0) {
    const examples = `${names.slice(0, 3).join(', ')}${names.length > 3 ? ' and others' : ''}`;
    const hasCatchAll = request.input.notifications.some((each) => each.unrouted);
    const rest = `${hasCatchAll ? "the platform's catch-all and " : ''}the tenant's other routes`;
    const message = `there are none, so ${examples} can reach only ${rest}`;
    findings.push(warningAt('no-notifications', ['notifications'], message));
  }
  return { unrouted: names, unknown: [...unknown].sort(), findings: [...unused, ...findings] };
}

function describeMiss({ alert }: PlannedAlert, isPartly: boolean): string {
  if (isPartly) return `no notification matches what one branch of ${alert.name}'s query returns`;
  const { severity } = alert.labels;
  const has = severity === undefined ? 'no severity' : `severity ${severity}`;
  return `no notification matches ${alert.name}, which has ${has}`;
}

/** The slip may as well be the notification's, unless that names a usual level. */
function slipHint({ planned }: PlannedAlert, intended: string): string {
  const named = JSON.stringify(intended);
  return planned.isVerbatim && isLevel(intended)
    ? `; did you mean severity ${named}?`
    : `; notifications name ${named}`;
}

function describeSlip({ alert, planned, at }: PlannedAlert, intended: string): Finding {
  const [written, named] = [alert.labels.severity, intended].map((each) => JSON.stringify(each));
  const cause = `no notification names severity ${written}, so only a catch-all takes`;
  // One entry may be behind many alerts, which then share a finding.
  const finding = planned.isVerbatim
    ? warningAt('unknown-severity', at, `${cause} ${alert.name}; did you mean ${named}?`)
    : warningAt('unknown-severity', at, `${cause} these alerts; list it beside ${named}`);
  return { ...finding, rule: alert.name };
}
