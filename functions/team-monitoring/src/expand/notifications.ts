import type { Notification, SecretKeyRef } from '@crossplane-cortex/api';
import {
  compareText,
  digest,
  escapeVariables,
  literalTemplate,
  matcher,
  slug,
} from '@crossplane-cortex/formats';
import { dump } from 'js-yaml';

export interface Routing {
  readonly alertmanagerConfig: string;
  readonly variables: { name: string; secretKeyRef: SecretKeyRef }[];
}

/** Registers a Secret, and returns the `$(NAME)` that stands for its value. */
type UseSecret = (purpose: string, ref: SecretKeyRef) => string;

const DISCARD = 'discard';

/** A complete Alertmanager config. It names Secrets, and the provider fills them in. */
export function expandNotifications(notifications: readonly Notification[]): Routing {
  const sorted = notifications.toSorted((left, right) => compareText(left.name, right.name));
  const variables: Routing['variables'] = [];
  const receivers = sorted.map((notification) =>
    receiverOf(notification, (purpose, secretKeyRef) => {
      const words = `${purpose}-${slug(notification.name, 30)}-${digest(notification.name).slice(0, 6)}`;
      const name = words.toUpperCase().replaceAll('-', '_');
      variables.push({ name, secretKeyRef });
      return `$(${name})`;
    }),
  );
  const config = {
    route: { receiver: DISCARD, group_by: ['alertname', 'severity'], routes: sorted.map(routeOf) },
    receivers: [{ name: DISCARD }, ...receivers],
  };
  // Quoting everything keeps text such as 0X10 from being a number to Go.
  const options = {
    forceQuotes: true,
    quoteStyle: 'double',
    lineWidth: -1,
    noRefs: true,
    skipInvalid: true,
  } as const;
  return { alertmanagerConfig: dump(config, options), variables };
}

function receiverName({ name }: Notification): string {
  return escapeVariables(`notify-${name}`);
}

function routeOf(notification: Notification): object {
  const { severities } = notification;
  return {
    receiver: receiverName(notification),
    matchers: severities && [escapeVariables(anyOf('severity', severities))],
    continue: true,
  };
}

function anyOf(label: string, values: readonly string[]): string {
  const literals = values
    .toSorted(compareText)
    .map((value) => value.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&'));
  return matcher(label, '=~', literals.join('|'));
}

function receiverOf(notification: Notification, useSecret: UseSecret): object {
  const { slack, pagerduty, webhook, sendResolved: send_resolved } = notification;
  return {
    name: receiverName(notification),
    slack_configs: slack && [
      {
        send_resolved,
        api_url: useSecret('slack', slack.urlSecretRef),
        channel: slack.channel && escapeVariables(literalTemplate(slack.channel)),
      },
    ],
    pagerduty_configs: pagerduty && [
      { send_resolved, routing_key: useSecret('pagerduty', pagerduty.routingKeySecretRef) },
    ],
    webhook_configs: webhook && [
      {
        send_resolved,
        url: webhook.urlSecretRef
          ? useSecret('webhook', webhook.urlSecretRef)
          : escapeVariables(webhook.url ?? ''),
      },
    ],
  };
}
