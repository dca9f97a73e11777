import { describe, expect, test } from '@jest/globals';
import { parseMatchers } from '../src/alertmanager/matchers.ts';
import {
  checkAlertmanagerConfig,
  describeFindings,
  isError,
  messageWithInnerPath,
} from '../src/index.ts';

const BASE = 'route: {receiver: a}\nreceivers: [{name: a}]\n';
const HOOK = 'url: "http://hook.example"';
const EMAIL = 'to: a, from: b, smarthost: "mail.example:25"';
const RELEASES = [17, 18, 19, 20, 21];

const receiver = (fields) => `route: {receiver: a}\nreceivers: [{name: a, ${fields}}]\n`;
const integration = (type, fields) => receiver(`${type}_configs: [{${fields}}]`);
const http = (fields) => integration('webhook', `${HOOK}, http_config: {${fields}}`);
const child = (fields) => `route: {receiver: a, routes: [{${fields}}]}\nreceivers: [{name: a}]\n`;
const interval = (fields) => `${BASE}time_intervals: [{name: t, time_intervals: [{${fields}}]}]`;
const global = (fields) => `${BASE}global: {${fields}}`;
const slackText = (text) => integration('slack', `api_url: "http://s.example", text: '${text}'`);

const check = (alertmanagerConfig, more = {}, options = {}) =>
  checkAlertmanagerConfig({ alertmanagerConfig, ...more }, options).map((finding) => ({
    ...finding,
    message: messageWithInnerPath(finding),
  }));
const acceptedBy = (config) =>
  RELEASES.filter((cortexMinor) => !check(config, {}, { cortexMinor }).some(isError));
const only = (severity, message, more = {}) => [
  expect.objectContaining({ severity, message: expect.stringMatching(message), ...more }),
];

test.each([
  integration('webhook', `${HOOK}, send_resolved: Off, max_alerts: 0x1_0`),
  integration('telegram', 'bot_token: 0123, chat_id: -100123'),
  integration('pushover', 'token: t, user_key: u, retry: 1.5m'),
  integration('webex', 'room_id: r, http_config: {bearer_token: t}'),
  integration('opsgenie', 'api_key: k, responders: [{name: n, type: Team}]'),
  `${integration('email', 'to: a')}global: {smtp_from: b, smtp_smarthost: "[::1]:25"}`,
  http('proxy_url: "socks5://proxy.example", no_proxy: a, tls_config: {cert: c, key: k}'),
  http('bearer_token_file: ""'),
  child(`matchers: ['{a="x,y", b=~c|d,}', 'e = f g'], group_by: [...], group_wait: 0`),
  child('match_re: {a: "x)(y"}, receiver: ""'),
  child('<<: {receiver: missing}, receiver: a'),
  interval('weekdays: ["Monday:friday"], days_of_month: ["1:-1"], location: Asia/Kolkata'),
  interval('times: [{start_time: "09:00", end_time: "24:00"}], months: [1, "may:12"]'),
  'route: {receiver: a, matchers: []}\nreceivers: [{name: a}]\nglobal:\ntemplates: ~',
])('finds nothing in %j', (config) => {
  expect(check(config)).toEqual([]);
});

