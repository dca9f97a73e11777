import { expect, test } from '@jest/globals';
import { findingsIn, manifest, ruleGroup, stream } from './support.ts';

const A = 'https://a.example';
const B = 'https://b.example';

/** A group and a base config, which reach the tenant `one` through configs of their own. */
function team(name: string, config: object | undefined, own = {}, spec = {}) {
  const tenantConfigRef = { name };
  const providerConfigRef = { kind: 'ClusterProviderConfig', name };
  const alertmanagerConfig = 'route: {receiver: a}\nreceivers: [{name: a}]\n';
  const tenantConfig = manifest(
    'TenantConfig',
    name,
    { tenantId: 'one', ...own },
    { providerConfigRef },
  );
  return [
    ...(config ? [{ ...tenantConfig, kind: providerConfigRef.kind, spec: config }] : []),
    tenantConfig,
    ruleGroup(name, { tenantConfigRef, groupName: 'g' }, spec),
    manifest('AlertmanagerConfig', name, { tenantConfigRef, alertmanagerConfig }, spec),
  ];
}

const BOTH = ['RuleGroup', 'AlertmanagerConfig'];

test.each([
  ['the same endpoint, spelt otherwise', team('y', { endpoint: 'HTTPS://A.example:443//' }), BOTH],
  ['the same endpoint, and no provider config', team('y', undefined, { endpoint: A }), BOTH],
  ['the usual paths', team('y', { endpoint: A, paths: { rules: '/api/v1/rules/' } }), BOTH],
  ['another endpoint', team('y', { endpoint: B }), []],
  ['another tenant', team('y', { endpoint: A }, { tenantId: 'two' }), []],
  ['no known endpoint', team('y', undefined), []],
  [
    'another ruler behind the same gateway',
    team('y', { endpoint: A, paths: { rules: '/eu/api/v1/rules' } }),
    ['AlertmanagerConfig'],
  ],
  ['another Alertmanager', team('y', { endpoint: A, alertmanagerEndpoint: B }), ['RuleGroup']],
  [
    'the same Alertmanager alone',
    team('y', { endpoint: B, alertmanagerEndpoint: A }),
    ['AlertmanagerConfig'],
  ],
  ['observers', team('y', { endpoint: A }, {}, { managementPolicies: ['Observe'] }), []],
  ['paused resources', team('y', { endpoint: A }, {}, { suspend: true }), BOTH],
])('which targets clash with %s', async (_, second, kinds) => {
  const findings = await findingsIn({ 'a.yaml': stream(...team('x', { endpoint: A }), ...second) });
  const errors = findings.filter(({ severity }) => severity === 'error');
  expect(errors.map(({ message }) => message)).toEqual(
    kinds.map((kind) => expect.stringMatching(`^${kind} x .* only one can own it`)),
  );
});
