import {
  type Dispatcher,
  formatDuration,
  knownValue,
  type Match,
  type MatchedRoute,
  matchersAsText,
  testAsText,
  type Visit,
} from '@crossplane-cortex/formats';
import type { Conceal } from '../alerting/conceal.ts';
import { type Author, BASE, nameOfInterval, nameOfReceiver } from '../alerting/names.ts';
import type { Routing } from '../alerting/routing.ts';
import type { Decision, RouteStep } from './explanation.ts';
import type { Subject } from './subjects.ts';

/** One Alertmanager config, ready for questions. */
export interface Config {
  readonly routing: Routing;
  readonly dispatcher: Dispatcher;
  readonly authorOf: (route: MatchedRoute) => Author;
  readonly conceal: Conceal;
}

const MINUTE_MS = 60_000;
const LOOK_AHEAD_MS = 32 * 86_400_000;

export function decisionsOf({ decidedBy }: Match, subject: Subject, conceal: Conceal): Decision[] {
  return decidedBy.map((test) => ({
    matcher: conceal(testAsText(test)),
    label: test.name,
    value: knownValue(subject.factOf(test.name)),
  }));
}

/** The walk of the routes, in their authors' words. */
export function routeStepOf(
  root: Visit<MatchedRoute>,
  config: Config,
  subject: Subject,
  time: Date,
): RouteStep {
  const { routing, authorOf, conceal } = config;
  const stepOf = (
    route: MatchedRoute,
    visit: Visit<MatchedRoute> | undefined,
    parentAuthor: Author,
  ): RouteStep => {
    const isTop = route.parent === root.route;
    const author = isTop ? authorOf(route) : parentAuthor;
    const { name, role } = nameOfReceiver(route.receiver, author, routing);
    const receiver = conceal(route.receiver);
    const children = visit && visit.matches !== 'no' ? route.routes : [];
    return {
      id: route.id,
      fragment: isTop ? author.fragment : undefined,
      receiver,
      name: receiver === route.receiver ? name : receiver,
      role,
      integrations: routing.notificationOf(route.receiver)?.integrations ?? [],
      matchers: matchersAsText(route).map(conceal),
      continue: route.continue ?? false,
      matches: visit?.matches ?? 'untried',
      decidedBy: visit ? decisionsOf(visit, subject, conceal) : [],
      keeps: visit?.keeps ?? 'no',
      ...(visit && visit.keeps !== 'no' && deliveryOf(visit, author, config, time)),
      routes: children.map((child, index) => stepOf(child, visit?.children[index], author)),
    };
  };
  return stepOf(root.route, root, BASE);
}

function deliveryOf(
  { route, keeps }: Visit<MatchedRoute>,
  author: Author,
  { routing, dispatcher, conceal }: Config,
  time: Date,
): Pick<RouteStep, 'mutedBy' | 'mutedUntil' | 'grouping'> {
  // Asked apart, since Alertmanager names no mute interval while the route is not active.
  const intervals = [
    ['outside', dispatcher.mutedBy({ ...route, muteTimeIntervals: [] }, time)],
    ['inside', dispatcher.mutedBy({ ...route, activeTimeIntervals: [] }, time)],
  ] as const;
  const mutedBy = intervals.flatMap(([when, names]) =>
    names.map((name) => ({ when, ...nameOfInterval(conceal(name), route, author, routing) })),
  );
  // Hundreds of routes may take an alert whose team is not known, and the search takes a moment.
  const isSurelyMuted = mutedBy.length > 0 && keeps === 'yes';
  return {
    mutedBy,
    mutedUntil: isSurelyMuted ? endOfMuting(route, dispatcher, time)?.toISOString() : undefined,
    grouping: {
      groupBy: route.groupBy === 'all' ? ['...'] : route.groupBy.map(conceal),
      groupWait: formatDuration(route.groupWaitMs),
      groupInterval: formatDuration(route.groupIntervalMs),
      repeatInterval: formatDuration(route.repeatIntervalMs),
    },
  };
}

/** Time intervals start and end on whole minutes. */
function endOfMuting(route: MatchedRoute, dispatcher: Dispatcher, time: Date): Date | undefined {
  const startMs = Math.ceil(time.getTime() / MINUTE_MS) * MINUTE_MS;
  for (let ms = startMs; ms < startMs + LOOK_AHEAD_MS; ms += MINUTE_MS) {
    if (dispatcher.mutedBy(route, new Date(ms)).length === 0) return new Date(ms);
  }
  return undefined;
}
