import { expect, test } from '@jest/globals';
import { clientOptionsOf } from '../src/index.ts';
import { ENDPOINT, plan, ref } from './support.ts';

const basicAuth = { usernameSecretRef: ref('user'), passwordSecretRef: ref('password') };
const tlsConfig = {
  serverName: 'name',
  caBundleSecretRef: ref('ca'),
  clientCertSecretRef: ref('cert'),
  clientKeySecretRef: ref('key'),
};
const secretHeaders = [{ name: 'X-Secret', secretKeyRef: ref('header') }];
const DEFAULTS = {
  tenantId: 'one',
  endpoint: ENDPOINT,
  alertmanagerEndpoint: ENDPOINT,
  tls: {},
  headers: {},
  retry: {},
};

test.each([
  ['nothing', {}, {}],
  ['a token', { bearerTokenSecretRef: ref('t') }, { auth: { type: 'bearer', token: '<t>' } }],
  [
    'a password',
    { basicAuth },
    { auth: { type: 'basic', username: '<user>', password: '<password>' } },
  ],
  ['TLS', { tlsConfig }, { tls: { serverName: 'name', ca: '<ca>', cert: '<cert>', key: '<key>' } }],
  [
    'headers',
    { additionalHeaders: { 'X-Plain': 'a' }, secretHeaders },
    { headers: { 'x-plain': 'a', 'x-secret': '<header>' } },
  ],
  [
    'addresses',
    { alertmanagerEndpoint: 'https://am.example/', paths: { rules: '/r' } },
    { alertmanagerEndpoint: 'https://am.example', paths: { rules: '/r' } },
  ],
  [
    'durations',
    {
      requestTimeout: '1m30s',
      retry: { maxAttempts: 2, initialBackoff: '50ms', maxBackoff: '2s' },
    },
    { timeoutMs: 90_000, retry: { maxAttempts: 2, initialBackoffMs: 50, maxBackoffMs: 2000 } },
  ],
  [
    'a rate limit',
    { rateLimit: { requestsPerSecond: 2 } },
    { rateLimit: { requestsPerSecond: 2 } },
  ],
])('the options of a config that sets %s', async (_, spec, expected) => {
  const options = await clientOptionsOf(plan({}, spec), async ({ ref }) => `<${ref.key}>`);
  expect(options).toEqual({ ...DEFAULTS, ...expected });
});

test('of several Secrets that fail, the first is reported and no other is read', async () => {
  const asked: string[] = [];
  const options = clientOptionsOf(
    plan({ basicAuth, tlsConfig, secretHeaders }),
    async ({ ref }) => {
      asked.push(ref.key);
      throw new Error(ref.key);
    },
  );
  await expect(options).rejects.toThrow('user');
  expect(asked).toEqual(['user']);
});
