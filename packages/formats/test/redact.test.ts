import { expect, test } from '@jest/globals';
import {
  mayHoldCredential,
  readConfigDocument,
  redactRefusal,
  wordsWithShortValues,
} from '../src/index.ts';

const content = (receiver) => ({
  config: readConfigDocument(`receivers: [{name: a, ${receiver}}]`).root,
  templateFiles: {},
});
const nobody = { own: undefined, ownValues: [], others: [], otherSecrets: [] };

test.each([
  ...['api_url', 'routing_key', 'bot_token', 'auth_password', 'credentials', 'secrets', 'chat_id'],
  ...[
    'values',
    'headers',
    'Authorization',
    'X-Api-Key',
    'Cookie',
    'passwd',
    'bearerTokenSecretRef',
  ],
])('a value under %s is hidden', (key) => {
  expect(mayHoldCredential(key)).toBe(true);
});

test.each(['name', 'receiver', 'channel', 'group_by', 'expr', ''])(
  'a value under %j is not hidden for its key',
  (key) => {
    expect(mayHoldCredential(key)).toBe(false);
  },
);

test.each([
  [
    'a header that only the schema knows to be secret',
    'webhook_configs: [{http_config: {proxy_connect_header: {X-Pass: [HUNTER2]}}}]',
  ],
  ['a cookie', 'email_configs: [{headers: {Cookie: HUNTER2}}]'],
  [
    'a header of any name',
    'webhook_configs: [{http_config: {http_headers: {X-A: {values: [HUNTER2]}}}}]',
  ],
  ['a field that the schema does not mark', 'telegram_configs: [{chat_id: HUNTER2}]'],
])('a refusal does not show %s', (_name, receiver) => {
  for (const context of [{ own: content(receiver) }, { others: [content(receiver)] }]) {
    expect(redactRefusal('cannot use HUNTER2', { ...nobody, ...context })).toBe('cannot use ***');
  }
});

test("someone else's short value does not uncover the author's secret around it", () => {
  const context = { ...nobody, ownValues: ['abcdeBOTfghij'], otherSecrets: ['BOT'] };
  expect(redactRefusal('cannot use abcdeBOTfghij', context)).toBe('cannot use ***');
});

test("a user's name does not garble the reason", () => {
  const own = content('email_configs: [{auth_username: alertmanager}]');
  const reason = 'error validating Alertmanager config';
  expect(redactRefusal(reason, { ...nobody, own })).toBe(reason);
});

const NO_ZONE = 'error validating Alertmanager config: unknown time zone Europe/Berlin';

test.each(['k', 'e', 'own', 'time', 'zone', 'g', 'http://alertmanager-hook/unknown'])(
  "the secret %j leaves Cortex's own words as they are",
  (secret) => {
    for (const context of [{ ownValues: [secret] }, { otherSecrets: [secret] }]) {
      expect(redactRefusal(NO_ZONE, { ...nobody, ...context })).toBe(NO_ZONE);
    }
  },
);

test.each([
  ['k', 'unknown time zone k', 'unknown time zone ***'],
  ['zone', 'unknown time zone zone', 'unknown time zone ***'],
  ['k9z', 'cannot take k9z for a key', 'cannot take *** for a key'],
  ['k', 'bad token, check the key', 'bad token, check the key'],
  ['be', 'slack: at most one url may be configured, not 2', 'slack: ***, not 2'],
  ['xconfigx', 'the configuration is wrong', 'the *** is wrong'],
])('the secret %j turns %j into %j', (secret, reason, shown) => {
  expect(redactRefusal(reason, { ...nobody, ownValues: [secret] })).toBe(shown);
});

test('a short value is masked inside the word that the config puts it in', () => {
  const source = { alertmanagerConfig: 'location: Europe/B$(ZONE)n' };
  const ownValues = ['erli', ...wordsWithShortValues(source, new Map([['ZONE', 'erli']]))];
  expect(redactRefusal('unknown time zone Europe/Berlin', { ...nobody, ownValues })).toBe(
    'unknown time zone ***',
  );
});
