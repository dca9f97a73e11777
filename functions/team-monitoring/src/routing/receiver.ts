import type { FunctionInput, Notification, SecretKeyRef } from '@crossplane-cortex/api';
import { escapeVariables, literalTemplate, renameVariables } from '@crossplane-cortex/formats';
import {
  MARKDOWN_BODY,
  OPSGENIE_PRIORITY,
  PAGERDUTY_SEVERITY,
  PLAIN_BODY,
  SLACK_BODY,
  TITLE,
} from './message.ts';

/** Registers a Secret, and returns the name of the variable that stands for its value. */
export type UseSecret = (purpose: string, ref: SecretKeyRef) => string;

/** What the platform has to say in every message. */
export interface MessageSettings {
  /** The name of the label that holds the team. */
  readonly teamLabel: string;
  readonly message: FunctionInput['message'];
}

export const DEFAULT_MESSAGE_SETTINGS: MessageSettings = { teamLabel: 'team', message: {} };

/** Each of the notification's channels as a receiver's fields. */
export function channelConfigs(
  notification: Notification,
  useSecret: UseSecret,
  _settings: MessageSettings,
): Record<string, unknown>[] {
  const { slack, pagerduty, opsgenie, teams, email, webhook, raw, sendResolved } = notification;
  const secret = (purpose: string, ref: SecretKeyRef | undefined): string | undefined =>
    ref && `$(${useSecret(purpose, ref)})`;
  const one = (list: string, config: object): Record<string, unknown> => ({
    [list]: [{ send_resolved: sendResolved, ...config }],
  });
  return [
    slack &&
      one('slack_configs', {
        api_url: secret('slack', slack.urlSecretRef),
        channel: templated(slack.channel),
        title: TITLE,
        text: SLACK_BODY,
      }),
    pagerduty &&
      one('pagerduty_configs', {
        routing_key: secret('pagerduty', pagerduty.routingKeySecretRef),
        url: plain(pagerduty.url),
        description: TITLE,
        severity: PAGERDUTY_SEVERITY,
        details: { message: PLAIN_BODY },
      }),
    opsgenie &&
      one('opsgenie_configs', {
        api_key: secret('opsgenie', opsgenie.apiKeySecretRef),
        api_url: plain(opsgenie.url),
        message: TITLE,
        description: PLAIN_BODY,
        priority: OPSGENIE_PRIORITY,
      }),
    teams &&
      one(teams.type === 'Connector' ? 'msteams_configs' : 'msteamsv2_configs', {
        webhook_url: secret('teams', teams.urlSecretRef),
        title: TITLE,
        text: MARKDOWN_BODY,
      }),
    email &&
      one('email_configs', {
        to: templated(email.to),
        from: templated(email.from),
        smarthost: plain(email.smarthost),
        auth_username: plain(email.username),
        auth_password: secret('email', email.passwordSecretRef),
        require_tls: email.requireTls,
        headers: { Subject: TITLE },
        text: PLAIN_BODY,
        html: '',
      }),
    webhook &&
      one('webhook_configs', {
        url: secret('webhook', webhook.urlSecretRef) ?? plain(webhook.url),
        http_config: webhook.bearerTokenSecretRef && {
          authorization: { credentials: secret('token', webhook.bearerTokenSecretRef) },
        },
      }),
    raw && rawConfigs(raw, useSecret),
  ].filter((config) => config !== undefined);
}

/** Two notifications may call different Secrets by one name. */
function rawConfigs(
  { receiver, variables = [] }: NonNullable<Notification['raw']>,
  useSecret: UseSecret,
): Record<string, unknown> {
  const names = new Map(
    variables.map(({ name, secretKeyRef }) => [name, useSecret(`raw-${name}`, secretKeyRef)]),
  );
  const rename = (_key: string, value: unknown): unknown =>
    typeof value === 'string' ? renameVariables(value, names) : value;
  return JSON.parse(JSON.stringify(receiver, rename));
}

function plain(text: string | undefined): string | undefined {
  return text && escapeVariables(text);
}

function templated(text: string | undefined): string | undefined {
  return text && escapeVariables(literalTemplate(text));
}
