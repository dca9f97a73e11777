import { inspect } from 'node:util';
import { describe, expect, test } from '@jest/globals';
import { type CortexClientOptions, normalizeEndpoint } from '../src/index.ts';
import { ACCEPTED, connect, failureOf, group, NO_GROUPS, serve } from './support.ts';

const BROKEN_PEM = '-----BEGIN CERTIFICATE-----\ncanary\n-----END CERTIFICATE-----\n';

test.each<[string, Partial<CortexClientOptions>]>([
  ['endpoint', { endpoint: 'canary.test:9009' }],
  ['endpoint', { endpoint: 'ftp://canary.test' }],
  ['endpoint', { endpoint: 'https://user:canary@cortex.test' }],
  ['endpoint', { endpoint: 'https://cortex.test?token=canary' }],
  ['alertmanagerEndpoint', { alertmanagerEndpoint: 'canary' }],
  ['paths.rules', { paths: { rules: '/canary/..' } }],
  ...['', '.', '..', '__markers__', 'user-index.json.gz', 'a|b', 'a/b', 'a\n', 'a'.repeat(151)].map(
    (tenantId): [string, Partial<CortexClientOptions>] => ['tenantId', { tenantId }],
  ),
  ['auth.token', { auth: { type: 'bearer', token: 'canary\r\nX: y' } }],
  ['auth.token', { auth: { type: 'bearer', token: '\n' } }],
  ['auth.username', { auth: { type: 'basic', username: 'canary:', password: '' } }],
  ['headers', { headers: { 'X-Key: canary': '' } }],
  ['headers.X-Key', { headers: { 'X-Key': 'canary\n' } }],
  ['headers.x-sCope-orgid', { headers: { 'x-sCope-orgid': 'canary' } }],
  ['headers.HOST', { headers: { HOST: 'canary' } }],
  ['headers.Transfer-Encoding', { headers: { 'Transfer-Encoding': 'canary' } }],
  ['headers.a', { headers: { A: 'canary', a: 'canary' } }],
  [
    'headers.Authorization',
    { headers: { authorization: 'canary' }, auth: { type: 'bearer', token: 'canary' } },
  ],
  ['tls.ca', { tls: { ca: 'canary' } }],
  ['tls.ca', { tls: { ca: BROKEN_PEM } }],
  ['tls', { tls: { key: 'canary' } }],
  ['tls.pinnedPublicKeys[0]', { tls: { pinnedPublicKeys: ['canary'] } }],
  [
    'tls.pinnedPublicKeys',
    { endpoint: 'http://cortex.test', tls: { pinnedPublicKeys: [`${'A'.repeat(43)}=`] } },
  ],
  ['HTTPS_PROXY', { env: { HTTPS_PROXY: 'socks5://user:canary@proxy.test' } }],
  ['timeoutMs', { timeoutMs: 0 }],
  ['retry.maxAttempts', { retry: { maxAttempts: 0 } }],
  ['rateLimit.requestsPerSecond', { rateLimit: { requestsPerSecond: 0 } }],
])('a bad %s is named, and its value is not: %j', async (field, options) => {
  const error = await failureOf((async () => connect('https://cortex.test', options))());
  expect(error.kind).toBe('InvalidOptions');
  expect(error.message).toBe(`${field}: ${error.problem}`);
  expect(error.field).toBe(
    field === 'HTTPS_PROXY' ? 'env' : field.replace(/(?<=^headers)\..*|\[0\]/, ''),
  );
  expect(inspect(error)).not.toContain('canary');
});

test.each([
  ['HTTPS://Cortex.Test:443//Prefix//a/', 'https://cortex.test/Prefix/a'],
  ['http://cortex.test:80/', 'http://cortex.test'],
  ['http://[::1]:443', 'http://[::1]:443'],
])('%s is normalised to %s', (url, expected) => {
  expect(normalizeEndpoint(url)).toBe(expected);
});

test('requests carry the tenant, the credentials and the extra headers', async () => {
  const { url, requests } = await serve(NO_GROUPS);
  const tenantId = "aZ0!-_.*'()";
  const auth = { type: 'bearer', token: 'abc\n' } as const;
  await connect(url, { tenantId, auth, headers: { 'X-Key': 'k' } }).listRuleGroups();
  await connect(url, { auth: { type: 'basic', username: 'ü', password: 'p:q' } }).listRuleGroups();
  expect(requests.map(({ headers }) => headers)).toMatchObject([
    { 'x-scope-orgid': tenantId, authorization: 'Bearer abc', 'x-key': 'k' },
    { authorization: 'Basic w7w6cDpx' },
  ]);
});

describe('arguments that are never sent', () => {
  test.each(['', '.', '..', '/', 'a/..', '\ud800'])(
    'the name %j, in any position',
    async (name) => {
      const { url, requests } = await serve(ACCEPTED);
      const client = connect(url);
      const errors = await Promise.all(
        [
          client.deleteRuleGroup('ns', name),
          client.deleteRuleGroup(name, 'g'),
          client.getRuleGroup('ns', name),
          client.setRuleGroup(name, group),
          client.setRuleGroup('ns', { ...group, name }),
        ].map(failureOf),
      );
      expect(errors.map(({ kind }) => kind)).toEqual(Array(5).fill('Refused'));
      expect(requests).toEqual([]);
    },
  );

  test.each([
    ['a long namespace', 'a'.repeat(256), {}],
    ['a namespace that is long once escaped', '('.repeat(86), {}],
    ['a namespace that Cortex would list under another name', '\na', {}],
    ['an invalid group label', 'ns', { labels: { 'a-b': 'x' } }],
    ['the group label __name__', 'ns', { labels: { __name__: 'x' } }],
    ['an indented multi-line group name', 'ns', { name: ' a\nb' }],
    ['an alert name that Cortex would empty', 'ns', { rules: [{ alert: '\n', expr: 'up' }] }],
    ['half a surrogate pair', 'ns', { labels: { a: '\udc00' } }],
  ])('%s', async (_, namespace, change) => {
    const { url, requests } = await serve(ACCEPTED);
    const error = await failureOf(connect(url).setRuleGroup(namespace, { ...group, ...change }));
    expect(error.kind).toBe('Refused');
    expect(requests).toEqual([]);
  });

  test('a namespace at the limit is written, and one past it can still be deleted', async () => {
    const { url, requests } = await serve(ACCEPTED);
    await connect(url).setRuleGroup(':'.repeat(255), group);
    await connect(url).deleteRuleGroup('a'.repeat(256), 'g');
    expect(requests).toHaveLength(2);
  });
});
