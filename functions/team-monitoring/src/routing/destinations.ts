import type { Heartbeat, Notification } from '@crossplane-cortex/api';
import { compareText, matcher } from '@crossplane-cortex/formats';
import { NOTIFICATION_MARK } from '../request/labels.ts';

/** A notification, and the receiver that it becomes. */
export interface Destination {
  /** As the provider reports it. Each author has a prefix, so their names cannot clash. */
  readonly receiver: string;
  readonly notification: Notification;
  /** Tells its variables from those of other destinations. */
  readonly variableSeed: string;
  /** A matcher that every alert passes, and that gives its route a group key of its own. */
  readonly mark?: string;
}

/** The receiver of alerts that a route does not deliver. */
export const DISCARD = 'discard';

/** Stands for the root receiver of the tenant's base config. */
export const BASE_RECEIVER = 'base';

export const HEARTBEAT_RECEIVER = 'heartbeat';

const PREFIXES = { team: 'notify-', platform: 'platform-' };

export function teamDestination(notification: Notification): Destination {
  const { name } = notification;
  return { receiver: PREFIXES.team + name, notification, variableSeed: ` ${name}` };
}

export function platformDestination(notification: Notification): Destination {
  const receiver = PREFIXES.platform + notification.name;
  // Opsgenie takes the key as an alias, and would drop our alert as a duplicate of the team's.
  const mark = matcher(NOTIFICATION_MARK, '!=', receiver);
  return { receiver, notification, variableSeed: `/${receiver}`, mark };
}

export function heartbeatDestination({ url, urlSecretRef }: Heartbeat): Destination {
  // Any call counts as a sign of life, so a message that the heartbeat has ended must not be sent.
  const notification = { name: 'heartbeat', sendResolved: false, webhook: { url, urlSecretRef } };
  return { receiver: HEARTBEAT_RECEIVER, notification, variableSeed: `/${HEARTBEAT_RECEIVER}` };
}

/** The inverse of the three above. Undefined for a name that none of them gives. */
export function notificationOfReceiver(
  receiver: string,
): { name: string; role: 'team' | 'platform' | 'heartbeat' } | undefined {
  if (receiver === HEARTBEAT_RECEIVER) return { name: receiver, role: 'heartbeat' };
  const role = (['team', 'platform'] as const).find((each) => receiver.startsWith(PREFIXES[each]));
  return role && { name: receiver.slice(PREFIXES[role].length), role };
}

export function sortedByName(destinations: readonly Destination[]): Destination[] {
  return destinations.toSorted((left, right) => compareText(left.receiver, right.receiver));
}
