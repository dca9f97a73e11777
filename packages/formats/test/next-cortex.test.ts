import { expect, test } from '@jest/globals';
import { checkAlertmanagerConfig } from '../src/index.ts';

const HOOK = 'url: "http://hook.example"';
const receiver = (fields, rest = '') =>
  `route: {receiver: a}\nreceivers: [{name: a, ${fields}}]\n${rest}`;
const slack = (fields) => receiver(`slack_configs: [{api_url: "http://s.example", ${fields}}]`);
const codesOf = (alertmanagerConfig, cortexMinor?) =>
  checkAlertmanagerConfig({ alertmanagerConfig }, { cortexMinor }).map(
    ({ severity, code }) => `${severity} ${code}`,
  );

test.each([
  receiver('labels: {tier: "1"}'),
  receiver(`webhook_configs: [{${HOOK}, payload: {text: "{{ .Status }}", tags: [a]}}]`),
  receiver(
    'slack_configs: [{api_url: "https://slack.com/api/chat.postMessage", update_message: true}]',
  ),
  receiver(
    'mattermost_configs: [{webhook_url: "http://m.example", title: a, fields: [{title: a, value: b}]}]',
  ),
  receiver(
    'mattermost_configs: [{channel: a}]',
    'global: {mattermost_webhook_url: "http://m.example"}',
  ),
  receiver('sns_configs: [{topic_arn: a, use_aws_http_client: true}]'),
  receiver('', `event_recorder: {webhook_outputs: [{${HOOK}, workers: 2}]}`),
])("what Cortex's main branch adds passes only when it is asked for: %s", (config) => {
  expect(codesOf(config, 22)).toEqual([]);
  expect(codesOf(config, 30)).toEqual([]);
  for (const cortexMinor of [undefined, 21])
    expect(codesOf(config, cortexMinor)).toContain('error needs-newer-cortex');
});

test.each([
  [slack('update_message: true'), ['error invalid-combination']],
  [slack('update_message: false'), []],
  [receiver('mattermost_configs: [{channel: a}]'), ['error missing-field']],
  [receiver('', 'event_recorder: {kafka_outputs: [{brokers: [a]}]}'), ['error missing-field']],
])('for 1.22, %s gives %j', (config, codes) => {
  expect(codesOf(config, 22)).toEqual(codes);
});

test('its template functions pass in a file, which Cortex parses when it stores it', () => {
  const templateFiles = {
    'a.tmpl': '{{ define "a" }}{{ dict "a" (append (list 1) now) }}{{ end }}',
  };
  const source = { alertmanagerConfig: receiver('', 'templates: [a.tmpl]'), templateFiles };
  expect(checkAlertmanagerConfig(source, { cortexMinor: 22 })).toEqual([]);
  expect(checkAlertmanagerConfig(source)).toMatchObject(
    Array(4).fill({ severity: 'error', code: 'needs-newer-cortex', versions: { since: 22 } }),
  );
});
