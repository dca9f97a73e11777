import { httpConfig, httpHeaders, tlsConfig } from './http.ts';
import { receiver } from './receiver.ts';
import {
  boolean,
  choice,
  dictionary,
  each,
  fileForbiddenSince,
  forbiddenFile,
  list,
  type Shape,
  scalar,
  secret,
  secretUrl,
  since,
  struct,
  text,
  url,
} from './shape.ts';

/** The fields of `global` that have a value unless it is written as null. */
export const PRESET_GLOBALS: readonly string[] = [
  'pagerduty_url',
  'opsgenie_api_url',
  'wechat_api_url',
  'victorops_api_url',
  'telegram_api_url',
  'webex_api_url',
  'slack_app_url',
];

export const GLOBAL_SHAPE = struct(
  {
    resolve_timeout: scalar('duration'),
    http_config: httpConfig,
    ...each(url, 'pagerduty_url opsgenie_api_url wechat_api_url victorops_api_url'),
    ...each(url, 'telegram_api_url webex_api_url'),
    ...each(text, 'smtp_from smtp_hello smtp_auth_username smtp_auth_identity wechat_api_corp_id'),
    smtp_smarthost: scalar('hostPort'),
    smtp_require_tls: boolean,
    slack_api_url: secretUrl,
    ...each(secret, 'smtp_auth_password smtp_auth_secret'),
    ...each(secret, 'opsgenie_api_key victorops_api_key wechat_api_secret'),
    ...each(forbiddenFile, 'slack_api_url_file opsgenie_api_key_file'),
    ...each(fileForbiddenSince(21), 'smtp_auth_password_file victorops_api_key_file'),

    smtp_tls_config: since(20, tlsConfig),
    ...each(since(20, url), 'jira_api_url rocketchat_api_url'),
    ...each(since(20, secret), 'rocketchat_token rocketchat_token_id'),
    ...each(since(20, fileForbiddenSince(21)), 'rocketchat_token_file rocketchat_token_id_file'),

    smtp_force_implicit_tls: since(21, boolean),
    slack_app_url: since(21, url),
    ...each(since(21, secret), 'slack_app_token telegram_bot_token'),
    ...each(since(21, forbiddenFile), 'slack_app_token_file telegram_bot_token_file'),
    ...each(since(21, forbiddenFile), 'smtp_auth_secret_file wechat_api_secret_file'),

    mattermost_webhook_url: since(22, secretUrl),
    mattermost_webhook_url_file: since(22, fileForbiddenSince(undefined)),
  },
  {
    exclusive: [
      'smtp_auth_password',
      'victorops_api_key',
      'rocketchat_token',
      'rocketchat_token_id',
      'mattermost_webhook_url',
    ].map((name) => [name, `${name}_file`]),
    rule: 'global',
    resets: true,
  },
);

const match = dictionary(text, 'labelNames');
const matchRegex = dictionary(scalar('regex'), 'labelNames');
const matchers = list(scalar('matchers'));

const routeFields: Record<string, Shape> = {
  receiver: text,
  group_by: list(scalar('groupLabel')),
  match,
  match_re: matchRegex,
  matchers,
  ...each(list(text), 'mute_time_intervals active_time_intervals'),
  continue: boolean,
  group_wait: scalar('duration'),
  ...each(scalar('period'), 'group_interval repeat_interval'),
};
const route = struct(routeFields, { rule: 'route', neverNull: true });
routeFields.routes = list(route);

const inhibition = struct(
  {
    name: since(21, text),
    ...each(match, 'source_match target_match'),
    ...each(matchRegex, 'source_match_re target_match_re'),
    ...each(matchers, 'source_matchers target_matchers'),
    equal: list(scalar('labelName')),
  },
  { rule: 'inhibition' },
);

const timeRange = struct(each(scalar('timeOfDay'), 'start_time end_time'), {
  needs: [['start_time'], ['end_time']],
  rule: 'timeRange',
});

const timeInterval = struct({
  times: list(timeRange),
  weekdays: list(scalar('weekdays')),
  days_of_month: list(scalar('daysOfMonth')),
  months: list(scalar('months')),
  years: list(scalar('years')),
  location: scalar('location'),
});

const namedInterval = struct(
  { name: text, time_intervals: list(timeInterval) },
  { needs: [['name']] },
);

const tracing = struct(
  {
    client_type: choice('http', 'grpc'),
    endpoint: text,
    sampling_fraction: scalar('number'),
    insecure: boolean,
    tls_config: tlsConfig,
    headers: httpHeaders,
    compression: choice('gzip', ''),
    timeout: scalar('duration'),
  },
  { needs: [['endpoint']], resets: true },
);

const webhookOutput = struct(
  {
    url: secretUrl,
    http_config: httpConfig,
    ...each(scalar('duration'), 'timeout retry_backoff'),
    ...each(scalar('integer'), 'workers max_retries'),
  },
  { needs: [['url']] },
);

const kafkaOutput = struct(
  {
    brokers: list(text),
    ...each(text, 'topic client_id format acks compression'),
    buffer_size: scalar('integer'),
    tls_config: tlsConfig,
  },
  { needs: [['brokers'], ['topic']] },
);

const eventRecorder = struct({
  file_outputs: list(struct({ path: text }, { needs: [['path']] })),
  webhook_outputs: list(webhookOutput),
  kafka_outputs: list(kafkaOutput),
});

/** Cortex 1.17 to 1.19 hold Alertmanager 0.27, 1.20 holds 0.28, 1.21 holds 0.31, and main 0.33. */
export const CONFIG_SHAPE = struct(
  {
    global: GLOBAL_SHAPE,
    route,
    receivers: list(receiver),
    inhibit_rules: list(inhibition),
    templates: list(text),
    ...each(list(namedInterval), 'time_intervals mute_time_intervals'),
    tracing: since(21, tracing),
    event_recorder: since(22, eventRecorder),
  },
  { hints: { routes: 'indent it under route' } },
);
