import { type Labels, type MatchedRoute, routesFrom } from '@crossplane-cortex/formats';
import { HEARTBEAT_MARK } from '@crossplane-cortex/function-team-monitoring';
import { COSTS, type Drawback, drawbacksOf } from './drawbacks.ts';
import { DRILL_LABEL } from './marks.ts';
import { labelsIn, pathTo } from './routes.ts';
import type { Situation } from './situation.ts';
import { valuesFor } from './values.ts';

/** Labels for a drill, the route that they take it to, and what is wrong with them. */
export interface Choice {
  readonly labels: Labels;
  readonly route: MatchedRoute;
  readonly drawbacks: readonly Drawback[];
}

/** Label sets to try. Usual configs take a few dozen, but matchers can pose any puzzle. */
const TRIES = { inAll: 5000, leastForRoute: 50 };

/** The labels that reach the receiver with the least drawbacks. Undefined if none were found. */
export function chooseLabels(
  receiver: string,
  given: Labels,
  situation: Situation,
): Choice | undefined {
  const routes = routesFrom(situation.dispatcher.root).filter((each) => each.receiver === receiver);
  // A drill that passed for the heartbeat would give a dead man's switch a false sign of life.
  const fixed = { ...given, [DRILL_LABEL]: situation.id, [HEARTBEAT_MARK]: '' };
  const tries = Math.max(TRIES.inAll / routes.length, TRIES.leastForRoute);
  let best: Choice | undefined;
  for (const route of routes) {
    best = searchAt(route, fixed, situation, { tries, costBelow: costOf(best?.drawbacks) }) ?? best;
  }
  return best && withoutNeedlessLabels(best, fixed, situation);
}

/**
 * Branch and bound. For each drawback it tries the other values of the labels that it depends on.
 * Once all of those are settled the drawback is certain, and its cost bounds what can follow.
 */
function searchAt(
  route: MatchedRoute,
  fixed: Labels,
  situation: Situation,
  limits: { tries: number; costBelow: number },
): Choice | undefined {
  let { tries, costBelow } = limits;
  if (costBelow === 0) return undefined;
  const valuesOf = valuesFor(route, situation);
  const needed = ['alertname', ...pathTo(route).flatMap(labelsIn)];
  const defaults = needed.map((name): [string, string] => [name, valuesOf(name)[0] ?? '']);
  let best: Choice | undefined;

  const explore = (settled: Map<string, string>): void => {
    tries--;
    const current = new Map([...defaults, ...settled]);
    const labels = Object.fromEntries([...current].filter(([, value]) => value !== ''));
    const drawbacks = drawbacksOf(route, labels, situation);
    if (costOf(drawbacks) < costBelow) {
      best = { labels, route, drawbacks };
      costBelow = costOf(drawbacks);
    }
    for (const name of drawbacks.flatMap(({ dependsOn }) => dependsOn)) {
      if (settled.has(name)) continue;
      const certain = drawbacks.filter(({ dependsOn }) => dependsOn.every((n) => settled.has(n)));
      const kept = current.get(name) ?? '';
      for (const value of valuesOf(name)) {
        if (tries <= 0 || costOf(certain) >= costBelow) return;
        if (value !== kept) explore(new Map(settled).set(name, value));
      }
      settled.set(name, kept);
    }
  };

  explore(new Map(Object.entries(fixed)));
  return best;
}

/** The search keeps what it tried on the way, whether or not that helped. */
function withoutNeedlessLabels(choice: Choice, fixed: Labels, situation: Situation): Choice {
  let best = choice;
  for (const name of Object.keys(choice.labels)) {
    if (name === 'alertname' || Object.hasOwn(fixed, name)) continue;
    const { [name]: _dropped, ...labels } = best.labels;
    const drawbacks = drawbacksOf(best.route, labels, situation);
    if (costOf(drawbacks) <= costOf(best.drawbacks)) best = { ...best, labels, drawbacks };
  }
  return best;
}

function costOf(drawbacks: readonly Drawback[] | undefined): number {
  return drawbacks?.reduce((sum, { code }) => sum + COSTS[code], 0) ?? Number.POSITIVE_INFINITY;
}
