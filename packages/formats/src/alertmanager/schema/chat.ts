import { integrations } from './integration.ts';
import {
  boolean,
  choice,
  each,
  forbiddenFile,
  list,
  scalar,
  secret,
  secretUrl,
  since,
  struct,
  template,
  text,
  url,
} from './shape.ts';

// Before Cortex forbade this file, Alertmanager refused a config that relied on it.
const webhook = { webhook_url: secretUrl, webhook_url_file: forbiddenFile };
const needsWebhook = { needs: [['webhook_url']] };

const cardFields = { title: template, value: template, short: boolean };
const cardField = struct(cardFields, { needs: [['title'], ['value']] });

const slackAction = struct(
  {
    ...each(template, 'type text url style name value'),
    confirm: struct(each(template, 'text title ok_text dismiss_text'), { needs: [['text']] }),
  },
  { needs: [['type'], ['text'], ['url', 'name']] },
);

const slack = integrations(
  {
    api_url: secretUrl,
    api_url_file: forbiddenFile,
    app_token: since(21, secret),
    app_token_file: since(21, forbiddenFile),
    app_url: since(21, url),
    ...each(template, 'channel username color title title_link pretext text footer fallback'),
    ...each(template, 'callback_id icon_emoji icon_url image_url thumb_url'),
    message_text: since(21, template),
    ...each(boolean, 'short_fields link_names'),
    fields: list(cardField),
    actions: list(slackAction),
    mrkdwn_in: list(text),
    timeout: since(21, scalar('timeout')),
    update_message: since(22, boolean),
  },
  {
    needs: [
      ['api_url', 'app_token', 'global.slack_api_url', 'global.slack_app_token'],
      ['app_url', 'global.slack_app_url'],
    ],
    exclusive: [['api_url', 'app_token']],
    rule: 'slack',
    hints: { url: 'use api_url', webhook_url: 'use api_url', message: 'use text' },
  },
);

const discord = integrations(
  {
    ...webhook,
    ...each(template, 'title message'),
    ...each(since(20, template), 'content username avatar_url'),
  },
  needsWebhook,
);

const telegram = integrations(
  {
    api_url: url,
    bot_token: secret,
    bot_token_file: forbiddenFile,
    chat_id: scalar('integer'),
    chat_id_file: since(21, forbiddenFile),
    message_thread_id: since(20, scalar('integer')),
    message: template,
    disable_notifications: boolean,
    parse_mode: choice('Markdown', 'MarkdownV2', 'HTML', ''),
  },
  { needs: [['bot_token', 'global.telegram_bot_token'], ['chat_id']] },
);

const webex = integrations(
  { api_url: url, ...each(template, 'message room_id') },
  { needs: [['room_id'], ['api_url', 'global.webex_api_url']], rule: 'webex' },
);

const wechat = integrations(
  {
    api_url: url,
    api_secret: secret,
    api_secret_file: since(21, forbiddenFile),
    ...each(template, 'corp_id message to_user to_party to_tag agent_id'),
    message_type: choice('text', 'markdown', ''),
  },
  {
    needs: [
      ['api_url', 'global.wechat_api_url'],
      ['api_secret', 'global.wechat_api_secret'],
      ['corp_id', 'global.wechat_api_corp_id'],
    ],
  },
);

// Upstream gives these fields no YAML names, so they are Go's names in lower case.
const rocketchatAction = struct({
  ...each(template, 'type text url msg'),
  ...each(text, 'imageurl webviewheightratio msgprocessingtype'),
  ...each(boolean, 'iswebview msginchatwindow'),
});

const rocketchat = integrations(
  {
    api_url: url,
    ...each(secret, 'token token_id'),
    ...each(forbiddenFile, 'token_file token_id_file'),
    ...each(template, 'channel color title title_link text emoji icon_url image_url thumb_url'),
    ...each(boolean, 'short_fields link_names'),
    fields: list(struct(cardFields)),
    actions: list(rocketchatAction),
  },
  {
    needs: [
      ['token', 'global.rocketchat_token'],
      ['token_id', 'global.rocketchat_token_id'],
    ],
    emptyCounts: true,
  },
);

const mattermostAttachment = struct({
  ...each(template, 'fallback color pretext text author_name author_link author_icon'),
  ...each(template, 'title title_link thumb_url footer footer_icon image_url'),
  fields: list(cardField),
});

const mattermost = integrations(
  {
    ...webhook,
    ...each(template, 'channel username text icon_url icon_emoji type'),
    ...each(since(22, template), 'fallback color pretext author_name author_link author_icon'),
    ...each(since(22, template), 'title title_link thumb_url footer footer_icon image_url'),
    fields: since(22, list(cardField)),
    attachments: list(mattermostAttachment),
    props: struct({ card: template }),
    priority: struct({
      priority: template,
      ...each(boolean, 'requested_ack persistent_notifications'),
    }),
  },
  { needs: [['webhook_url', 'global.mattermost_webhook_url']] },
);

export const chatIntegrations = {
  slack_configs: slack,
  discord_configs: discord,
  telegram_configs: telegram,
  webex_configs: webex,
  wechat_configs: wechat,
  msteams_configs: integrations(
    { ...webhook, ...each(template, 'title summary text') },
    needsWebhook,
  ),
  msteamsv2_configs: since(
    20,
    integrations({ ...webhook, ...each(template, 'title text') }, needsWebhook),
  ),
  rocketchat_configs: since(20, rocketchat),
  mattermost_configs: since(21, mattermost),
};
