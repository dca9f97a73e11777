import { groupBy } from '../../group-by.ts';
import type { Labels } from '../../rules/group.ts';
import { type AlertLabels, Assumptions } from '../assumptions.ts';
import { reachOf } from '../reach.ts';
import type { Route, Selector } from '../route-tree.ts';
import {
  type Answer,
  endsOf,
  type Judge,
  type Match,
  matchOf,
  type Visit,
  walkRoutes,
} from '../walk.ts';
import type { Dispatcher } from './dispatcher.ts';
import { type Inhibition, inhibitionsOf } from './inhibit.ts';
import type { MatchedRoute } from './routes.ts';

/** The way of an alert of which some labels may be known only once it fires. */
export interface Trace {
  readonly visit: Visit<MatchedRoute>;
  /** The receivers that send it or may, unless it is silenced or inhibited. */
  readonly receivers: ReadonlyMap<string, Exclude<Answer, 'no'>>;
  /** Whether any of them does. That can be sure where no single one is. */
  readonly isSent: Answer;
  matchOf(selector: Selector): Match;
  inhibitionsAmong(firing: readonly Labels[]): Inhibition[];
}

/** Each search tries every case of the unknown labels. Past this many receivers, `maybe` must do. */
const MAX_SEARCHES = 50;

export function traceAlert(dispatcher: Dispatcher, labels: AlertLabels, time: Date): Trace {
  const known = new Assumptions(labels);
  const judge: Judge = (test) => known.passes(test);
  const visit = walkRoutes(dispatcher.root, judge);
  const sending = endsOf(visit).filter(
    ({ route }) =>
      dispatcher.integrationsOf(route.receiver).length > 0 &&
      dispatcher.mutedBy(route, time).length === 0,
  );

  // Routes that each may take the alert can add up to a sure thing, as `a="x"` and `a!="x"` do.
  const reachesOneOf = (ends: typeof sending, maySearch = true): Answer => {
    if (ends.length === 0) return 'no';
    if (ends.some(({ keeps }) => keeps === 'yes')) return 'yes';
    if (!maySearch) return 'maybe';
    const routes = new Set<Route>(ends.map(({ route }) => route));
    const { type } = reachOf(dispatcher.root, (route) => routes.has(route), labels);
    return ({ Notified: 'yes', Depends: 'maybe', Lost: 'no', Discarded: 'no' } as const)[type];
  };
  const byReceiver = groupBy(sending, ({ route }) => route.receiver);
  const receivers = [...byReceiver].flatMap(([receiver, ends]) => {
    const answer = reachesOneOf(ends, byReceiver.size <= MAX_SEARCHES);
    return answer === 'no' ? [] : [[receiver, answer] as const];
  });
  return {
    visit,
    receivers: new Map(receivers),
    isSent: reachesOneOf(sending),
    matchOf: (selector) => matchOf(selector, judge),
    inhibitionsAmong: (firing) => inhibitionsOf(dispatcher.inhibitRules, judge, firing),
  };
}
