import { type Matcher, matcher, parseMatchers } from '@crossplane-cortex/formats';
import type { Leaf, Tree } from './tree.ts';

// Alertmanager makes a group's key from the matchers of each route from the root down, and from the
// labels that it groups by. PagerDuty and Opsgenie know an incident by that key.

interface RouteKey {
  readonly receiver: string;
  readonly matchers: string;
  readonly groupBy: string;
}

const ROOT: RouteKey = { receiver: '', matchers: '', groupBy: '' };

/** A warning for each receiver that stays, but loses a route under which incidents may be open. */
export function groupKeyWarnings(stored: Tree | undefined, desired: Tree): string[] {
  const before = routeKeys(at(stored, 'route'), ROOT);
  const after = routeKeys(at(desired, 'route'), ROOT);
  const lost = before.filter(
    (old) =>
      !after.some(
        ({ receiver, matchers, groupBy }) =>
          receiver === old.receiver && matchers === old.matchers && groupBy === old.groupBy,
      ),
  );
  return itemsAt(desired, 'receivers').flatMap((receiver) => {
    const [name] = leavesAt(receiver, 'name');
    const notifies = receiver instanceof Map && receiver.size > 1;
    const isAmong = (keys: RouteKey[]): boolean => keys.some((key) => key.receiver === name?.text);
    if (!name || !notifies || !isAmong(lost) || !isAmong(after)) return [];
    return [
      `the filter or grouping of ${name.template ?? name.text} changes; during an incident this opens a second one, and the first must be resolved by hand`,
    ];
  });
}

function routeKeys(route: Tree | undefined, parent: RouteKey): RouteKey[] {
  if (!route) return [];
  const texts = (field: string): string[] => leavesAt(route, field).map(({ text }) => text);
  const legacy = (field: string, operator: '=' | '=~'): Matcher[] => {
    const map = at(route, field);
    return [...(map instanceof Map ? map.keys() : [])].flatMap((name) =>
      leavesAt(map, name).map(({ text }) => ({ name, operator, value: text })),
    );
  };
  const matchers = [
    ...legacy('match', '='),
    ...legacy('match_re', '=~').map((each) => ({ ...each, value: `^(?:${each.value})$` })),
    ...texts('matchers').flatMap((text) => {
      const parsed = parseMatchers(text);
      return Array.isArray(parsed) ? parsed : [];
    }),
  ].map(({ name, operator, value }) => matcher(name, operator, value));
  const own = {
    receiver: texts('receiver')[0] || parent.receiver,
    matchers: `${parent.matchers}/{${matchers.sort()}}`,
    groupBy: at(route, 'group_by') ? texts('group_by').sort().join() : parent.groupBy,
  };
  return [own, ...itemsAt(route, 'routes').flatMap((child) => routeKeys(child, own))];
}

function at(tree: Tree | undefined, field: string): Tree | undefined {
  return tree instanceof Map ? tree.get(field) : undefined;
}

function itemsAt(tree: Tree | undefined, field: string): Tree[] {
  const value = at(tree, field) ?? [];
  return Array.isArray(value) ? value : [value];
}

function leavesAt(tree: Tree | undefined, field: string): Leaf[] {
  return itemsAt(tree, field).filter((item) => 'text' in item);
}