test.each([
  [child('reciever: a'), /^route\.routes\[0\]\.reciever: unknown field; did you mean receiver\?$/],
  [`${BASE}group_by: [a]`, /indent it under route/],
  [child('receiver: A'), /no receiver is called "A"; did you mean a\?/],
  [child('mute_time_intervals: [night]'), /no time interval is called "night"/],
  [`${interval('')}\nmute_time_intervals: [{name: t}]`, /another time interval/],
  ['route: {receiver: a}\nreceivers: [{name: a}, {name: a}]', /another receiver/],
  ['route: {receiver: a, continue: yes}\nreceivers: [{name: a}]', /no next route/],
  ['route: {receiver: a, routes: [~]}\nreceivers: [{name: a}]', /entry is empty/],
  [child('continue: "true"'), /true or false/],
  [child('group_wait: 30'), /duration/],
  [child('repeat_interval: 0s'), /cannot be zero/],
  [child('group_by: [a, a]'), /twice/],
  [child('group_by: [a, ...]'), /every label/],
  [child('match: {a.b: c}'), /not a label name/],
  [child('match: {<<: {a: b}, a: c}'), /set twice/],
  [child('<<: {match: {a: b}}, match: {a: c}'), /set twice/],
  [child('<<: {group_wait: soon}, group_wait: 1s'), /duration/],
  [child('match_re: {a: "("}'), /regular expression/],
  [child('matchers: [a]'), /label name, one of/],
  [child(`matchers: ['a="b']`), /double quote/],
  [interval('weekdays: [mon]'), /did you mean monday/],
  [interval('weekdays: ["saturday:sunday"]'), /split this range/],
  [interval('days_of_month: ["-1:5"]'), /can end before/],
  [interval('years: ["2031:2030"]'), /swap/],
  [interval('times: [{start_time: "22:00", end_time: "06:00"}]'), /midnight/],
  [interval('location: europe/berlin'), /did you mean Europe\/Berlin/],
  [interval('years: [9223372036854775808]'), /must be a year/],
  [integration('webhook', 'url: "http://[::1][::1]"'), /host/],
  [interval('location: PST'), /time zone/],
  [
    integration('slack', 'api_url: hooks.example'),
    /^receivers\[0\]\.slack_configs\[0\]\.api_url: /,
  ],
  [integration('slack', 'channel: c'), /global\.slack_api_url/],
  [integration('webhook', 'url: "http://a b"'), /host/],
  [integration('webhook', 'url: "http://a/%"'), /%25/],
  [integration('webhook', `${HOOK}, max_alerts: -1`), /from 0/],
  [integration('email', 'to: a, from: b, smarthost: mail'), /host and a port/],
  [integration('email', `${EMAIL}, subject: s`), /headers.*Subject/],
  [integration('email', `${EMAIL}, body: b`), /html/],
  [integration('email', `${EMAIL}, headers: {To: a, TO: b}`), /twice/],
  [integration('telegram', 'bot_token: t, chat_id: "1"'), /whole number/],
  [integration('telegram', 'bot_token: t, chat_id: 0'), /needs chat_id/],
  [integration('pushover', 'token: t, user_key: u, expire: 1d'), /largest unit is h/],
  [integration('sns', 'topic_arn: t, phone_number: p'), /keep only one/],
  [integration('webex', 'room_id: r'), /authorization/],
  [integration('victorops', 'api_key: k, routing_key: r, custom_fields: {entity_id: x}'), /itself/],
  [`${integration('pagerduty', 'routing_key: k')}global: {pagerduty_url: ~}`, /needs url/],
  [http('basic_auth: {}, bearer_token: t'), /cannot be used with basic_auth/],
  [http('authorization: {type: Basic}'), /basic_auth/],
  [http('oauth2: {client_id: c}'), /needs token_url/],
  [http('tls_config: {cert: c}'), /needs key/],
  [http('tls_config: {min_version: tls12}'), /did you mean TLS12/],
  [http('no_proxy: a'), /needs proxy_url/],
  [`${BASE}templates: [dir/x.tmpl]`, /path/],
  [`${BASE}templates: ["[a"]`, /valid pattern/],
])('refuses %j', (config, message) => {
  expect(check(config)).toEqual(only('error', message));
  expect(acceptedBy(config)).toEqual([]);
});

test.each([
  [child(`matchers: ["a='b'"]`), /single quotes/],
  [child('matchers: [a==b]'), /second =/],
  [interval('months: [13]'), /1 to 12/],
  [integration('webhook', 'url: <secret>'), /placeholder/],
  [`${BASE}inhibit_rules: [{equal: [a]}]`, /no matchers/],
  [`${BASE}---\nbroken: [`, /second YAML document/],
  [`${BASE}templates: ["*.tmpl"]`, /matches no template file/],
  [slackText('{{ .Status'), /notifications will fail/],
  [slackText('{{ .Labels.a }}'), /no field \.Labels/],
  [slackText('{{ template "slack.default.txt" . }}'), /did you mean slack\.default\.text/],
])('warns about %j', (config, message) => {
  expect(check(config)).toEqual(only('warning', message));
  expect(acceptedBy(config)).toEqual(RELEASES);
});

