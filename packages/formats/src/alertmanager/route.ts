import { field } from '../yaml/node.ts';
import { readConfig } from './config.ts';
import { routeOf } from './route-tree.ts';
import { endsOf, walkRoutes } from './walk.ts';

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
    const visit = walkRoutes(root, ({ name, matches, isNegated }) => {
      const value = labels.get(name) ?? '';
      return value === UNKNOWN ? undefined : matches(value) !== isNegated;
    });
    const delivery: Delivery = { certain: [], possible: [] };
    for (const { route, keeps } of endsOf(visit)) {
      delivery[keeps === 'yes' ? 'certain' : 'possible'].push(route.receiver);
    }
    return delivery;
  };
}
