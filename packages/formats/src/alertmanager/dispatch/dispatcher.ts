import type { Labels } from '../../rules/group.ts';
import { field, type YamlNode } from '../../yaml/node.ts';
import { endsOf, walkRoutes } from '../walk.ts';
import { type Inhibition, type InhibitRule, inhibitionsOf, inhibitRulesOf } from './inhibit.ts';
import { type Integration, integrationsByReceiver } from './integrations.ts';
import { passes } from './labels.ts';
import { type MatchedRoute, readRoutes } from './routes.ts';
import { timeIntervalsOf } from './time-intervals.ts';

/** What Alertmanager would do with an alert under one config. */
export interface Dispatcher {
  readonly root: MatchedRoute;
  readonly inhibitRules: readonly InhibitRule[];
  /** The routes at which the alert ends up, in Alertmanager's order. There is at least one. */
  routesFor(labels: Labels): MatchedRoute[];
  /**
   * The time intervals that keep a route quiet, as Alertmanager's API names them: all its active
   * intervals if the time is in none, or else the mute intervals that the time is in.
   */
  mutedBy(route: MatchedRoute, time: Date): string[];
  /** Empty if nothing holds the alert back. `firing` may hold the alert itself. */
  inhibitedBy(labels: Labels, firing: readonly Labels[]): Inhibition[];
  /** The receivers whose routes are not muted, each once, with those that have no integration. */
  receiversAt(labels: Labels, time: Date, firing: readonly Labels[]): string[];
  integrationsOf(receiver: string): readonly Integration[];
}

/** For a config that Alertmanager would load. */
export function dispatcherOf(config: YamlNode): Dispatcher {
  const root = readRoutes(field(config, 'route'));
  const inhibitRules = inhibitRulesOf(config);
  const isInInterval = timeIntervalsOf(config);
  const integrations = integrationsByReceiver(config);

  const routesFor: Dispatcher['routesFor'] = (labels) =>
    endsOf(walkRoutes(root, (test) => passes(test, labels))).map(({ route }) => route);

  const mutedBy: Dispatcher['mutedBy'] = ({ activeTimeIntervals, muteTimeIntervals }, time) => {
    const holdsTime = (name: string): boolean => isInInterval(name, time.getTime());
    const isActive = activeTimeIntervals.length === 0 || activeTimeIntervals.some(holdsTime);
    return isActive ? muteTimeIntervals.filter(holdsTime) : [...activeTimeIntervals];
  };

  const inhibitedBy: Dispatcher['inhibitedBy'] = (labels, firing) =>
    inhibitionsOf(inhibitRules, (test) => passes(test, labels), firing);

  return {
    root,
    inhibitRules,
    routesFor,
    mutedBy,
    inhibitedBy,
    receiversAt: (labels, time, firing) => {
      if (inhibitedBy(labels, firing).length > 0) return [];
      const open = routesFor(labels).filter((route) => mutedBy(route, time).length === 0);
      return [...new Set(open.map(({ receiver }) => receiver))];
    },
    integrationsOf: (receiver) => integrations.get(receiver) ?? [],
  };
}
