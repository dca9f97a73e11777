import { field } from '../yaml/node.ts';
import { readConfig } from './config.ts';
import { type Route, routeOf, testsOf } from './route-tree.ts';

/** The value of a label that is known only when the alert fires. */
export const UNKNOWN = Symbol('unknown');

type AlertLabels = ReadonlyMap<string, string | typeof UNKNOWN>;

/** Receivers in Alertmanager's order. With no unknown label, all of them are certain. */
interface Delivery {
  readonly certain: string[];
  readonly possible: string[];
}

/** Where a valid config sends an alert, leaving time intervals and inhibitions aside. */
export function routerOf(config: string): (labels: AlertLabels) => Delivery {
  const root = routeOf(field(readConfig(config), 'route'));
  return (labels) => {
    const delivery: Delivery = { certain: [], possible: [] };
    deliver(root, labels, true, delivery);
    return delivery;
  };
}

/** `isCertain`: the alert surely reaches this route. */
function deliver(route: Route, labels: AlertLabels, isCertain: boolean, delivery: Delivery): void {
  let reachesNext = isCertain;
  let childMatches: boolean | typeof UNKNOWN = false;
  for (const child of route.routes ?? []) {
    const verdicts = testsOf(child).map(({ name, matches, isNegated }) => {
      const value = labels.get(name) ?? '';
      return value === UNKNOWN ? UNKNOWN : matches(value) !== isNegated;
    });
    if (verdicts.includes(false)) continue;
    const isSure = !verdicts.includes(UNKNOWN);
    deliver(child, labels, reachesNext && isSure, delivery);
    childMatches = isSure || childMatches || UNKNOWN;
    if (child.continue) continue;
    if (isSure) break;
    reachesNext = false;
  }
  if (childMatches === true) return;
  delivery[isCertain && !childMatches ? 'certain' : 'possible'].push(route.receiver);
}
