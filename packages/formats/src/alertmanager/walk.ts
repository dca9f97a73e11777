import { type LabelTest, type Route, type Selector, testsOf } from './route-tree.ts';

/** Whether an alert passes a matcher. Undefined where that depends on a label that is not known. */
export type Judge = (test: LabelTest) => boolean | undefined;

export type Answer = 'yes' | 'no' | 'maybe';

export interface Match {
  readonly matches: Answer;
  /** The first matcher that refused the alert, or else those that are left open. */
  readonly decidedBy: readonly LabelTest[];
}

export function matchOf(selector: Selector, judge: Judge): Match {
  const open: LabelTest[] = [];
  for (const test of testsOf(selector)) {
    const passes = judge(test);
    if (passes === false) return { matches: 'no', decidedBy: [test] };
    if (!passes) open.push(test);
  }
  return { matches: open.length > 0 ? 'maybe' : 'yes', decidedBy: open };
}

/** What became of an alert at one route. */
export interface Visit<Node> extends Match {
  readonly route: Node;
  /** The alert goes to this route's own receiver, since it gets here and no child takes it. */
  readonly keeps: Answer;
  /** The children that were tried. Those after a match without `continue` are not. */
  readonly children: readonly Visit<Node>[];
}

type Tree<Node> = Omit<Route, 'routes'> & { readonly routes?: readonly Node[] };

/** Walks the routes as Alertmanager does: depth first, and the first match ends the search. */
export function walkRoutes<Node extends Tree<Node>>(root: Node, judge: Judge): Visit<Node> {
  const visit = (route: Node, isSurelyTried: boolean): Visit<Node> => {
    const { matches, decidedBy } = matchOf(route, judge);
    if (matches === 'no') return { route, matches, decidedBy, keeps: 'no', children: [] };
    const isSurelyHere = isSurelyTried && matches === 'yes';
    const children: Visit<Node>[] = [];
    let triesNext = isSurelyHere;
    for (const child of route.routes ?? []) {
      const result = visit(child, triesNext);
      children.push(result);
      if (result.matches === 'no' || child.continue) continue;
      if (result.matches === 'yes') break;
      triesNext = false;
    }
    const hasChild = (answer: Answer): boolean => children.some((each) => each.matches === answer);
    const ifNotTaken = isSurelyHere && !hasChild('maybe') ? 'yes' : 'maybe';
    const keeps = hasChild('yes') ? 'no' : ifNotTaken;
    return { route, matches, decidedBy, keeps, children };
  };
  return visit(root, true);
}

/** Where the alert ends up or may end up, in Alertmanager's order. */
export function endsOf<Node>(root: Visit<Node>): Visit<Node>[] {
  const ends: Visit<Node>[] = [];
  const collect = (visit: Visit<Node>): void => {
    visit.children.forEach(collect);
    if (visit.keeps !== 'no') ends.push(visit);
  };
  collect(root);
  return ends;
}
