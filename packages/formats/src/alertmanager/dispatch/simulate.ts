import { groupBy } from '../../group-by.ts';
import { AggregationGroup, type SentMessage } from './aggregation-group.ts';
import type { Dispatcher } from './dispatcher.ts';
import { type Firing, historiesOf } from './history.ts';
import { labelsKey, matchersAsText } from './labels.ts';
import { NotificationLog } from './notification-log.ts';
import type { MatchedRoute } from './routes.ts';

export type { Firing, SentMessage };

/**
 * Every message that Alertmanager would send for these firings up to `endMs`, in order of time.
 * It knows of no silence, and takes each delivery to succeed at once.
 */
export function simulateNotifications(
  dispatcher: Dispatcher,
  firings: readonly Firing[],
  { endMs }: { readonly endMs: number },
): SentMessage[] {
  const routed = historiesOf(firings, dispatcher.inhibitRules).flatMap((alert) =>
    dispatcher.routesFor(alert.labels).map((route) => ({ route, alert })),
  );
  const byLog = groupBy(routed, ({ route, alert }) =>
    JSON.stringify([route.receiver, matchersTo(route), labelsKey(alert.labels, route.groupBy)]),
  );
  return [...byLog.values()]
    .flatMap((sharing) => {
      const groups = [...groupBy(sharing, ({ route }) => route)].map(
        ([route, own]) =>
          new AggregationGroup(
            route,
            own.map(({ alert }) => alert),
          ),
      );
      return flushUntil(endMs, groups, dispatcher);
    })
    .sort((a, b) => a.timeMs - b.timeMs);
}

/**
 * The notification log knows a route only by the matchers that lead to it. So two routes with the same
 * matchers and receiver, as for two sets of hours, do not both send the same news.
 */
function matchersTo(route: MatchedRoute | undefined): string[][] {
  return route ? [...matchersTo(route.parent), matchersAsText(route).sort()] : [];
}

/** The groups share their receiver and its logs. Nearly always there is just one. */
function flushUntil(
  endMs: number,
  groups: readonly AggregationGroup[],
  dispatcher: Dispatcher,
): SentMessage[] {
  const integrations = dispatcher.integrationsOf(groups[0]?.route.receiver ?? '');
  // Integrations that agree on send_resolved always send together, so one log stands for them.
  const logs = [...new Set(integrations.map(({ sendsResolved }) => sendsResolved))].map(
    (sendsResolved) => new NotificationLog(sendsResolved),
  );
  const messages: SentMessage[] = [];
  while (logs.length > 0) {
    const group = groups.reduce((a, b) => (b.nextFlushMs < a.nextFlushMs ? b : a));
    if (group.nextFlushMs > endMs || group.nextFlushMs === Infinity) break;
    const isMuted = dispatcher.mutedBy(group.route, new Date(group.nextFlushMs)).length > 0;
    const message = group.flush(isMuted ? [] : logs);
    if (message) messages.push(message);
    if (!isMuted && groups.length === 1) group.skipQuietFlushes(logs);
  }
  return messages;
}
