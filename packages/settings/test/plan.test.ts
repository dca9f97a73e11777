import { describe, expect, test } from '@jest/globals';
import { ENDPOINT, plan, ref, refusalOf } from './support.ts';

const bearer = (key: string) => ({ bearerTokenSecretRef: ref(key) });
const basic = { basicAuth: { usernameSecretRef: ref('user'), passwordSecretRef: ref('password') } };
const certificate = (whose: string) => ({
  tlsConfig: { clientCertSecretRef: ref(`${whose}.crt`), clientKeySecretRef: ref(`${whose}.key`) },
});
const keysOf = (secrets: object) => Object.values(secrets).flatMap((each) => each?.ref.key ?? []);

describe('the endpoint', () => {
  test.each([
    ['is the pinned one', {}, {}],
    ['may be repeated in another spelling', { endpoint: 'HTTPS://Cortex.example:443/' }, {}],
    [
      "is the TenantConfig's where none is pinned",
      { endpoint: `${ENDPOINT}/` },
      { endpoint: undefined },
    ],
  ])('%s', (_, own, central) => {
    expect(plan(own, central)).toMatchObject({
      endpoint: ENDPOINT,
      alertmanagerEndpoint: ENDPOINT,
    });
  });

  test.each([
    ['another host', { endpoint: 'https://other.example' }, {}, 'pins the endpoint'],
    ['another scheme', { endpoint: 'http://cortex.example' }, {}, 'pins the endpoint'],
    ['a path below the pin', { endpoint: `${ENDPOINT}/a` }, {}, 'pins the endpoint'],
    ['none at all', {}, { endpoint: undefined }, 'set it here or in ClusterProviderConfig central'],
    ['one that is no URL', {}, { endpoint: 'https://a:99999' }, 'must be an http or https URL'],
  ])('is refused with %s', (_, own, central, message) => {
    expect(refusalOf(() => plan(own, central))).toEqual({
      reason: 'InvalidSettings',
      isDenial: false,
      message: expect.stringContaining(message),
    });
  });
});

test.each([
  ['nobody has any', {}, {}, 'none', []],
  ['only the provider config has some', {}, bearer('central'), 'bearer', ['central']],
  ['both have a token', bearer('own'), bearer('central'), 'bearer', ['own']],
  ['the methods differ', basic, bearer('central'), 'basic', ['user', 'password']],
  ['the TenantConfig opts out', { authMethod: 'none' }, bearer('central'), 'none', []],
  [
    'authMethod chooses',
    { ...basic, ...bearer('own'), authMethod: 'bearer' },
    {},
    'bearer',
    ['own'],
  ],
  [
    'both have a certificate',
    certificate('own'),
    certificate('central'),
    'mtls',
    ['own.crt', 'own.key'],
  ],
  [
    'a token meets a certificate',
    bearer('own'),
    certificate('central'),
    'bearer',
    ['own', 'central.crt', 'central.key'],
  ],
])('the credentials where %s', (_, own, central, authMethod, keys) => {
  const { authMethod: method, secrets } = plan(own, central);
  expect([method, keysOf(secrets)]).toEqual([authMethod, keys]);
});

describe.each([
  ['insecureSkipVerify', true],
  ['serverName', 'other.example'],
  ['caBundleSecretRef', ref('ca')],
])("a TenantConfig's tlsConfig.%s", (field, value) => {
  const own = { tlsConfig: { [field]: value } };

  test.each([
    ['a token', bearer('central')],
    ['a password', basic],
    ['a client certificate', certificate('central')],
    ['a secret header', { secretHeaders: [{ name: 'X-Key', secretKeyRef: ref('key') }] }],
  ])('is refused where the provider config has %s', (_, central) => {
    expect(refusalOf(() => plan(own, central))).toMatchObject({
      reason: 'InvalidSettings',
      message: expect.stringContaining(`TenantConfig own, spec.forProvider.tlsConfig.${field}:`),
    });
  });

  test('is taken beside credentials of its own', () => {
    const { tls, secrets } = plan({ ...own, ...bearer('own') });
    expect({ ...tls, caBundleSecretRef: secrets.ca?.ref }).toEqual(own.tlsConfig);
  });
});

test('a TenantConfig may make trust stricter beside central credentials', () => {
  const tlsConfig = { insecureSkipVerify: false, pinnedPublicKeys: ['pin'] };
  expect(plan({ tlsConfig }, bearer('central')).tls).toEqual(tlsConfig);
});

test("the provider config's trust wins", () => {
  const trust = (whose: string, insecureSkipVerify: boolean) => ({
    tlsConfig: { insecureSkipVerify, serverName: whose, caBundleSecretRef: ref(whose) },
  });
  expect(plan(trust('own', true), trust('central', false))).toMatchObject({
    tls: { insecureSkipVerify: false, serverName: 'central' },
    secrets: { ca: { ref: { key: 'central' } } },
  });
});

test('headers come from both, and the provider config wins a clash in any case of letters', () => {
  const { headers } = plan(
    {
      additionalHeaders: { 'X-Own': 'own' },
      secretHeaders: [{ name: 'X-BOTH', secretKeyRef: ref('own') }],
    },
    { additionalHeaders: { 'x-Both': 'central' } },
  );
  expect(Object.fromEntries(headers)).toEqual({ 'x-own': 'own', 'x-both': 'central' });
});

test.each([
  ['TenantConfig own, spec.forProvider', 'tenantConfig', 'team', plan(bearer('t'))],
  ['ProviderConfig central, spec', 'providerConfig', 'team', plan({}, bearer('t'), 'team')],
  ['ClusterProviderConfig central, spec', 'providerConfig', undefined, plan({}, bearer('t'))],
])('a reference in %s says who makes it', (where, source, readerNamespace, { secrets }) => {
  const field = `${where}.bearerTokenSecretRef`;
  expect(secrets.token).toEqual({ ref: ref('t'), source, readerNamespace, field });
});
