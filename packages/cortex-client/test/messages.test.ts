import { inspect } from 'node:util';
import { expect, test } from '@jest/globals';
import { credentialsOf } from '../src/index.ts';
import { connect, document, everyCall, failureOf, group, inTurn, serve } from './support.ts';

const base64 = (text: string) => Buffer.from(text).toString('base64');

const ECHOES: Record<string, (secret: string) => string> = {
  raw: (secret) => secret,
  'cut short': (secret) => `${secret.slice(0, 12)}...`,
  JSON: (secret) => JSON.stringify(JSON.stringify(secret)),
  URL: encodeURIComponent,
  unicode: (secret) =>
    secret.replace(/./gs, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`),
  HTML: (secret) => secret.replace(/\W/g, (c) => `&#${c.charCodeAt(0)};`),
  hex: (secret) => Buffer.from(secret).toString('hex'),
  base64,
  'base64 after one byte': (secret) => base64(`x${secret}y`),
  'base64 after two bytes': (secret) => base64(`xx${secret}y`),
};

test.each(Object.entries(ECHOES))(
  'a credential echoed in %s form is not quoted',
  async (_, echo) => {
    const secret = 'Zq7"vX: 9/k+Wd3~Lm0';
    const password = 'Zq7\n"vX": 9kWd3Lm0';
    for (const [value, options] of [
      [secret, { auth: { type: 'bearer', token: secret } }],
      [password, { auth: { type: 'basic', username: 'me', password } }],
      [secret, { headers: { 'X-Key': secret } }],
      ['hunter2', { headers: { 'X-Key': 'hunter2' } }],
      ['k9!', { headers: { 'X-Key': 'k9!' } }],
    ] as const) {
      const { url } = await serve([400, `rejected ${echo(value)} today`]);
      const error = await failureOf(connect(url, options).setRuleGroup('ns', group));
      expect(error.message).toBe(
        "Cortex refused the rule group (HTTP 400); its reason is in Cortex's log",
      );
    }
  },
);

test('a user name is never quoted, though it is no credential by itself', async () => {
  const auth = { type: 'basic', username: 'robot-user', password: 'pass' } as const;
  const { url } = await serve([401, 'unknown robot-user']);
  expect((await failureOf(connect(url, { auth }).listRuleGroups())).message).not.toContain('robot');
  expect(credentialsOf({ endpoint: url, tenantId: 'a', auth, headers: { 'X-Empty': '' } })).toEqual(
    ['pass', 'robot-user:pass', base64('robot-user:pass')],
  );
});

test.each([
  ['unknown time zone', ': unknown time zone'],
  ['unknown password k', "; its reason is in Cortex's log"],
])('with a very short password, %j is quoted whole or not at all', async (reason, ending) => {
  const { url } = await serve([400, reason]);
  const client = connect(url, { auth: { type: 'basic', username: 'me', password: 'k' } });
  expect((await failureOf(client.setRuleGroup('ns', group))).message).toBe(
    `Cortex refused the rule group (HTTP 400)${ending}`,
  );
});

test('a reason that shows no credential is quoted, on one line', async () => {
  const { url } = await serve([400, 'group "g":\n\tinvalid label name: a-b\n']);
  const client = connect(url, {
    auth: { type: 'basic', username: 'me', password: 'Zq7vX9kWd3Lm0' },
    headers: { 'X-Debug': '1' },
  });
  expect((await failureOf(client.setRuleGroup('ns', group))).message).toBe(
    'Cortex refused the rule group (HTTP 400): group "g": invalid label name: a-b',
  );
});

test.each([200, 400, 401, 404, 500])(
  'only detail holds the text of an Alertmanager answer with status %d',
  async (status) => {
    const logs: unknown[] = [];
    const body = 'cannot unmarshal `canary\n": x';
    const client = connect((await serve([status, body])).url, {
      auth: { type: 'bearer', token: 'canary' },
      logger: { debug: (...entry) => logs.push(entry) },
      onRequest: (record) => logs.push(record),
    });
    const errors = [
      await failureOf(client.setAlertmanagerConfig({ ...document, config: 'canary' })),
      await failureOf(client.getAlertmanagerConfig()),
      await failureOf(client.deleteAlertmanagerConfig()),
    ];
    const shown = [errors, logs, client];
    expect(logs.length).toBeGreaterThanOrEqual(6);
    expect(inspect(shown, { depth: null }) + JSON.stringify(shown)).not.toContain('canary');
    expect(errors[0]?.detail).toBe(status === 200 ? undefined : body);
  },
);

test.each([
  ['an HTML page', '<html>canary</html>', 'text/plain'],
  ['another content type', 'canary', 'text/html'],
  ["JSON that is not Cortex's", '{"message":"canary"}', 'application/json'],
  ['a long text', 'canary '.repeat(100_000), 'text/plain'],
])('%s is not quoted', async (_, body, type) => {
  const { url } = await serve([500, body, { 'content-type': type }]);
  const error = await failureOf(connect(url).listRuleGroups());
  expect(error.message).not.toContain('canary');
  expect(error.detail).toBe(body.slice(0, 8192).trim());
});

test('two reports of one fault give the same message', async () => {
  const report = (n: number) =>
    JSON.stringify({
      status: 'error',
      error: `2026-01-0${n}T10:00:0${n}Z read tcp 192.0.2.1:5000${n}->192.0.2.${n}:443: reset after ${n}.5s, request id: AB${n}`,
    });
  const { url } = await serve(inTurn([500, report(1)], [500, report(2)]));
  const first = await failureOf(
    everyCall.deleteRuleGroup(connect(url, { retry: { maxAttempts: 1 } })),
  );
  const second = await failureOf(everyCall.deleteRuleGroup(connect(url)));
  expect(first.message).toContain('reset');
  expect(second.message).toBe(first.message);
});
