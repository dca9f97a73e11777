import { routerOf } from '@crossplane-cortex/formats';
import { expect, test } from '@jest/globals';
import { load } from 'js-yaml';
import { annotated, errorsOf, faultsOf, HOOK, run, specOf } from './support/expansion.ts';

const ref = (key: string) => ({ name: 'keys', key });
const routingOf = (...notifications) => {
  const expansion = run({ notifications });
  expect(expansion.findings.filter(({ code }) => code !== 'retired-service')).toEqual([]);
  return specOf(expansion, 'AlertmanagerConfig');
};

/** With `<key>` where the provider would put the value of a Secret's key. */
function configOf(...notifications) {
  const { alertmanagerConfig, variables } = routingOf(...notifications);
  const fill = (text, { name, secretKeyRef }) =>
    text.replaceAll(`$(${name})`, `<${secretKeyRef.key}>`);
  return load(variables.reduce(fill, alertmanagerConfig));
}

const discord = (key: string, webhook_url = '$(URL)') => ({
  receiver: { discord_configs: [{ webhook_url }] },
  variables: [{ name: 'URL', secretKeyRef: ref(key) }],
});
const url = 'https://eu.example/';
const runbook = expect.stringContaining('.Annotations.runbook_url');

test.each([
  [
    'slack_configs',
    { slack: { channel: '#a', urlSecretRef: ref('k') } },
    { api_url: '<k>', channel: '#a', text: runbook },
  ],
  [
    'pagerduty_configs',
    { pagerduty: { url, routingKeySecretRef: ref('k') } },
    { routing_key: '<k>', url, details: { message: runbook } },
  ],
  [
    'opsgenie_configs',
    { opsgenie: { url, apiKeySecretRef: ref('k') } },
    { api_key: '<k>', api_url: url, description: runbook },
  ],
  [
    'msteamsv2_configs',
    { teams: { urlSecretRef: ref('k') } },
    { webhook_url: '<k>', text: runbook },
  ],
  [
    'msteams_configs',
    { teams: { urlSecretRef: ref('k'), type: 'Connector' } },
    { webhook_url: '<k>', text: runbook },
  ],
  [
    'email_configs',
    {
      email: {
        to: 'a@b.example',
        from: 'c@b.example',
        smarthost: 'b.example:25',
        username: 'u',
        passwordSecretRef: ref('k'),
        requireTls: false,
      },
    },
    {
      to: 'a@b.example',
      from: 'c@b.example',
      smarthost: 'b.example:25',
      auth_username: 'u',
      auth_password: '<k>',
      require_tls: false,
      text: runbook,
    },
  ],
  ['email_configs', { email: { to: 'a@b.example' } }, { to: 'a@b.example' }],
  ['webhook_configs', { webhook: { url }, sendResolved: false }, { url, send_resolved: false }],
  [
    'webhook_configs',
    { webhook: { urlSecretRef: ref('k'), bearerTokenSecretRef: ref('t') } },
    { url: '<k>', http_config: { authorization: { credentials: '<t>' } } },
  ],
])('a notification becomes %s (%#)', (list, fields, expected) => {
  const [, receiver] = configOf({ name: 'n', ...fields }).receivers;
  expect(Object.keys(receiver)).toEqual(['name', list]);
  expect(receiver[list]).toMatchObject([{ send_resolved: true, ...expected }]);
});

test.each([
  ['critical', 'shop', ['all', 'pages', 'shop-pages']],
  ['critical', 'shopping', ['all', 'pages']],
  ['page', 'a.b', ['all', 'dotted', 'pages']],
  ['warning', 'aXb', ['all']],
  ['', '', ['all']],
])('severity "%s" of service "%s" reaches %j', (severity, service, names) => {
  const { alertmanagerConfig } = routingOf(
    { ...HOOK, name: 'pages', severities: ['page', 'critical'] },
    { ...HOOK, name: 'shop-pages', severities: ['critical'], services: ['shop'] },
    { ...HOOK, name: 'dotted', services: ['a.b'] },
    { ...HOOK, name: 'all' },
  );
  const { certain } = routerOf(alertmanagerConfig)(new Map(Object.entries({ severity, service })));
  expect([...certain].sort()).toEqual(names.map((name) => `notify-${name}`));
});

test("grouping and timings are the notification's own", () => {
  const timings = { groupBy: ['pod'], groupWait: '1s', groupInterval: '2m', repeatInterval: '3h' };
  expect(configOf({ ...HOOK, ...timings }).route).toMatchObject({
    group_by: ['alertname', 'service', 'sloth_slo', 'severity'],
    routes: [{ group_by: ['pod'], group_wait: '1s', group_interval: '2m', repeat_interval: '3h' }],
  });
});

