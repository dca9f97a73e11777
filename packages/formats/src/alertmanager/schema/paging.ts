import { integrations } from './integration.ts';
import {
  boolean,
  choice,
  dictionary,
  each,
  forbiddenFile,
  list,
  scalar,
  secret,
  secretTemplate,
  since,
  struct,
  template,
  text,
  url,
} from './shape.ts';

const pagerduty = integrations(
  {
    ...each(secretTemplate, 'routing_key service_key'),
    ...each(forbiddenFile, 'routing_key_file service_key_file'),
    url,
    ...each(template, 'client client_url description source severity class component group'),
    details: dictionary({ kind: 'any', nestedSince: 21 }),
    images: list(struct(each(template, 'src alt href'))),
    links: list(struct(each(template, 'href text'))),
    timeout: since(21, scalar('timeout')),
  },
  {
    needs: [
      ['routing_key', 'service_key'],
      ['url', 'global.pagerduty_url'],
    ],
    hints: { integration_key: 'use routing_key', summary: 'use description' },
  },
);

const responder = struct(
  { ...each(template, 'id name username'), type: scalar('responderType') },
  { needs: [['id', 'name', 'username'], ['type']], neverNull: true },
);

const opsgenie = integrations(
  {
    api_key: secretTemplate,
    api_key_file: forbiddenFile,
    api_url: url,
    ...each(template, 'message description source entity actions tags note priority'),
    details: dictionary(template),
    responders: list(responder),
    update_alerts: boolean,
  },
  {
    needs: [
      ['api_key', 'global.opsgenie_api_key'],
      ['api_url', 'global.opsgenie_api_url'],
    ],
  },
);

const victorops = integrations(
  {
    api_key: secret,
    api_key_file: forbiddenFile,
    api_url: url,
    ...each(template, 'routing_key message_type state_message entity_display_name monitoring_tool'),
    custom_fields: dictionary(template),
  },
  {
    needs: [
      ['routing_key'],
      ['api_key', 'global.victorops_api_key'],
      ['api_url', 'global.victorops_api_url'],
    ],
    rule: 'victorops',
  },
);

const pushover = integrations(
  {
    ...each(secretTemplate, 'user_key token'),
    ...each(forbiddenFile, 'user_key_file token_file'),
    ...each(template, 'title message url url_title device sound priority'),
    ...each(scalar('goDuration'), 'retry expire ttl'),
    html: boolean,
    monospace: since(21, boolean),
  },
  { needs: [['user_key'], ['token']], exclusive: [['html', 'monospace']] },
);

const incidentio = integrations(
  {
    url,
    alert_source_token: secret,
    ...each(forbiddenFile, 'url_file alert_source_token_file'),
    max_alerts: scalar('count'),
    timeout: scalar('timeout'),
  },
  { needs: [['url']], rule: 'incidentio' },
);

const jira = integrations(
  {
    api_url: url,
    api_type: since(21, choice('auto', 'cloud', 'datacenter')),
    ...each(template, 'project issue_type priority'),
    ...each(
      struct({ template, enable_update: boolean }, { templateBefore: 21 }),
      'summary description',
    ),
    labels: list(template),
    ...each(text, 'reopen_transition resolve_transition wont_fix_resolution'),
    reopen_duration: scalar('duration'),
    fields: dictionary({ kind: 'any' }),
  },
  { needs: [['project'], ['issue_type'], ['api_url', 'global.jira_api_url']] },
);

export const pagingIntegrations = {
  pagerduty_configs: pagerduty,
  opsgenie_configs: opsgenie,
  victorops_configs: victorops,
  pushover_configs: pushover,
  jira_configs: since(20, jira),
  incidentio_configs: since(21, incidentio),
};
