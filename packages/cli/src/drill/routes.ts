// Which labels decide that an alert does, or does not, end up at a route.
import {
  type Labels,
  type MatchedRoute,
  matchesLabels,
  passes,
  type Selector,
  testsOf,
} from '@crossplane-cortex/formats';

/** From the root down. */
export function pathTo(route: MatchedRoute): MatchedRoute[] {
  return route.parent ? [...pathTo(route.parent), route] : [route];
}

export function labelsIn(selector: Selector): string[] {
  return testsOf(selector).map(({ name }) => name);
}

/** While these keep their values, the alert misses the route. Undefined if it ends up there. */
export function labelsThatDivert(route: MatchedRoute, labels: Labels): string[] | undefined {
  const refusing = pathTo(route)
    .flatMap(testsOf)
    .find((test) => !passes(test, labels));
  if (refusing) return [refusing.name];
  const rival = rivalsOf(route).find((each) => matchesLabels(each, labels));
  return rival && labelsIn(rival);
}

/** While these keep their values, an alert that ends up at the route still does. */
export function labelsThatLead(route: MatchedRoute, labels: Labels): string[] {
  const refusing = rivalsOf(route).flatMap(
    (rival) => testsOf(rival).find((test) => !passes(test, labels))?.name ?? [],
  );
  return [...pathTo(route).flatMap(labelsIn), ...refusing];
}

/** The routes that would take an alert away: earlier ones that do not continue, and its children. */
function rivalsOf(route: MatchedRoute): MatchedRoute[] {
  const earlier = pathTo(route).flatMap((step) => {
    const siblings = step.parent?.routes ?? [];
    return siblings.slice(0, siblings.indexOf(step)).filter((sibling) => !sibling.continue);
  });
  return [...earlier, ...route.routes];
}
