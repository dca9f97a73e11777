import type { MaintenanceWindow } from '@crossplane-cortex/api';
import {
  errorAt,
  type Finding,
  nestFindings,
  possibleValues,
  warningAt,
} from '@crossplane-cortex/formats';
import type { Request } from '../request/monitoring.ts';
import type { PlannedGroup } from '../rules/planned.ts';
import { alertsOf } from './filters.ts';
import { DAY_MS, divideByWindows, durationMsOf } from './maintenance.ts';

/** A tenant's teams share one Alertmanager document, which one XR's windows must not fill. */
const MAX_WINDOW_ROUTES = 500;

/** A longer window is more likely a slip in the month or the year, which would cost every page. */
const LONGEST_USUAL_DAYS = 7;

/** Paths start at the monitoring's root. */
export function checkMaintenance(request: Request, groups: readonly PlannedGroup[]): Finding[] {
  const { maintenance, notifications } = request.monitoring;
  if (maintenance.length === 0) return [];
  const services = servicesOf(request, groups);
  const findings = maintenance.flatMap(({ value, at }) =>
    nestFindings(at, [...checkDuration(value), ...checkServices(value, services)]),
  );
  if (notifications.length === 0) {
    const message =
      "mutes nothing, since a window mutes only this resource's own notifications; move it to the resource that has them";
    findings.push(warningAt('unused-window', ['maintenance'], message));
  }
  return [...findings, ...checkRoutes(request)];
}

function checkDuration(window: MaintenanceWindow): Finding[] {
  const days = durationMsOf(window) / DAY_MS;
  if (days <= 0) return [errorAt('invalid-time-interval', ['end'], 'must be later than start')];
  if (days <= LONGEST_USUAL_DAYS) return [];
  const message = `is more than ${Math.ceil(days) - 1} days after start, and nobody is told meanwhile; check both dates`;
  return [warningAt('long-window', ['end'], message)];
}

/** The values of the service label on the alerts that the XR routes. Undefined if it can be any. */
function servicesOf(
  { monitoring, awaitsPrometheusRules }: Request,
  groups: readonly PlannedGroup[],
): ReadonlySet<string> | undefined {
  if (monitoring.routeTeamAlerts || awaitsPrometheusRules) return undefined;
  const services = new Set(monitoring.services.map(({ value }) => value.name));
  for (const { alert } of alertsOf(groups, ['service'])) {
    for (const values of alert.factsOf('service').map(possibleValues)) {
      if (!values) return undefined;
      for (const value of values) services.add(value);
    }
  }
  return services;
}

function checkServices(
  { services = [] }: MaintenanceWindow,
  known: ReadonlySet<string> | undefined,
): Finding[] {
  return services.flatMap((name, index) => {
    if (known?.has(name) ?? true) return [];
    const message = `no alert of this resource sets service to ${JSON.stringify(name)}; correct the name`;
    return warningAt('unused-window', ['services', index], message);
  });
}

function checkRoutes({ monitoring: { maintenance, notifications } }: Request): Finding[] {
  const windows = maintenance.map(({ value }) => value);
  const findings: Finding[] = [];
  let routes = 0;
  for (const { value, at } of notifications) {
    const { apart } = divideByWindows(value.services, windows);
    routes += apart.length;
    if (apart.length === 0 || (value.groupBy?.includes('service') ?? true)) continue;
    const message =
      'lacks service, so the alerts of services that maintenance names are grouped by service too, ' +
      'and adding or removing a window during their incident opens a second one; add service';
    findings.push(warningAt('invalid-combination', [...at, 'groupBy'], message));
  }
  if (routes <= MAX_WINDOW_ROUTES) return findings;
  const message = `needs ${routes} routes, and may have ${MAX_WINDOW_ROUTES}; remove the windows that are over`;
  return [...findings, errorAt('limit-exceeded', ['maintenance'], message)];
}
