import { chatIntegrations } from './chat.ts';
import { tlsConfig } from './http.ts';
import { integrations } from './integration.ts';
import { pagingIntegrations } from './paging.ts';
import {
  boolean,
  dictionary,
  each,
  fileForbiddenSince,
  forbiddenFile,
  list,
  scalar,
  secret,
  since,
  struct,
  template,
  text,
} from './shape.ts';

const email = struct(
  {
    send_resolved: boolean,
    ...each(template, 'to from html text'),
    smarthost: scalar('hostPort'),
    ...each(text, 'hello auth_username auth_identity'),
    ...each(secret, 'auth_password auth_secret'),
    auth_password_file: fileForbiddenSince(20),
    auth_secret_file: since(21, forbiddenFile),
    headers: dictionary(template, 'headers'),
    require_tls: boolean,
    tls_config: tlsConfig,
    force_implicit_tls: since(21, boolean),
    threading: since(21, struct({ enabled: boolean, thread_by_date: text })),
  },
  {
    needs: [['to'], ['smarthost', 'global.smtp_smarthost'], ['from', 'global.smtp_from']],
    rule: 'email',
    neverNull: true,
    hints: { subject: 'use headers: {Subject: ...}', body: 'use html or text' },
  },
);

const webhook = integrations(
  {
    url: { ...scalar('webhookUrl'), secret: true },
    url_file: forbiddenFile,
    max_alerts: scalar('count'),
    timeout: since(20, scalar('timeout')),
    payload: since(22, { kind: 'any' }),
  },
  { needs: [['url']], hints: { headers: 'use http_config.http_headers' } },
);

const sigv4 = struct(
  {
    ...each(text, 'region profile role_arn'),
    ...each(secret, 'access_key secret_key'),
    use_fips_sts_endpoint: since(20, boolean),
    service_name: since(20, text),
    external_id: since(21, text),
  },
  {
    companions: {
      access_key: ['secret_key'],
      secret_key: ['access_key'],
      external_id: ['role_arn'],
    },
    resets: true,
  },
);

const sns = integrations(
  {
    ...each(template, 'api_url topic_arn phone_number target_arn subject message'),
    sigv4,
    use_aws_http_client: since(22, boolean),
    attributes: dictionary(template),
  },
  { needs: [['topic_arn', 'target_arn', 'phone_number']], rule: 'sns' },
);

export const receiver = struct(
  {
    name: text,
    labels: since(22, dictionary(text)),
    email_configs: list(email),
    webhook_configs: webhook,
    sns_configs: sns,
    ...pagingIntegrations,
    ...chatIntegrations,
  },
  { needs: [['name']] },
);
