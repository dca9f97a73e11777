import type { Notification, SecretKeyRef } from '@crossplane-cortex/api';
import {
  compareText,
  digest,
  escapeRegex,
  escapeVariables,
  matcher,
  slug,
} from '@crossplane-cortex/formats';
import { dump } from 'js-yaml';
import { DECLARED_BY } from '../request/labels.ts';
import {
  channelConfigs,
  DEFAULT_MESSAGE_SETTINGS,
  type MessageSettings,
  type UseSecret,
} from './receiver.ts';

export interface Routing {
  readonly alertmanagerConfig: string;
  readonly variables: { name: string; secretKeyRef: SecretKeyRef }[];
}

/** The receiver of alerts that no notification matches. */
export const DISCARD = 'discard';

const GROUP_BY = ['alertname', 'service', 'sloth_slo', 'severity'];
const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday'];

export const WORKDAY = { start: '09:00', end: '17:00' };

/** While an SLO pages, its ticket says nothing new. */
const PAGE_INHIBITS_TICKET = {
  source_matchers: [matcher('sloth_severity', '=', 'page')],
  target_matchers: [matcher('sloth_severity', '=', 'ticket')],
  equal: ['sloth_service', 'sloth_slo', DECLARED_BY],
};

/** A complete Alertmanager config. It names Secrets, and the provider fills them in. */
export function renderRouting(
  notifications: readonly Notification[],
  settings: MessageSettings = DEFAULT_MESSAGE_SETTINGS,
): Routing {
  const sorted = notifications.toSorted((left, right) => compareText(left.name, right.name));
  const variables: Routing['variables'] = [];
  const receivers = sorted.map((notification) =>
    renderReceiver(notification, settings, (purpose, secretKeyRef) => {
      const words = `${slug(`${purpose}-${notification.name}`, 50)}-${digest(`${purpose} ${notification.name}`).slice(0, 6)}`;
      const name = words.toUpperCase().replaceAll('-', '_');
      variables.push({ name, secretKeyRef });
      return name;
    }),
  );
  const intervals = sorted.flatMap(renderTimeIntervals);
  const config = {
    route: { receiver: DISCARD, group_by: GROUP_BY, routes: sorted.map(renderRoute) },
    receivers: [{ name: DISCARD }, ...receivers],
    inhibit_rules: [PAGE_INHIBITS_TICKET],
    time_intervals: intervals.length > 0 ? intervals : undefined,
  };
  // Quoting everything keeps text such as 0X10 from being a number to Go.
  const quoting = { forceQuotes: true, quoteStyle: 'double' } as const;
  const alertmanagerConfig = dump(config, {
    ...quoting,
    lineWidth: -1,
    noRefs: true,
    skipInvalid: true,
  });
  return { alertmanagerConfig, variables };
}

/** As the provider reports it. */
export function receiverNameOf({ name }: Notification): string {
  return `notify-${name}`;
}

function receiverName(notification: Notification): string {
  return escapeVariables(receiverNameOf(notification));
}

function renderReceiver(
  notification: Notification,
  settings: MessageSettings,
  useSecret: UseSecret,
): object {
  const fields = new Map<string, unknown>();
  for (const [field, value] of channelConfigs(notification, useSecret, settings).flatMap(
    Object.entries<unknown>,
  )) {
    // A raw receiver may add to a list that a channel has begun.
    fields.set(field, fields.has(field) ? [fields.get(field), value].flat() : value);
  }
  fields.delete('name');
  return { name: receiverName(notification), ...Object.fromEntries(fields) };
}

function renderRoute(notification: Notification): object {
  const { severities, services, workingHours, groupBy, groupWait, groupInterval, repeatInterval } =
    notification;
  const matchers = [...anyOf('severity', severities), ...anyOf('service', services)];
  return {
    receiver: receiverName(notification),
    matchers: matchers.length > 0 ? matchers : undefined,
    continue: true,
    group_by: groupBy,
    group_wait: groupWait,
    group_interval: groupInterval,
    repeat_interval: repeatInterval,
    ...(workingHours && {
      [workingHours.outside ? 'mute_time_intervals' : 'active_time_intervals']: [
        receiverName(notification),
      ],
    }),
  };
}

function anyOf(label: string, values: readonly string[] | undefined): string[] {
  if (!values) return [];
  return [
    escapeVariables(matcher(label, '=~', values.toSorted(compareText).map(escapeRegex).join('|'))),
  ];
}

function renderTimeIntervals(notification: Notification): object[] {
  if (!notification.workingHours) return [];
  const { timeZone, days = WEEKDAYS, start, end } = { ...WORKDAY, ...notification.workingHours };
  const interval = {
    location: timeZone,
    weekdays: days,
    times: [{ start_time: start, end_time: end }],
  };
  return [{ name: receiverName(notification), time_intervals: [interval] }];
}