describe('releases', () => {
  test.each([
    [http('http_headers: {X-A: {values: [b]}}'), [18, 19, 20, 21]],
    [integration('msteamsv2', 'webhook_url: "http://t.example"'), [20, 21]],
    [integration('webhook', `${HOOK}, timeout: 5s`), [20, 21]],
    [child(`matchers: ['"a.b"="c"']`), [20, 21]],
    [child('group_by: [a.b]'), [20, 21]],
    [integration('incidentio', HOOK), [21]],
    [integration('slack', 'app_token: t'), [21]],
    [integration('webhook', 'url: "{{ .ExternalURL }}"'), [21]],
    [integration('pagerduty', 'routing_key: k, details: {a: [b]}'), [21]],
    [integration('pagerduty', 'routing_key: k, details: {a: ~}'), [17, 18, 19, 20]],
    [integration('email', `${EMAIL}, auth_password_file: /p`), [17, 18, 19]],
    [http('basic_auth: {username_file: /u}'), [17, 18, 19, 20]],
    [global('smtp_auth_password_file: /p'), [17, 18, 19, 20]],
    [global('victorops_api_key_file: /p'), [17, 18, 19, 20]],
  ])('knows which accept %j', (config, releases) => {
    expect(acceptedBy(config)).toEqual(releases);
    expect(check(config)).toEqual(only('warning', /needs Cortex 1\.\d+/));
  });

  test('refuses what needs both an old and a new one', () => {
    const config = global('smtp_auth_password_file: /p, telegram_bot_token: t');
    expect(check(config).filter(isError)).toEqual(only('error', /no one Cortex release/));
  });
});

test.each([
  ...`slack.api_url slack.app_token pagerduty.routing_key pagerduty.service_key opsgenie.api_key
    victorops.api_key webhook.url pushover.user_key pushover.token telegram.bot_token
    telegram.chat_id msteams.webhook_url msteamsv2.webhook_url discord.webhook_url
    mattermost.webhook_url rocketchat.token rocketchat.token_id email.auth_password
    email.auth_secret incidentio.url incidentio.alert_source_token wechat.api_secret`
    .split(/\s+/)
    .map((place) => place.split('.'))
    .map(([type, name]) => [name, integration(type, `${name}_file: /f`)]),
  ...`basic_auth.username basic_auth.password authorization.credentials oauth2.client_secret
    oauth2.client_certificate_key tls_config.ca tls_config.cert tls_config.key`
    .split(/\s+/)
    .map((place) => place.split('.'))
    .map(([parent, name]) => [name, http(`${parent}: {${name}_file: /f}`)]),
  ['bearer_token', http('bearer_token_file: /f')],
  ...`slack_api_url slack_app_token opsgenie_api_key victorops_api_key wechat_api_secret
    smtp_auth_password smtp_auth_secret telegram_bot_token rocketchat_token rocketchat_token_id`
    .split(/\s+/)
    .map((name) => [name, global(`${name}_file: /f`)]),
])('refuses %s_file at its key, and points to variables (%#)', (name, config) => {
  expect(check(config, {}, { cortexMinor: 21 })).toContainEqual(
    ...only('error', new RegExp(`${name}_file: .*set ${name} to .*variables`), {
      position: expect.objectContaining({ offset: config.indexOf(`${name}_file`) }),
    }),
  );
});

describe('template files', () => {
  const calling = slackText('{{ template "mine" . }}');
  const templateFiles = { 'a.tmpl': '{{ define "mine" }}x{{ end }}' };
  const broken = { templateFiles: { 'a.tmpl': 'x\n{{ nope }}' } };

  test('an unlisted file counts, except in a raw upload', () => {
    expect(check(calling, { templateFiles })).toEqual([]);
    expect(
      describeFindings(check(calling, { templateFiles }, { listsTemplateFiles: false })),
    ).toMatch(/"mine" is not defined.*a\.tmpl.*never loaded/);
  });

  test('a broken file is an error where Cortex is sure to load it', () => {
    const place = {
      path: ['templateFiles', 'a.tmpl'],
      position: { offset: 5, line: 2, column: 4 },
    };
    expect(check(`${BASE}templates: ["*"]`, broken)).toEqual(only('error', /nope/, place));
    expect(check(BASE, { ...broken, scope: { team: 'a' } })).toEqual(only('error', /nope/, place));
    expect(check(BASE, broken)).toEqual(only('warning', /refuse the write/, place));
  });

  test.each(['dir/x.tmpl', '..', ''])('refuses the name %j', (name) => {
    expect(check(BASE, { templateFiles: { [name]: '' } })).toEqual(only('error', /path/));
  });

  test('points into a block scalar', () => {
    const config = `route: {receiver: a}
receivers:
- name: a
  slack_configs:
  - api_url: http://s.example
    text: |
      none
      {{ nope }}`;
    expect(check(config)[0].position).toMatchObject({ line: 8, column: 10 });
  });
});

