// biome-ignore-all lint/suspicious/noTemplateCurlyInString: ${…} is the input's syntax for CEL
import { expect, test } from '@jest/globals';
import {
  annotated,
  conditionOf,
  errorsOf,
  example,
  faultsOf,
  HOOK,
  keysOf,
  observe,
  ofKind,
  RULE,
  run,
  runUnder,
  SLO,
  specOf,
  withGroups,
  withRules,
} from './support/expansion.ts';

const pending = () => ({ Ready: 'creating', Synced: 'no answer' });
const union = (...expansions) => [...new Set(expansions.flatMap(keysOf))].sort();

test.each([
  ['a rename', withGroups('a', 'b'), withGroups('a', 'c'), /^RuleGroup payments-rules-b-/],
  [
    'a new scope',
    { notifications: [HOOK] },
    { notifications: [HOOK], routeTeamAlerts: true },
    /^AlertmanagerConfig /,
  ],
])('%s keeps the old child, unchanged, until the new one is ready', (_name, from, to, kept) => {
  const [before, after] = [run(from), run(to)];
  for (const observed of [observe(before), { ...observe(after, pending), ...observe(before) }]) {
    const waiting = run(to, { observed });
    expect(keysOf(waiting)).toEqual(union(before, after));
    for (const { resource } of before.children)
      expect(waiting.children.map((each) => each.resource)).toContainEqual(resource);
    expect(waiting.status.retained).toEqual([expect.stringMatching(kept)]);
    expect(conditionOf(waiting, 'Retaining').status).toBe('True');
  }
  const done = run(to, { observed: { ...observe(before), ...observe(after) } });
  expect(keysOf(done)).toEqual(keysOf(after));
  expect(conditionOf(done, 'Retaining').status).toBe('False');
});

test('a new scope that leaves a notification out keeps the fragment that still sends it', () => {
  const to = { notifications: [HOOK], routeTeamAlerts: true };
  const [before, after] = [run({ notifications: [HOOK] }), run(to)];
  const keysWith = (...fallbacks: string[]) => {
    const observed = { ...observe(before), ...observe(after) };
    for (const [index, expansion] of [before, after].entries()) {
      const [{ key }] = ofKind(expansion, 'AlertmanagerConfig');
      observed[key].status.atProvider.receiverFaults = [
        { receiver: 'notify-hook', message: 'no Secret', fallback: fallbacks[index] },
      ];
    }
    return keysOf(run(to, { observed }));
  };
  expect(keysWith('LastGood', 'LeftOut')).toEqual(union(before, after));
  expect(keysWith('LeftOut', 'LeftOut')).toEqual(keysOf(after));
});

test.each([
  ['whose edit Cortex refused', { generation: 2, Synced: 'over quota' }],
  ['that was never edited, and has lost its Secret', { generation: 1, Synced: 'no such Secret' }],
])('a removal does not wait for a child %s', (_name, state) => {
  const [from, to] = [['a', 'b'], ['a']].map((names) => ({
    ...withGroups(...names),
    notifications: [HOOK],
  }));
  for (const unsynced of ['TenantConfig', 'RuleGroup', 'AlertmanagerConfig']) {
    const observed = observe(run(from), ({ kind }) => (kind === unsynced ? state : {}));
    const after = run(to, { observed });
    expect(keysOf(after)).toEqual(keysOf(run(to)));
    expect(conditionOf(after, 'Retaining').status).toBe('False');
  }
});

test("neither a child on its way out nor another function's resource is retained", () => {
  const observed = observe(run(withGroups('going', 'theirs')));
  const [, going, theirs] = Object.values(observed);
  going.metadata.deletionTimestamp = '2026-01-01T00:00:00Z';
  theirs.metadata.annotations = {};
  expect(keysOf(run(withGroups('new'), { observed }))).toEqual(keysOf(run(withGroups('new'))));
});

test.each([
  [{ tenant: { id: 'shared' } }, 'input.tenant.id'],
  [{ team: { value: 'billing' } }, 'input.team'],
  [{ team: { label: 'owner' } }, 'input.team'],
])('a move to %j is Fatal until allowed, and then uses new keys', (fields, path) => {
  const { spec } = example;
  const before = run(spec);
  const refused = runUnder(fields, spec, { observed: observe(before) });
  expect(refused.children).toBeUndefined();
  expect(faultsOf(refused)).toEqual([path]);
  expect(errorsOf(refused)[0]).toContain('cortexmetrics.io/allow-move');

  const after = runUnder(fields, spec);
  const xr = annotated('allow-move', spec);
  const moving = runUnder(fields, spec, { xr, observed: observe(before) });
  expect(keysOf(moving)).toEqual(union(before, after));
  expect(new Set(moving.children.map(({ resource }) => resource.metadata.name)).size).toBe(12);
  // Old and new exist side by side, so they must not claim one place in Cortex.
  const placeOf = (each) => [
    specOf(each, 'TenantConfig').tenantId,
    specOf(each, 'RuleGroup').namespace,
  ];
  expect(placeOf(after)).not.toEqual(placeOf(before));

  const observed = { ...observe(before), ...observe(after) };
  expect(keysOf(runUnder(fields, spec, { xr, observed }))).toEqual(keysOf(after));
  expect(errorsOf(runUnder(fields, spec, { observed: observe(after) }))).toEqual([]);
});

