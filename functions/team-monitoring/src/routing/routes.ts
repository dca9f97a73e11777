import type { Heartbeat, MaintenanceWindow, Notification } from '@crossplane-cortex/api';
import {
  compareText,
  escapeRegex,
  escapeVariables,
  formatDuration,
  type Labels,
  matcher,
  sortedEntries,
} from '@crossplane-cortex/formats';
import { HEARTBEAT_LABELS, heartbeatIntervalMs } from '../rules/heartbeat.ts';
import { BASE_RECEIVER, type Destination, DISCARD, HEARTBEAT_RECEIVER } from './destinations.ts';
import { divideByWindows, intervalName } from './maintenance.ts';

// PagerDuty knows an incident by its group's key, which holds the matchers of each route from the
// root down. A route delivers only what none of its children takes. So to narrow a route and keep
// its key, we give it children that discard what it must not deliver.

export const GROUP_BY = ['alertname', 'service', 'sloth_slo', 'severity'];

/** A notification's route, and a copy for each set of services that `windows` mute at other times. */
export function notificationRoutes(
  destination: Destination,
  windows: readonly MaintenanceWindow[] = [],
): object[] {
  const { services, groupBy } = destination.notification;
  const { rest, apart } = divideByWindows(services, windows);
  const setApart = apart.flatMap((each) => each.services);
  // Two routes that made groups of one key would resolve each other's incidents.
  const byService = groupBy && [...new Set([...groupBy, 'service'])];
  return [
    {
      ...routeOf(destination, rest),
      routes: apart.length > 0 ? [discard([oneOf('service', '=~', setApart)])] : undefined,
    },
    ...apart.map((each) => ({
      ...routeOf(destination, each.windows),
      group_by: byService,
      routes: [discard([oneOf('service', '!~', each.services)])],
    })),
  ];
}

/** Routes for what none of `takers` matches: to each catch-all, and to the base's root receiver. */
export function unroutedRoutes(
  catchAlls: readonly Destination[],
  takers: readonly Destination[],
): object[] {
  const taken = takers.map(({ notification }) => matchersOf(notification));
  if (taken.some((matchers) => matchers.length === 0)) return [];
  return [
    ...catchAlls.map((destination) => routeOf(destination, [])),
    { receiver: BASE_RECEIVER, continue: true },
  ].map((route) => ({ ...route, routes: orAbsent(taken.map(discard)) }));
}

/** It goes first and does not continue, so that no other route sees the heartbeat. */
export function heartbeatRoute(heartbeat: Heartbeat, identity: Labels): object {
  const intervalMs = heartbeatIntervalMs(heartbeat);
  return {
    receiver: HEARTBEAT_RECEIVER,
    matchers: equalTo({ ...HEARTBEAT_LABELS, ...identity }).map(escapeVariables),
    group_wait: '0s',
    group_interval: formatDuration(intervalMs),
    // A repeat is considered at each group_interval. Were they equal, every other one would be early.
    repeat_interval: formatDuration(Math.ceil(intervalMs / 2)),
  };
}

/** A fragment that routes all of a team's alerts also sees the heartbeats of its other XRs. */
export function otherHeartbeatsRoute(): object {
  return discard(equalTo(HEARTBEAT_LABELS));
}

/** The fields of a notification that pick its alerts. */
export type Filter = Pick<Notification, 'severities' | 'services' | 'matchers'>;

export function matchersOf({ severities, services, matchers = [] }: Filter): string[] {
  return [
    ...(severities ? [oneOf('severity', '=~', severities)] : []),
    ...(services ? [oneOf('service', '=~', services)] : []),
    ...matchers,
  ];
}

function routeOf(
  { receiver, notification, mark }: Destination,
  windows: readonly MaintenanceWindow[],
): object {
  const { workingHours, groupBy, groupWait, groupInterval, repeatInterval } = notification;
  // The time interval of working hours has the receiver's name.
  const name = escapeVariables(receiver);
  return {
    receiver: name,
    matchers: orAbsent([...matchersOf(notification), ...(mark ? [mark] : [])].map(escapeVariables)),
    continue: true,
    group_by: groupBy,
    group_wait: groupWait,
    group_interval: groupInterval,
    repeat_interval: repeatInterval,
    active_time_intervals: workingHours && !workingHours.outside ? [name] : undefined,
    mute_time_intervals: orAbsent([
      ...(workingHours?.outside ? [name] : []),
      ...windows.map(intervalName),
    ]),
  };
}

function discard(matchers: readonly string[]): object {
  return { receiver: DISCARD, matchers: matchers.map(escapeVariables) };
}

function oneOf(label: string, operator: '=~' | '!~', values: readonly string[]): string {
  const pattern = values.toSorted(compareText).map(escapeRegex).join('|');
  return matcher(label, operator, pattern);
}

function equalTo(labels: Labels): string[] {
  return sortedEntries(labels).map(([name, value]) => matcher(name, '=', value));
}

function orAbsent<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}