describe('variables', () => {
  const variables = [{ name: 'V' }];

  test.each([
    integration('webhook', 'url: $(V), send_resolved: $(V)'),
    integration('telegram', 'bot_token: $(V), chat_id: $(V), parse_mode: $(V)'),
    child('receiver: $(V), matchers: [$(V)], group_wait: $(V)s'),
    'route: {receiver: b}\nreceivers: [{name: $(V)}]',
    slackText('$$(OTHER)'),
  ])('checks nothing that depends on the value in %j', (config) => {
    expect(check(config, { variables })).toEqual([]);
  });

  test('a quoted one cannot be a number', () => {
    const config = integration('telegram', 'bot_token: t, chat_id: "$(V)"');
    expect(check(config, { variables })).toEqual(only('error', /remove the quotes/));
  });

  test('warns about an undeclared one', () => {
    expect(check(slackText('see $(OTHER)'))).toEqual(
      only('warning', /\$\(OTHER\) stays as written/),
    );
  });
});

test.each([
  integration('slack', 'api_url: canary'),
  integration('slack', 'api_ulr: "http://canary.example"'),
  integration('slack', 'api_url:http://canary.example'),
  integration('pagerduty', 'routing_key: a,canary'),
  integration('pagerduty', 'routing_key: "{{ canary }}"'),
  integration('pagerduty', 'routing_key: a$(canary)'),
  integration('pagerduty', 'routing_key: *canary'),
  integration('pagerduty', 'routing_key: !!int canary'),
  integration('webhook', 'url: "{{ canary }}"'),
  http('basic_auth: canary'),
  receiver('slack_configs: ["http://canary.example"]'),
])('quotes no credential from %j', (config) => {
  expect(check(config)).not.toEqual([]);
  expect(JSON.stringify(check(config))).not.toContain('canary');
});

describe('fragments', () => {
  const scope = { team: 'a' };
  const root = (fields) => `route: {receiver: a, ${fields}}\nreceivers: [{name: a}]`;

  test("may rely on the base's global and templates", () => {
    expect(check(integration('email', 'to: a, from: b'), { scope })).toEqual(
      only('warning', /unless the base sets global\.smtp_smarthost/),
    );
    expect(check(slackText('{{ template "shared" . }}'), { scope })).toEqual(
      only('warning', /unless the base defines it/),
    );
  });

  test.each(
    [
      ['route: ['],
      ['receivers: [{name: a}]'],
      [global('')],
      [`${BASE}recievers: []`],
      [`${BASE}templates: a`],
      [`${BASE}templates: [dir/a]`],
      [`${BASE}inhibit_rules: [a]`],
      [`${BASE}inhibit_rules: [{source_matchers: a=b}]`],
      ['route: {receiver: a}\nreceivers: [{name: a}, ~]'],
      [root('routes: {}')],
      [root('matchers: [a=b]')],
      [root('matchers: a=b')],
      [root('match: {a: b}')],
      [root('mute_time_intervals: [t]')],
      [root('active_time_intervals: [t]')],
      [BASE, { 'a.tmpl': '{{ define "slack.default.title" }}x{{ end }}' }],
    ].map(([config, templateFiles]) => ({ config, templateFiles })),
  )('protects the tenant from $config', ({ config, templateFiles }) => {
    const errors = check(config, { scope, templateFiles }).filter(isError);
    expect(errors.map(({ protectsTenant }) => protectsTenant)).toContain(true);
  });

  test('leaves to Cortex a field that a later release may know', () => {
    expect(check(receiver('future_configs: [{}]'), { scope })).toEqual([
      expect.not.objectContaining({ protectsTenant: true }),
    ]);
  });

  test('a flood of errors hides no harm to the tenant', () => {
    const flood = Array.from({ length: 500 }, (_, index) => `x${index}: 1`).join(', ');
    const findings = check(`${receiver(flood)}global: {}`, { scope });
    expect(findings).toHaveLength(101);
    expect(findings.at(-1).protectsTenant).toBe(true);
  });
});

test.each(
  [
    ['{a="x,y", b!~c}', ['a', '=', 'x,y'], ['b', '!~', 'c']],
    [String.raw`a=~"\d\"\n"`, ['a', '=~', '\\d"\n']],
    [' a != b c ', ['a', '!=', 'b c']],
    [String.raw`{"a.b"="\xc3\xa9\t"}`, ['a.b', '=', 'é\t']],
  ].map(([text, ...matchers]) => ({ text, matchers })),
)('parses $text', ({ text, matchers }) => {
  expect(parseMatchers(text)).toEqual(
    matchers.map(([name, operator, value]) => ({ name, operator, value })),
  );
});
