// biome-ignore-all lint/suspicious/noTemplateCurlyInString: ${…} is the input's syntax for CEL
import { describeFinding } from '@crossplane-cortex/formats';
import { expect, test } from '@jest/globals';
import { load } from 'js-yaml';
import { expand, isRoutingChildName } from '../src/index.ts';
import { example, input, ofKind, RULE, run, specOf } from './support/expansion.ts';

test('the example gives its groups and routes, tied together', () => {
  const expansion = expand({
    xr: { ...example, metadata: { ...example.metadata, generation: 7 } },
    input,
  });
  const [tenant, , , group, , routing] = expansion.children.map(({ resource }) => resource);
  expect(expansion.findings).toEqual([]);
  expect(tenant.spec).toEqual({
    forProvider: { tenantId: 'payments' },
    providerConfigRef: { kind: 'ClusterProviderConfig', name: 'default' },
  });
  expect(group.metadata.annotations).toEqual({
    'cortexmetrics.io/source-generation': '7',
    'cortexmetrics.io/team': 'team=payments',
  });
  expect(
    ofKind(expansion, 'RuleGroup').map(({ resource }) => resource.spec.forProvider.groupName),
  ).toEqual(['checkout.pack.http', 'checkout.slo.availability', 'queue', 'slo.long-windows']);
  expect(group.spec.forProvider).toMatchObject({
    tenantConfigRef: { name: tenant.metadata.name },
    namespace: 'teammonitoring.payments.payments',
    groupName: 'queue',
  });
  expect(routing.spec.forProvider.scope).toEqual({
    team: 'payments',
    declared_by: 'TeamMonitoring.payments',
  });
  expect(routing.spec.forProvider.variables.map(({ secretKeyRef }) => secretKeyRef)).toEqual([
    { name: 'chat', key: 'url' },
    { name: 'paging', key: 'key' },
  ]);
});

test('an empty XR gives only the TenantConfig', () => {
  expect(run({ crossplane: { resourceRefs: [] }, notifications: [] }).children).toHaveLength(1);
});

test('routing labels are forced onto each rule, with a warning where they replace one', () => {
  const rules = [
    { ...RULE, labels: { team: 'other', a: 'b' } },
    { record: 'r', expr: 1 },
  ];
  const expansion = run({ ruleGroups: [{ name: 'g', query_offset: '1m', rules }] });
  expect(specOf(expansion, 'RuleGroup')).toMatchObject({ queryOffset: '1m' });
  expect(specOf(expansion, 'RuleGroup').rules.map(({ labels }) => labels)).toEqual([
    { team: 'payments', a: 'b', declared_by: 'TeamMonitoring.payments' },
    { team: 'payments' },
  ]);
  expect(expansion.findings.map(describeFinding)).toEqual([
    expect.stringContaining('spec.ruleGroups[0].rules[0].labels.team'),
    expect.stringContaining('spec.notifications: there are none'),
  ]);
});

test("a user's text stays text in the Alertmanager config", () => {
  const slack = { channel: '{{ .X }} $(A)', urlSecretRef: { name: 's', key: 'k' } };
  const expansion = run({ notifications: [{ name: 'a: b', severities: ['p.1', 'a"|b'], slack }] });
  const config = load(specOf(expansion, 'AlertmanagerConfig').alertmanagerConfig);
  const matchers = ['severity=~"a\\"\\\\|b|p\\\\.1"'];
  expect(config.route.routes).toEqual([
    { receiver: 'notify-a: b', matchers, continue: true },
    { receiver: 'base', continue: true, routes: [{ receiver: 'discard', matchers }] },
  ]);
  expect(config.receivers[1].slack_configs[0].channel).toBe('{{ "{{" }} .X }} $$(A)');
});

test('names are valid and unique, whatever the groups are called and however they are ordered', () => {
  const groups = ['a/b', 'a-b', 'A B', '告警', 'x'.repeat(200), `${'x'.repeat(200)}y`].map(
    (name) => ({ name, rules: [RULE] }),
  );
  const namesOf = (ruleGroups) =>
    run({ ruleGroups })
      .children.map(({ key, resource }) => `${key} ${resource.metadata.name}`)
      .sort();
  expect(namesOf(groups.toReversed())).toEqual(namesOf(groups));
  const names = namesOf(groups).map((each) => each.split(' ')[1]);
  expect(new Set(names).size).toBe(7);
  for (const name of names) expect(name).toMatch(/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/);
});