test('no child is left out for an unready TenantConfig, a broken expression or a missing policy', () => {
  const fields = { policy: '${context.policy}' };
  const context = { policy: { maxRules: 100 } };
  const healthy = runUnder(fields, example.spec, { context });
  const observed = observe(healthy, ({ kind }) => (kind === 'TenantConfig' ? pending() : {}));
  const unready = runUnder(fields, example.spec, { context, observed });
  expect(unready.children.map(({ resource }) => resource)).toEqual(
    healthy.children.map(({ resource }) => resource),
  );

  const broken = { ...example.spec, ...withRules({ ...RULE, expr: 'up ==' }) };
  for (const [expansion, path] of [
    [runUnder(fields, broken, { context, observed }), 'spec.ruleGroups[0].rules[0].expr'],
    [runUnder(fields, example.spec, { observed }), 'input.policy'],
  ]) {
    expect([expansion.children, faultsOf(expansion)]).toEqual([undefined, [path]]);
  }
});

test('five SLOs fit groups of 20 rules, and a sixth changes none of them', () => {
  const groupsOf = (names: string) => {
    const services = [{ name: 's', slos: [...names].map((name) => ({ ...SLO, name })) }];
    return ofKind(runUnder({ policy: { maxRulesPerGroup: 20 } }, { services }), 'RuleGroup');
  };
  expect(groupsOf('abcdef')).toHaveLength(7);
  expect(groupsOf('abcdef').slice(1)).toEqual(groupsOf('bcdef'));
});

test('status sums up the children', () => {
  const spec = { ...withGroups('a', 'b', 'c'), notifications: [HOOK] };
  const under = (states) =>
    run(spec, {
      observed: observe(run(spec), (resource) => states[resource.spec.forProvider.groupName]),
    });
  expect(run(spec).status).toEqual({
    tenantId: 'payments',
    ruleGroups: 3,
    readyRuleGroups: 0,
    rules: 3,
    health: 'Pending',
  });
  expect(conditionOf(run(spec), 'MonitoringHealthy').status).toBe('Unknown');
  expect(under({}).status).toMatchObject({
    readyRuleGroups: 3,
    health: 'Active',
    failures: undefined,
  });
  expect(conditionOf(under({}), 'MonitoringHealthy').status).toBe('True');

  const failing = under({
    a: { Synced: 'over quota' },
    b: { health: 'Failing', RulesHealthy: 'many-to-many' },
  });
  expect(failing.status).toMatchObject({
    readyRuleGroups: 2,
    health: 'Failing',
    failures: [
      { kind: 'RuleGroup', name: expect.stringContaining('rules-a'), message: 'over quota' },
      { kind: 'RuleGroup', name: expect.stringContaining('rules-b'), message: 'many-to-many' },
    ],
  });
  expect(conditionOf(failing, 'MonitoringHealthy')).toMatchObject({
    status: 'False',
    message: expect.stringMatching(/over quota.*many-to-many/),
  });
});

test('routes that Cortex does not hold yet are not called healthy', () => {
  expect(conditionOf(run({ notifications: [HOOK] }), 'MonitoringHealthy').status).toBe('Unknown');
});

test.each([
  [{ labels: { severity: 'critical', service: 'shop' } }, 'True'],
  [{ labels: { severity: 'warning', service: 'shop' } }, 'False'],
  [{ labels: { service: 'shop' } }, 'False'],
  [{ labels: { severity: '{{ $labels.level }}', service: 'shop' } }, 'Unknown'],
  [{ labels: { severity: '{{ $labels.level }}', service: 'other' } }, 'False'],
  ...[
    ['sum by (service) (up) == 0', 'Unknown'],
    ['up{service!=""} == 0', 'Unknown'],
    ['label_replace(up, `service`, "$1", "job", "(.*)") == 0', 'Unknown'],
    ['service:errors:rate5m > 0', 'Unknown'],
    ['sum(up) == 0 # the whole service', 'False'],
    ['sum(up{job="payment-service"}) == 0', 'False'],
  ].map(([expr, verdict]) => [{ labels: { severity: 'critical' }, expr }, verdict]),
])('whether an alert with %j is routed is %s', (fields, verdict) => {
  const notifications = [{ ...HOOK, severities: ['critical'], services: ['shop'] }];
  const expansion = run({
    ...withRules({ record: 'r', expr: 'up' }, { ...RULE, ...fields }),
    notifications,
  });
  expect(conditionOf(expansion, 'AlertsRouted').status).toBe(verdict);
  expect(expansion.status.unroutedAlerts).toEqual(verdict === 'False' ? ['g/Down'] : undefined);
  expect(expansion.status.unknownRoutingAlerts).toEqual(
    verdict === 'Unknown' ? ['g/Down'] : undefined,
  );
  // The only alert is lost, so the notification is unused too, wherever that can be proven.
  const others = expansion.findings.filter(({ code }) => code !== 'unused-notification');
  expect(verdict === 'False' ? others : expansion.findings).toMatchObject(
    verdict === 'False'
      ? [{ severity: 'warning', path: ['spec', 'ruleGroups', 0, 'rules', 1] }]
      : [],
  );
});

test("an SLO's page and ticket are told apart, and a catch-all routes even a templated severity", () => {
  const spec = {
    services: [{ name: 's', slos: [SLO] }],
    ...withRules({ ...RULE, labels: { severity: '{{ $value }}' } }),
  };
  expect(
    run({ ...spec, notifications: [{ ...HOOK, severities: ['critical'] }] }).status.unroutedAlerts,
  ).toEqual(['s.slo.fast/ErrorBudgetBurn (ticket)', 's.slo.fast/SLODataMissing']);
  expect(conditionOf(run({ ...spec, notifications: [HOOK] }), 'AlertsRouted').status).toBe('True');
});
