import { alertmanagerConfigKind, SPLIT_ADVICE } from '@crossplane-cortex/api';
import {
  checkPartLimits,
  type Finding,
  type Labels,
  messageWithInnerPath,
} from '@crossplane-cortex/formats';
import { childTooLarge, MAX_CHILD_BYTES } from '../limits/answer.ts';
import { storedBytes } from '../limits/wire-size.ts';
import type { Request } from '../request/monitoring.ts';
import type { Routing } from './config.ts';
import { divideByWindows } from './maintenance.ts';
import { matchersOf } from './routes.ts';

const KIND = alertmanagerConfigKind.kind;
const FIX = `use fewer and shorter notifications, or ${SPLIT_ADVICE}`;

/**
 * Whether the routes may be rendered. A notification's matchers are repeated for each set of services
 * that windows set apart, and again below each route for what no notification takes.
 */
export function checkRoomForRoutes({ monitoring, input }: Request): Finding | undefined {
  const windows = monitoring.maintenance.map(({ value }) => value);
  const notifications = monitoring.notifications.map(({ value }) => value);
  const lengths = notifications.map((each) => matchersOf(each).join('').length);
  const catchAlls = input.notifications.filter(({ unrouted }) => unrouted).length;
  const copies = lengths.includes(0) ? 1 : 2 + catchAlls;
  let bytes = copies * lengths.reduce((sum, length) => sum + length, 0);
  if (bytes > MAX_CHILD_BYTES) return childTooLarge(['notifications'], KIND, bytes, FIX);

  for (const [index, { services }] of notifications.entries()) {
    for (const apart of divideByWindows(services, windows).apart)
      bytes += (lengths[index] ?? 0) + 2 * apart.services.join('|').length;
    if (bytes <= MAX_CHILD_BYTES) continue;
    const fix =
      "each set of services that the windows name repeats the notifications' routes, so remove " +
      'the windows that are over, or shorten the matchers';
    return childTooLarge(['maintenance'], KIND, bytes, fix);
  }
  return undefined;
}

/** Whether etcd and the provider would take the fragment. `overhead` is as for `checkGroupsFit`. */
export function checkRoutingFits(
  routing: Routing & { readonly scope: Labels },
  overhead: number,
): Finding[] {
  const bytes = overhead + storedBytes(routing);
  if (bytes > MAX_CHILD_BYTES) return [childTooLarge(['notifications'], KIND, bytes, FIX)];
  const finding = checkPartLimits({ ...routing, resolveTimeZones: true });
  if (!finding) return [];
  const message = `the ${KIND} made from these is too large, so ${FIX}: ${messageWithInnerPath(finding)}`;
  return [{ ...finding, path: ['notifications'], innerPath: [], position: undefined, message }];
}
