import { parseDuration } from '../../duration.ts';
import { field, itemsOf, textOf, type YamlNode } from '../../yaml/node.ts';
import { type Route, routeWithoutChildren } from '../route-tree.ts';

/** What a route takes from its parent, unless it has its own. */
interface Inherited {
  readonly receiver: string;
  /** `all` stands for `group_by: ['...']`. */
  readonly groupBy: readonly string[] | 'all';
  readonly groupWaitMs: number;
  readonly groupIntervalMs: number;
  readonly repeatIntervalMs: number;
}

/** A route with all that it inherits. */
export interface MatchedRoute extends Route, Inherited {
  /** Its place in the config, such as `route.routes[2].routes[0]`. */
  readonly id: string;
  readonly parent: MatchedRoute | undefined;
  /** Time intervals are not inherited: those of a parent do not mute what a child takes. */
  readonly muteTimeIntervals: readonly string[];
  readonly activeTimeIntervals: readonly string[];
  readonly routes: readonly MatchedRoute[];
}

const DEFAULTS: Inherited = {
  receiver: '',
  groupBy: [],
  groupWaitMs: 30_000,
  groupIntervalMs: 5 * 60_000,
  repeatIntervalMs: 4 * 3_600_000,
};

export function readRoutes(
  node: YamlNode | undefined,
  id = 'route',
  parent?: MatchedRoute,
): MatchedRoute {
  const inherited = parent ?? DEFAULTS;
  const duration = (name: string): number | undefined =>
    parseDuration(textOf(field(node, name)) ?? '');
  const groupBy = field(node, 'group_by') && textsAt(node, 'group_by');
  const routes: MatchedRoute[] = [];
  const route: MatchedRoute = {
    ...routeWithoutChildren(node, inherited.receiver),
    id,
    parent,
    groupBy: groupBy?.includes('...') ? 'all' : (groupBy ?? inherited.groupBy),
    groupWaitMs: duration('group_wait') ?? inherited.groupWaitMs,
    // Alertmanager refuses a zero for these two, with which time would stand still.
    groupIntervalMs: duration('group_interval') || inherited.groupIntervalMs,
    repeatIntervalMs: duration('repeat_interval') || inherited.repeatIntervalMs,
    muteTimeIntervals: textsAt(node, 'mute_time_intervals'),
    activeTimeIntervals: textsAt(node, 'active_time_intervals'),
    routes,
  };
  for (const [index, child] of itemsOf(field(node, 'routes')).entries()) {
    routes.push(readRoutes(child, `${id}.routes[${index}]`, route));
  }
  return route;
}

/** The route and all below it, in the order of the config. */
export function routesFrom(route: MatchedRoute): MatchedRoute[] {
  return [route, ...route.routes.flatMap(routesFrom)];
}

export function textsAt(node: YamlNode | undefined, name: string): string[] {
  return itemsOf(field(node, name)).map((item) => textOf(item) ?? '');
}
