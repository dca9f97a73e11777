import { type Labels, type MatchedRoute, scopeKey, scopePrefix } from '@crossplane-cortex/formats';
import { windowOfInterval } from '@crossplane-cortex/function-team-monitoring';
import { describeResource } from '../input/resources.ts';
import type { InputPart } from './parts.ts';
import type { Routing } from './routing.ts';

/** `base` leads to the tenant's default receiver, and `discard` to nobody. */
export type Role = 'team' | 'platform' | 'heartbeat' | 'base' | 'discard';

export interface Fragment {
  readonly owner: string;
  readonly scope: Labels;
  readonly isInFiles: boolean;
}

/** A time interval, in its author's words. */
export interface Interval {
  readonly kind: 'timeInterval' | 'workingHours' | 'maintenance';
  /** Of the time interval, the notification that has the hours, or the window. */
  readonly name: string;
}

/** Who wrote a route. */
export interface Author {
  /** Absent for the base. */
  readonly fragment?: Fragment;
  /** What the merge put before each of its names. */
  readonly prefix: string;
  readonly isXr: boolean;
}

export const BASE: Author = { prefix: '', isXr: false };

/** Tells the author of each of the root's children. `inputs` know the XRs behind stored fragments. */
export function authorsIn(
  routing: Routing,
  inputs: readonly InputPart[],
): (route: MatchedRoute) => Author {
  const byScope = new Map(inputs.map((part) => [scopeKey(part.scope), part]));
  const fragments = new Map(
    routing.parts.flatMap(({ scope, owner }) => {
      if (!scope) return [];
      const input = byScope.get(scopeKey(scope));
      const name = input?.rendering ? describeResource(input.rendering.xr) : owner;
      return [
        [scopePrefix(scope), { owner: name, scope, isInFiles: input !== undefined }] as const,
      ];
    }),
  );
  return ({ receiver, routes }) => {
    const prefix = receiver.slice(0, receiver.indexOf('.') + 1);
    const fragment = fragments.get(prefix);
    const isXr = routes.some((each) => routing.notificationOf(each.receiver)?.role);
    return fragment ? { fragment, prefix, isXr } : BASE;
  };
}

export function nameOfReceiver(
  receiver: string,
  author: Author,
  routing: Routing,
): { name: string; role?: Role } {
  const notification = routing.notificationOf(receiver);
  const name = notification?.name ?? asWritten(receiver, author);
  if (!author.isXr) return { name };
  const isOwn = receiver.startsWith(author.prefix);
  return { name, role: isOwn ? (notification?.role ?? 'discard') : 'base' };
}

export function nameOfInterval(
  interval: string,
  route: MatchedRoute,
  author: Author,
  routing: Routing,
): Interval {
  const name = asWritten(interval, author);
  // An XR calls the interval of a notification's working hours as it calls the receiver.
  if (author.isXr && interval === route.receiver) {
    return { kind: 'workingHours', name: nameOfReceiver(interval, author, routing).name };
  }
  const window = author.isXr ? windowOfInterval(name) : undefined;
  return window === undefined
    ? { kind: 'timeInterval', name }
    : { kind: 'maintenance', name: window };
}

/** Names the intervals of any route, however deep it is. */
export function intervalNamer(
  routing: Routing,
): (interval: string, route: MatchedRoute) => Interval {
  const authorOfTop = authorsIn(routing, []);
  const authorOf = (route: MatchedRoute): Author => {
    if (!route.parent) return BASE;
    return route.parent.parent ? authorOf(route.parent) : authorOfTop(route);
  };
  return (interval, route) =>
    nameOfInterval(routing.conceal(interval), route, authorOf(route), routing);
}

/** Completes "muted by ...". */
export function describeInterval({ kind, name }: Interval): string {
  switch (kind) {
    case 'maintenance':
      return `the maintenance window ${name}`;
    case 'workingHours':
      return `the working hours of ${name}`;
    case 'timeInterval':
      return `the time interval ${name}`;
  }
}

function asWritten(name: string, { prefix }: Author): string {
  return name.startsWith(prefix) ? name.slice(prefix.length) : name;
}