test('working hours make a route active, or with outside mute it', () => {
  const { route, time_intervals } = configOf(
    { ...HOOK, name: 'day', workingHours: { timeZone: 'Europe/Berlin' } },
    {
      ...HOOK,
      name: 'night',
      workingHours: {
        timeZone: 'UTC',
        days: ['sunday'],
        start: '00:00',
        end: '24:00',
        outside: true,
      },
    },
  );
  expect(route.routes).toEqual([
    { receiver: 'notify-day', continue: true, active_time_intervals: ['notify-day'] },
    { receiver: 'notify-night', continue: true, mute_time_intervals: ['notify-night'] },
  ]);
  const weekdays = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday'];
  expect(time_intervals).toEqual([
    {
      name: 'notify-day',
      time_intervals: [
        {
          location: 'Europe/Berlin',
          weekdays,
          times: [{ start_time: '09:00', end_time: '17:00' }],
        },
      ],
    },
    {
      name: 'notify-night',
      time_intervals: [
        {
          location: 'UTC',
          weekdays: ['sunday'],
          times: [{ start_time: '00:00', end_time: '24:00' }],
        },
      ],
    },
  ]);
});

test.each([
  [{ workingHours: { timeZone: 'Europe/Berln' } }, ['workingHours.timeZone']],
  [{ workingHours: { timeZone: 'europe/berlin' } }, ['workingHours.timeZone']],
  [{ workingHours: { timeZone: '+02:00' } }, ['workingHours.timeZone']],
  [{ workingHours: { timeZone: 'UTC', start: '22:00', end: '06:00' } }, ['workingHours.end']],
  [
    { workingHours: { timeZone: 'Mars', start: '17:00' } },
    ['workingHours.timeZone', 'workingHours.end'],
  ],
  [{ groupInterval: '0s', repeatInterval: '0s' }, ['groupInterval', 'repeatInterval']],
  [{ groupBy: ['a', 'a'] }, ['groupBy']],
  [
    { groupWait: 'soon', colour: 'red', groupInterval: '0s' },
    ['colour', 'groupWait', 'groupInterval'],
  ],
  [{ email: { to: 'a@b.example', smarthost: 'no-port' } }, ['email']],
  [{ slack: { url: 'https://hooks.example/secret' } }, ['slack.url', 'slack.urlSecretRef']],
  [{ raw: { receiver: {} } }, ['raw.receiver']],
  [{ raw: { receiver: { pigeon_configs: [{}] } } }, ['raw']],
])('%j is refused at %j', (fields, paths) => {
  expect(faultsOf(run({ notifications: [{ ...HOOK, ...fields }] }))).toEqual(
    paths.map((path) => `spec.notifications[0].${path}`),
  );
});

test.each([
  { discord_configs: [{ webhook_url: 'https://chat.example/hunter2' }] },
  { telegram_configs: [{ chat_id: 1, bot_token: 'hunter2' }] },
  {
    webhook_configs: [
      { url: '$(URL)', http_config: { basic_auth: { username: 'u', password: 'hunter2' } } },
    ],
  },
])(
  'a credential in a raw receiver is refused and not repeated, even under skip-validation (%#)',
  (receiver) => {
    const spec = { notifications: [{ name: 'n', raw: { ...discord('k'), receiver } }] };
    for (const expansion of [run(spec), run(spec, { xr: annotated('skip-validation', spec) })]) {
      expect(errorsOf(expansion)).toEqual([
        expect.stringContaining('raw.receiver: holds a credential'),
      ]);
      expect(JSON.stringify(expansion)).not.toContain('hunter2');
    }
  },
);

test('two notifications may give one variable name to different Secrets', () => {
  const { receivers } = configOf(
    { name: 'a-b', raw: discord('one') },
    { name: 'a_b', raw: discord('two') },
  );
  expect(receivers.slice(1)).toEqual([
    { name: 'notify-a-b', discord_configs: [{ webhook_url: '<one>' }] },
    { name: 'notify-a_b', discord_configs: [{ webhook_url: '<two>' }] },
  ]);
});

test("a raw receiver adds to a channel's list, and cannot take another's name", () => {
  const raw = {
    ...discord('k'),
    receiver: { name: 'discard', webhook_configs: [{ url: '$(URL)' }] },
  };
  expect(configOf({ ...HOOK, raw }).receivers[1]).toMatchObject({
    name: 'notify-hook',
    webhook_configs: [HOOK.webhook, { url: '<k>' }],
  });
});

test('more Secrets than an AlertmanagerConfig can hold are refused', () => {
  const variables = Array.from({ length: 130 }, (_, index) => ({
    name: index ? `V${index}` : 'URL',
    secretKeyRef: ref('k'),
  }));
  const notifications = ['a', 'b'].map((name) => ({ name, raw: { ...discord('k'), variables } }));
  expect(faultsOf(run({ notifications }))).toEqual(['spec.notifications']);
});

test('routeTeamAlerts scopes the routes by team alone', () => {
  const expansion = run({ notifications: [HOOK], routeTeamAlerts: true });
  expect(specOf(expansion, 'AlertmanagerConfig').scope).toEqual({ team: 'payments' });
});
