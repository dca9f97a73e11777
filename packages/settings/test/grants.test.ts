import { describe, expect, test } from '@jest/globals';
import { isBoundBy, mayReadSecret, requireGrants, secretUnavailable } from '../src/index.ts';
import { ENDPOINT, plan, providerConfig, ref, refusalOf } from './support.ts';

const grant = (namespace: string, tenantId: string) => ({
  namespaces: [namespace],
  tenantIds: [tenantId],
});

describe('whether the namespace team may use the tenant team-prod', () => {
  const refusalBy = (...specs: object[]) =>
    refusalOf(() =>
      requireGrants(
        specs.map((spec) => providerConfig(spec)),
        'team',
        'team-prod',
      ),
    );

  test.each([
    ['no restriction', undefined, true],
    ['an empty list', [], false],
    ['both names', [grant('team', 'team-prod')], true],
    ['globs', [grant('te*', '*-prod')], true],
    ['a tenant named after the namespace', [grant('*', '$(namespace)-*')], true],
    ['a tenant that must equal the namespace', [grant('*', '$(namespace)')], false],
    ['a prefix of the namespace', [grant('tea', 'team-prod')], false],
    [
      'each name in a grant of its own',
      [grant('team', 'other'), grant('other', 'team-prod')],
      false,
    ],
    ['a later grant', [grant('other', '*'), grant('team', '*')], true],
  ])('with %s', (_, tenants, isGranted) => {
    expect(refusalBy({ tenants })?.reason).toBe(isGranted ? undefined : 'TenantNotGranted');
  });

  test('one refusal outweighs a grant, and says what to add', () => {
    expect(refusalBy({ tenants: [grant('*', '*')] }, { tenants: [] })).toEqual({
      reason: 'TenantNotGranted',
      isDenial: true,
      message: expect.stringContaining('add {namespaces: [team], tenantIds: [team-prod]}'),
    });
  });
});

describe(`whether the grants for ${ENDPOINT}/eu bind a connection`, () => {
  test.each([
    [{ endpoint: `${ENDPOINT}/eu` }, true],
    [{ endpoint: 'http://cortex.example./eu/' }, true],
    [{ endpoint: `${ENDPOINT}/%65u` }, true],
    [{ endpoint: `${ENDPOINT}/eu/below` }, true],
    [{ paths: { rules: '/eu/api/v1/rules' } }, true],
    [{ paths: { alertmanager: '/eu/api/v1/alerts' } }, true],
    [{ endpoint: 'https://other.example', alertmanagerEndpoint: `${ENDPOINT}/eu` }, true],
    [{ endpoint: ENDPOINT }, false],
    [{ endpoint: `${ENDPOINT}/europe` }, false],
    [{ endpoint: `${ENDPOINT}:8443/eu` }, false],
    [{ endpoint: 'https://other.example/eu' }, false],
  ])('to %j: %s', (spec, isBound) => {
    for (const field of ['endpoint', 'alertmanagerEndpoint']) {
      expect(isBoundBy(providerConfig({ [field]: `${ENDPOINT}/eu` }), plan({}, spec))).toBe(
        isBound,
      );
    }
  });

  test('a config with no endpoint binds no other', () => {
    expect(isBoundBy(providerConfig({ tenants: [] }), plan())).toBe(false);
  });
});

describe('a Secret', () => {
  const request = (readerNamespace?: string, namespace?: string) => ({
    ref: ref('key', namespace),
    readerNamespace,
    field: 'spec.ref',
  });

  test.each([
    ['team', undefined, undefined, true],
    ['team', 'team', undefined, true],
    [undefined, 'other', undefined, true],
    ['team', 'other', undefined, false],
    ['team', 'other', '', false],
    ['team', 'other', 'team-*', false],
    ['team', 'other', 'a, te*', true],
  ])('read from %s in %s, which admits %j: %s', (reader, namespace, admitted, isAllowed) => {
    const annotations =
      admitted === undefined ? undefined : { 'cortexmetrics.io/allowed-namespaces': admitted };
    expect(mayReadSecret(request(reader, namespace), annotations)).toBe(isAllowed);
  });

  test('of another namespace gets one message, whether it is absent or denied', () => {
    const absent = secretUnavailable(request('team', 'other'), 'absent');
    const denied = secretUnavailable(request('team', 'other'), 'denied');
    expect(absent.message).toBe(denied.message);
    expect([absent.isDenial, denied.isDenial]).toEqual([false, true]);
  });
});
