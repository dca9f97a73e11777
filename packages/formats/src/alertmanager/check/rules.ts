import type { RuleName } from '../schema/shape.ts';
import { checkHttp, checkOauth2 } from './http-rules.ts';
import { type Context, isSet, itemsAt, keyOf, type Value, valueAt } from './value.ts';

type Rule = (context: Context, value: Value, global: Value | undefined) => void;

const SLACK_APP_URL = 'https://slack.com/api/chat.postMessage';
const VICTOROPS_FIELDS = [
  'routing_key',
  'message_type',
  'state_message',
  'entity_display_name',
  'monitoring_tool',
  'entity_id',
  'entity_state',
];

/** What must hold between the fields of one map, beyond what the schema can say. */
export const RULES: Readonly<Record<RuleName, Rule>> = {
  http: checkHttp,
  oauth2: checkOauth2,
  global: checkGlobal,
  route: checkGrouping,
  inhibition: checkInhibition,
  timeRange: checkTimeRange,
  email: checkEmail,
  incidentio: checkIncidentio,
  slack: checkSlack,
  sns: checkSns,
  victorops: checkVictorops,
  webex: checkWebex,
};

function checkGlobal({ report }: Context, global: Value): void {
  const apiUrl = valueAt(global, 'slack_api_url');
  if (apiUrl?.text === undefined || !isSet(global, 'slack_app_token')) return;
  const appUrl = valueAt(global, 'slack_app_url') ?? { text: SLACK_APP_URL };
  if (appUrl.text === undefined || appUrl.text === apiUrl.text) return;
  report.error(
    'invalid-combination',
    keyOf(apiUrl),
    'cannot be used with slack_app_token; remove one of them',
  );
}

function checkGrouping({ report }: Context, route: Value): void {
  const labels = itemsAt(route, 'group_by').filter(({ text }) => text !== undefined);
  const seen = new Set<string | undefined>();
  for (const label of labels.filter(({ text }) => text !== '...')) {
    if (seen.has(label.text))
      report.error('duplicate-name', label, 'this label is listed twice; remove one');
    seen.add(label.text);
  }
  const wildcard = labels.find(({ text }) => text === '...');
  if (wildcard && seen.size > 0) {
    report.error(
      'invalid-combination',
      wildcard,
      '... already means every label; remove it, or the other labels',
    );
  }
}

function checkInhibition({ report }: Context, rule: Value): void {
  const selects = [...rule.fields].some(([name, { isSet }]) => name.includes('_match') && isSet);
  if (!selects && !rule.misspelt?.size) {
    report.warn(
      'empty-inhibition',
      rule,
      'has no matchers, so it inhibits nothing; add source and target matchers',
    );
  }
}

function checkTimeRange({ report }: Context, range: Value): void {
  const [start, end] = [valueAt(range, 'start_time')?.text, valueAt(range, 'end_time')?.text];
  if (start?.length === 5 && end?.length === 5 && start >= end) {
    report.error(
      'invalid-time-interval',
      range,
      'must end after it starts; split a range that passes midnight at 24:00',
    );
  }
}

function checkEmail({ report }: Context, email: Value, global: Value | undefined): void {
  const isThreaded = isSet(email, 'threading', 'enabled');
  const isSurelyThreaded = isThreaded && valueAt(email, 'threading', 'enabled')?.text !== undefined;
  const seen = new Set<string>();
  for (const [written, header] of valueAt(email, 'headers')?.fields ?? []) {
    // Go folds the case only of what is a valid header name.
    const name = /^[\w!#$%&'*+.^`|~-]+$/.test(written) ? written.toLowerCase() : written;
    if (seen.has(name))
      report.error('duplicate-name', keyOf(header), 'is set twice, in different case; remove one');
    seen.add(name);
    if (isSurelyThreaded && ['references', 'in-reply-to'].includes(name)) {
      report.error(
        'invalid-combination',
        keyOf(header),
        'threading sets this header; remove one of them',
      );
    }
  }
  const byDate = valueAt(email, 'threading', 'thread_by_date');
  if (isSurelyThreaded && !['none', 'daily', undefined].includes(byDate ? byDate.text : '')) {
    report.error(
      'invalid-value',
      byDate ?? email,
      'threading needs thread_by_date to be none or daily',
    );
  }
  const file = valueAt(global, 'smtp_auth_password_file');
  if (file?.isSet && !isSet(email, 'auth_password') && !isSet(email, 'auth_password_file')) {
    const advice = 'set auth_password to $(NAME), and name a Secret in variables';
    report.requires(email, 'a password from smtp_auth_password_file', { until: 19, advice });
  }
}

function checkIncidentio({ report }: Context, config: Value): void {
  const hasToken = isSet(config, 'alert_source_token') || isSet(config, 'alert_source_token_file');
  if (valueAt(config, 'http_config') && hasToken === authorizes(config)) {
    report.error(
      'invalid-combination',
      config,
      'needs either alert_source_token or http_config.authorization, not both',
    );
  }
}

function checkSlack({ report }: Context, slack: Value, global: Value | undefined): void {
  const update = valueAt(slack, 'update_message');
  // Without an api_url of its own, Alertmanager crashes on it.
  const isBot =
    isSet(slack, 'api_url') && (valueAt(slack, 'api_url')?.text ?? SLACK_APP_URL) === SLACK_APP_URL;
  if (update?.isSet && !isBot) {
    const message = `needs a bot token, and api_url: ${SLACK_APP_URL} beside it`;
    report.error('invalid-combination', keyOf(update), message);
  }
  const ownsHttp = valueAt(slack, 'http_config') !== undefined;
  if (!ownsHttp && global?.fields.get('http_config')?.isNull) {
    const advice = 'remove the empty global.http_config';
    report.requires(slack, 'Slack with no http_config at all', { until: 20, advice });
  }
  // With an authorization of its own it leaves the global token alone, and then needs a URL.
  const hasUrl = isSet(slack, 'api_url') || (authorizes(slack) && isSet(global, 'slack_api_url'));
  const usesToken = isSet(slack, 'app_token') || (isSet(global, 'slack_app_token') && !hasUrl);
  if (usesToken && authorizes(ownsHttp ? slack : global)) {
    report.error(
      'invalid-combination',
      slack,
      'an app token cannot be used with http_config.authorization; remove one',
    );
  }
}

function checkSns({ report }: Context, sns: Value): void {
  const targets = ['topic_arn', 'target_arn', 'phone_number'].filter((name) => isSet(sns, name));
  if (targets.length < 2) return;
  // Upstream's test lets all three through.
  const level = targets.length === 2 ? 'error' : 'warning';
  report.add(
    'invalid-combination',
    level,
    sns,
    `takes one of ${targets.join(' and ')}; keep only one`,
  );
}

function checkVictorops({ report }: Context, config: Value): void {
  for (const name of VICTOROPS_FIELDS) {
    const field = valueAt(config, 'custom_fields')?.fields.get(name);
    if (field)
      report.error(
        'reserved-name',
        keyOf(field),
        `Alertmanager sets ${name} itself; use another name`,
      );
  }
}

function checkWebex({ report }: Context, webex: Value): void {
  if (!authorizes(webex))
    report.error('missing-field', webex, "needs the bot's token in http_config.authorization");
}

/** A bearer token is turned into an authorization as the config is read. */
function authorizes(parent: Value | undefined): boolean {
  return ['authorization', 'bearer_token', 'bearer_token_file'].some((name) =>
    isSet(parent, 'http_config', name),
  );
}
