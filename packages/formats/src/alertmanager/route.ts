import { regexProblem, wholeMatcher } from '../regex.ts';
import { entriesOf, field, itemsOf, textOf, type YamlNode } from '../yaml/node.ts';
import { readConfig } from './config.ts';
import { type Matcher, parseMatchers } from './matchers.ts';

/** The value of a label that is known only when the alert fires. */
export const UNKNOWN = Symbol('unknown');

type AlertLabels = ReadonlyMap<string, string | typeof UNKNOWN>;

/** Receivers in Alertmanager's order. With no unknown label, all of them are certain. */
interface Delivery {
  readonly certain: string[];
  readonly possible: string[];
}

interface Test {
  readonly name: string;
  readonly passes: (value: string) => boolean;
}

interface Route {
  readonly receiver: string;
  readonly tests: readonly Test[];
  readonly continues: boolean;
  readonly children: readonly Route[];
}

/** Where a valid config sends an alert, leaving time intervals and inhibitions aside. */
export function routerOf(config: string): (labels: AlertLabels) => Delivery {
  const root = routeOf(field(readConfig(config), 'route'), '');
  return (labels) => {
    const delivery: Delivery = { certain: [], possible: [] };
    deliver(root, labels, true, delivery);
    return delivery;
  };
}

function routeOf(node: YamlNode | undefined, inherited: string): Route {
  const receiver = textOf(field(node, 'receiver')) || inherited;
  const legacy = (key: string, operator: Matcher['operator']): Matcher[] =>
    entriesOf(field(node, key)).map((entry) => ({
      name: entry.key.text,
      operator,
      value: textOf(entry.value) ?? '',
    }));
  // Alertmanager anchors these as it reads them, and then again like any other pattern.
  const patterns = legacy('match_re', '=~').map((each) => ({
    ...each,
    value: anchored(each.value),
  }));
  const listed = itemsOf(field(node, 'matchers')).flatMap((item) => {
    const parsed = parseMatchers(textOf(item) ?? '');
    return Array.isArray(parsed) ? parsed : [];
  });
  return {
    receiver,
    tests: [...legacy('match', '='), ...patterns, ...listed].map(testOf),
    continues: /^(true|yes|on|y)$/i.test(textOf(field(node, 'continue')) ?? ''),
    children: itemsOf(field(node, 'routes')).map((child) => routeOf(child, receiver)),
  };
}

/** `isCertain`: the alert surely reaches this route. */
function deliver(route: Route, labels: AlertLabels, isCertain: boolean, delivery: Delivery): void {
  let reachesNext = isCertain;
  let childMatches: boolean | typeof UNKNOWN = false;
  for (const child of route.children) {
    const verdicts = child.tests.map(({ name, passes }) => {
      const value = labels.get(name) ?? '';
      return value === UNKNOWN ? UNKNOWN : passes(value);
    });
    if (verdicts.includes(false)) continue;
    const isSure = !verdicts.includes(UNKNOWN);
    deliver(child, labels, reachesNext && isSure, delivery);
    childMatches = isSure || childMatches || UNKNOWN;
    if (child.continues) continue;
    if (isSure) break;
    reachesNext = false;
  }
  if (childMatches === true) return;
  delivery[isCertain && !childMatches ? 'certain' : 'possible'].push(route.receiver);
}

function testOf({ name, operator, value }: Matcher): Test {
  const isEqual = operator.endsWith('~') ? matcherOf(value) : (text: string) => text === value;
  return { name, passes: (text) => isEqual(text) !== operator.startsWith('!') };
}

function matcherOf(pattern: string): (text: string) => boolean {
  if (regexProblem(pattern) === undefined) return wholeMatcher(pattern);
  // Alertmanager takes `a)|(b`, which closes the anchors' group, and searches for the result.
  return wholeMatcher(`(?s:.*)(?:${anchored(pattern)})(?s:.*)`);
}

function anchored(pattern: string): string {
  return `^(?:${pattern})$`;
}