test('a child is ready only if Ready and Synced hold at its current generation', () => {
  const [{ key }] = run({}).children;
  const readiness = (ready, synced, observedGeneration) => {
    const conditions = [
      { type: 'Ready', status: ready, observedGeneration },
      { type: 'Synced', status: synced, observedGeneration },
    ];
    return run({}, { observed: { [key]: { metadata: { generation: 2 }, status: { conditions } } } })
      .children[0].ready;
  };
  expect([
    readiness('True', 'True', 2),
    readiness('True', 'False', 2),
    readiness('False', 'True', 2),
    readiness('True', 'True', 1),
  ]).toEqual([true, false, false, false]);
});

test('children refer to the name that the TenantConfig really has', () => {
  const [{ key }] = run({}).children;
  const expansion = run(example.spec, { observed: { [key]: { metadata: { name: 'kept' } } } });
  expect(specOf(expansion, 'RuleGroup').tenantConfigRef).toEqual({ name: 'kept' });
});

test.each([
  ['shared', 'shared'],
  ['${context.env}-${xr.metadata.name}', 'prod-payments'],
  ['${{"}": "a"}["}"]}-${1 + 1}', 'a-2'],
])('the tenant id %s is %s', (id, tenantId) => {
  const expansion = run({}, { input: { ...input, tenant: { id } }, context: { env: 'prod' } });
  expect(specOf(expansion, 'TenantConfig').tenantId).toBe(tenantId);
});

test.each([
  [
    {
      ruleGroups: [
        { name: 'a', rules: [RULE] },
        { name: 'a', rules: [RULE] },
      ],
    },
    {},
    'spec.ruleGroups[1].name',
  ],
  [
    { ruleGroups: [{ name: 'a', rules: [{ ...RULE, fro: '5m' }] }] },
    {},
    'spec.ruleGroups[0].rules[0].fro',
  ],
  [{ notifications: [{ name: 'a' }] }, {}, 'spec.notifications[0]'],
  [
    { notifications: [{ name: 'a', webhook: { url: 'https://user:password@host' } }] },
    {},
    'spec.notifications[0].webhook.url',
  ],
  [{ tenant: 'other' }, {}, 'spec.tenant'],
  [{}, { input: undefined }, 'input'],
  [{}, { input: { ...input, tenant: { id: '${xr.nope}' } } }, 'input.tenant.id'],
  [{}, { input: { ...input, tenant: { id: '${xr' } } }, 'input.tenant.id'],
])('bad input %# gives no children, and names its field', (spec, rest, path) => {
  const { children, findings } = run(spec, rest);
  expect(children).toBeUndefined();
  expect(findings.map((finding) => describeFinding(finding).split(': ')[0])).toEqual([path]);
});

test('the plan says where the groups go, how they are labelled, and where each was asked for', () => {
  const expansion = run(example.spec);
  expect(expansion.plan).toMatchObject({
    rulerNamespace: specOf(expansion, 'RuleGroup').namespace,
    teamLabels: { team: 'payments' },
    identityLabels: specOf(expansion, 'AlertmanagerConfig').scope,
    groups: [
      { group: { name: 'checkout.pack.http' }, at: ['spec', 'services', 0, 'packs', 0] },
      { group: { name: 'checkout.slo.availability' }, at: ['spec', 'services', 0, 'slos', 0] },
      { group: { name: 'queue' }, at: ['spec', 'ruleGroups', 0] },
      { group: { name: 'slo.long-windows' }, at: ['spec', 'services', 0, 'slos'] },
    ],
  });
  expect(expansion.plan.groups.map(({ group }) => group.rules)).toEqual(
    ofKind(expansion, 'RuleGroup').map(({ resource }) => resource.spec.forProvider.rules),
  );
  expect(run({ ruleGroups: [{ name: 'g', rules: [{ expr: '(' }] }] }).plan).toBeUndefined();
});

test.each(['app', 'a.b', 'x'.repeat(50), 'x'.repeat(45)])(
  "the name of the AlertmanagerConfig of the XR %s is told from another XR's",
  (name) => {
    const xr = { ...example, metadata: { ...example.metadata, name } };
    const names = expand({ xr, input }).children.map(({ resource }) => resource.metadata.name);
    expect(names.filter((each) => isRoutingChildName(name, each))).toEqual([names.at(-1)]);
    expect(isRoutingChildName(`${name.slice(0, -1)}y`, names.at(-1))).toBe(false);
    expect(isRoutingChildName(name, `${names.at(-1)}0`)).toBe(false);
  },
);
