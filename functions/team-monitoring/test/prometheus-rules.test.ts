// biome-ignore-all lint/suspicious/noTemplateCurlyInString: ${…} is the input's syntax for CEL
import { describeFinding, formatPath } from '@crossplane-cortex/formats';
import {
  RunFunctionRequest,
  RunFunctionResponse,
  Severity,
} from '@crossplane-org/function-sdk-typescript';
import { describe, expect, test } from '@jest/globals';
import { runFunction } from '../src/run-function.ts';
import {
  annotated,
  conditionOf,
  errorsOf,
  example,
  faultsOf,
  HOOK,
  input,
  keysOf,
  observe,
  ofKind,
  RULE,
  run,
  runUnder,
  specOf,
  withGroups,
} from './support/expansion.ts';

const { namespace } = example.metadata;
const ALL = { prometheusRules: { selector: {} }, notifications: [HOOK] };
const BROKEN = { ...RULE, expr: 'up ==' };

const selecting = (fields) => ({ ...ALL, prometheusRules: { selector: {}, ...fields } });
const object = (name: string, groups, metadata = {}) => ({
  apiVersion: 'monitoring.coreos.com/v1',
  kind: 'PrometheusRule',
  metadata: { name, namespace, ...metadata },
  spec: { groups },
});
const chart = (name: string, ...rules) => object(name, [{ name: 'g', rules }]);
const alerts = (count: number, name = 'Down') =>
  Array.from({ length: count }, (_, index) => ({ ...RULE, alert: `${name}${index}` }));

const rulesOf = (expansion) =>
  Object.fromEntries(
    ofKind(expansion, 'RuleGroup').map(({ resource }) => {
      const { groupName, rules } = resource.spec.forProvider;
      return [groupName.replace('prometheusrule.', ''), rules];
    }),
  );
const namesOf = (expansion) => Object.keys(rulesOf(expansion)).sort();
const countsOf = (expansion) =>
  Object.fromEntries(
    Object.entries(rulesOf(expansion)).map(([name, rules]) => [name, rules.length]),
  );
const refusedOf = ({ status }) =>
  Object.fromEntries((status.failures ?? []).map(({ name, message }) => [name, message]));
const codesOf = ({ findings }) => findings.map(({ code, path }) => `${code} ${formatPath(path)}`);
const asJson = (value) => JSON.parse(JSON.stringify(value));

describe('the call', () => {
  /** Through the wire format, in which an empty answer must differ from none. */
  function call(spec, { items, observed = {}, status } = {}) {
    const resources = Object.fromEntries(
      Object.entries(observed).map(([key, resource]) => [key, { resource }]),
    );
    const request = RunFunctionRequest.fromJSON({
      observed: {
        composite: { resource: { ...example, spec, ...(status && { status }) } },
        resources,
      },
      input,
      requiredResources: items && {
        'prometheus-rules': { items: items.map((resource) => ({ resource })) },
      },
    });
    const sent = RunFunctionRequest.decode(RunFunctionRequest.encode(request).finish());
    return RunFunctionResponse.decode(RunFunctionResponse.encode(runFunction(sent)).finish());
  }
  const keysIn = ({ desired }) => Object.keys(desired.resources).sort();
  const running = run(ALL, { required: [chart('db', RULE)] });

  test("asks for those of the XR's namespace, the same in each round, and again within a minute", () => {
    const spec = selecting({ selector: { matchLabels: { chart: 'db' } } });
    const first = call(spec);
    expect(first.requirements.resources).toEqual({
      'prometheus-rules': {
        apiVersion: 'monitoring.coreos.com/v1',
        kind: 'PrometheusRule',
        namespace,
        matchLabels: { labels: { chart: 'db' } },
      },
    });
    const second = call(spec, { items: [chart('db', BROKEN)] });
    expect(second.requirements).toEqual(first.requirements);
    expect(second.meta.ttl.seconds * 1.1).toBeLessThan(50);
  });

  test('asks for nothing without the field', () => {
    expect(call(withGroups('g')).requirements).toBeUndefined();
  });

  test('keeps every group until Crossplane has answered, and drops them on an empty answer', () => {
    const observed = observe(running);
    const unanswered = call(ALL, { observed });
    expect(keysIn(unanswered)).toEqual(keysOf(running));
    expect(unanswered.conditions[0]).toMatchObject({ reason: 'NotEvaluated' });
    expect(keysIn(call(ALL, { observed, items: [] }))).toEqual(keysOf(run(ALL, { required: [] })));
    expect(keysOf(run(ALL, { required: [] }))).toHaveLength(keysOf(running).length - 1);
  });

  test("is never Fatal for an object, whose error is the first Event, nor blames one for the XR's", () => {
    const noisy = alerts(30).map((rule) => ({ ...rule, labels: { team: 'other' } }));
    const items = [chart('a', ...noisy), chart('db', BROKEN)];
    const { results } = call(ALL, { items });
    expect(new Set(results.map(({ severity }) => severity))).toEqual(
      new Set([Severity.SEVERITY_WARNING]),
    );
    expect(results[0].message).toMatch(/^PrometheusRule\.db\.spec\.groups\[0\]\.rules\[0\]\.expr/);
    const [fatal] = call({ ...ALL, colour: 'red' }, { items }).results;
    expect(fatal.message).toMatch(/^Nothing was changed: spec\.colour: [^;]*; remove it \S+$/);
  });

  test('does not forget a refused object while the XR itself is refused', () => {
    const healthAfter = (...required) => {
      const before = run(ALL, { required });
      const { conditions } = call(
        { ...ALL, colour: 'red' },
        { observed: observe(before), status: asJson({ monitoring: before.status }) },
      );
      return conditions.find(({ type }) => type === 'MonitoringHealthy');
    };
    expect(healthAfter(chart('db', RULE))).toMatchObject({ reason: 'NoFailures' });
    expect(healthAfter(chart('db', RULE), chart('queue', BROKEN))).toMatchObject({
      reason: 'Failing',
      message: expect.stringContaining('PrometheusRule queue: refused, so none of its rules run'),
    });
  });

  test.each([
    ['unrouted', 'info'],
    ['routed by a label of its series', '{{ $labels.level }}'],
  ])('does not fill the status with the long name of an alert that is %s', (_, severity) => {
    const spec = { ...ALL, notifications: [{ ...HOOK, severities: ['critical'] }] };
    const long = { ...RULE, alert: 'A'.repeat(900_000), labels: { severity } };
    const { desired, conditions } = call(spec, { items: [...'abc'].map((n) => chart(n, long)) });
    expect(desired?.composite.resource.status.monitoring).toMatchObject({ ruleGroups: 3 });
    expect(JSON.stringify([desired.composite, conditions]).length).toBeLessThan(10_000);
  });
});

describe('selecting', () => {
  const required = [
    object('a', [{ name: 'g', rules: [RULE] }], { labels: { tier: '1', chart: 'x' } }),
    object('b', [{ name: 'g', rules: [RULE] }], { labels: { tier: '2' } }),
    chart('c', RULE),
    object('foreign', [{ name: 'g', rules: [RULE] }], { namespace: 'other' }),
    { ...chart('other', RULE), kind: 'ConfigMap' },
  ];
  const where = (key, operator, values) => ({ matchExpressions: [{ key, operator, values }] });

  test.each([
    [{}, 'abc'],
    [{ matchLabels: { tier: '1' } }, 'a'],
    [where('tier', 'In', ['2', '3']), 'b'],
    [where('tier', 'NotIn', ['1']), 'bc'],
    [where('tier', 'Exists'), 'ab'],
    [where('constructor', 'DoesNotExist'), 'abc'],
    [{ matchLabels: { tier: '1' }, ...where('chart', 'DoesNotExist') }, ''],
  ])('%j takes "%s"', (selector, names) => {
    const expansion = run(selecting({ selector }), { required });
    expect(namesOf(expansion)).toEqual([...names].map((name) => `${name}:g`));
    expect(codesOf(expansion)).toEqual(
      names ? [] : ['nothing-selected spec.prometheusRules.selector'],
    );
  });

  test.each([
    [{ matchLabels: { 'a b': 'x' } }, 'matchLabels["a b"]'],
    [{ matchLabels: { a: 'x,y' } }, 'matchLabels.a'],
    [where('tier', 'In'), 'matchExpressions[0]'],
    [where('tier', 'Exists', ['1']), 'matchExpressions[0]'],
    [{ chart: 'db' }, 'chart'],
  ])('%j is refused, since it would remove every group', (selector, field) => {
    const expansion = run(selecting({ selector }), { required });
    expect(expansion.children).toBeUndefined();
    expect(faultsOf(expansion)).toEqual([`spec.prometheusRules.selector.${field}`]);
  });

  test('an XR of another shape selects through its mapping', () => {
    const monitoring = {
      prometheusRules: { selector: { matchLabels: { tier: '${xr.spec.tier}' } } },
    };
    const broken = object('z', [{ name: 'g', rules: [BROKEN] }], { labels: { tier: '2' } });
    const expansion = runUnder({ monitoring }, { tier: '2' }, { required: [...required, broken] });
    expect(namesOf(expansion)).toEqual(['b:g']);
    expect(faultsOf(expansion)).toEqual(['PrometheusRule.z.spec.groups[0].rules[0].expr']);
  });
});

describe('their groups', () => {
  test('come out as the same ruleGroups would', () => {
    const group = {
      name: 'g',
      interval: '2m',
      query_offset: '1m',
      limit: 5,
      labels: { tier: '1' },
      rules: [RULE, { record: 'one', expr: 1 }],
    };
    const platform = { labels: { cluster: 'eu' }, matchers: { namespace: 'pay' } };
    const [own, selected] = [
      runUnder(platform, { ruleGroups: [group] }),
      runUnder(platform, ALL, { required: [object('db', [group])] }),
    ].map((each) => asJson(specOf(each, 'RuleGroup')));
    expect(selected).toEqual({ ...own, groupName: 'prometheusrule.db:g' });
    expect(selected.rules[0].expr).toBe('up{namespace="pay"} == 0');
  });

  test('count in routing and in status', () => {
    const notifications = [{ ...HOOK, severities: ['critical'] }];
    const expansion = run({ ...ALL, notifications }, { required: [chart('db', RULE)] });
    expect(expansion.status).toMatchObject({
      rules: 1,
      unroutedAlerts: ['prometheusrule.db:g/Down'],
    });
    expect(codesOf(expansion)).toContain(
      'unrouted-alert PrometheusRule.db.spec.groups[0].rules[0]',
    );
  });

  test('may be empty, or have what only the operator takes', () => {
    const groups = [
      { name: 'none' },
      { name: 'empty', rules: [] },
      { name: 'null', rules: null },
      { name: 'g', interval: '', partial_response_strategy: 'warn', rules: [{ ...RULE, for: '' }] },
    ];
    const required = [object('db', groups), object('bare', null)];
    const expansion = run(ALL, { required });
    expect(expansion.findings).toEqual([]);
    expect(namesOf(expansion)).toEqual(['db:g']);
  });

  test('are named by the object and the group alone, apart and within what Cortex stores', () => {
    const long = 'é'.repeat(200);
    const named = (metadata) => [
      object('a.b', [{ name: 'c', rules: [RULE] }], metadata),
      object(
        'a',
        ['b.c', 'b:c', `${long}1`, `${long}2`].map((name) => ({ name, rules: [RULE] })),
        metadata,
      ),
      object(
        'x'.repeat(253),
        ['1', '2'].map((name) => ({ name, rules: [RULE] })),
        metadata,
      ),
    ];
    const first = run(ALL, { required: named({ uid: '1' }) });
    expect(first.findings).toEqual([]);
    expect(new Set(first.children.map(({ resource }) => resource.metadata.name)).size).toBe(9);
    expect(namesOf(first)).toHaveLength(7);
    const again = run(ALL, { required: named({ uid: '2', resourceVersion: '9' }).reverse() });
    expect(again.children).toEqual(first.children);
  });

  test("follow the object's ignore annotation, and say that federation is not followed", () => {
    const groups = [{ name: 'g', rules: [{ ...RULE, labels: { team: 'other' } }] }];
    const required = [
      object('quiet', groups, { annotations: { 'cortexmetrics.io/ignore': 'forced-label' } }),
      object('loud', groups, { annotations: { 'monitoring.grafana.com/source_tenants': 'a,b' } }),
    ];
    const expansion = run(ALL, { required });
    expect(codesOf(expansion)).toEqual([
      'forced-label PrometheusRule.loud.spec.groups[0].rules[0].labels.team',
      'unknown-field PrometheusRule.loud.metadata.annotations["monitoring.grafana.com/source_tenants"]',
    ]);
    expect(
      ofKind(expansion, 'RuleGroup').map(
        ({ resource }) => resource.metadata.annotations['cortexmetrics.io/ignore'],
      ),
    ).toEqual([undefined, 'forced-label']);
  });

  test('name their object when Cortex refuses one', () => {
    const required = [chart('db', RULE)];
    const refusal = ({ kind }) => (kind === 'RuleGroup' ? { Synced: 'over the limit' } : {});
    const observed = observe(run(ALL, { required }), refusal);
    expect(Object.values(refusedOf(run(ALL, { required, observed })))).toEqual([
      'from PrometheusRule db: over the limit',
    ]);
  });
});

describe('one bad object', () => {
  const policy = { minInterval: '1m', severities: ['critical'], maxRulesPerGroup: 3 };
  const PAGE = { ...RULE, labels: { severity: 'critical' } };
  const platform = { policy, matchers: { namespace: 'pay' } };
  const expandWith = (required, rest = {}, spec = ALL) =>
    runUnder(platform, spec, { required, ...rest });
  const before = expandWith([chart('db', PAGE), chart('queue', PAGE)]);
  const observed = observe(before);
  const nested = (depth: number) => (depth === 0 ? 1 : [nested(depth - 1)]);
  const second = (fields) => [
    { name: 'new', rules: [PAGE] },
    { name: 'g', rules: [PAGE], ...fields },
  ];
  const rule = (fields) => second({ rules: [PAGE, { ...PAGE, alert: 'Other', ...fields }] });

  test.each([
    ['spec.groups[1].rules[1].expr', rule({ expr: 'up ==' })],
    ['spec.groups[1].rules[1].for', rule({ for: '5 m' })],
    ['spec.groups[1].rules[1].labels.severity', rule({ labels: { severity: 'info' } })],
    ['spec.groups[1].rules[1].labels.tier', rule({ labels: { severity: 'critical', tier: 1 } })],
    ['spec.groups[1].rules[1].annotations.a', rule({ annotations: { a: '{{ query "up" }}' } })],
    ['spec.groups[1].rules[1].exp', rule({ exp: 'up' })],
    ['spec.groups[1].rules[1]', rule({ record: 'both' })],
    ['spec.groups[1].rules[0]', second({ rules: [null] })],
    ['spec.groups[1].rules', second({ rules: Array(4).fill(PAGE) })],
    ['spec.groups[1].interval', second({ interval: '1s' })],
    ['spec.groups[1].name', second({ name: 'new' })],
    ['spec.groups[1].name', second({ name: '' })],
    ['spec.groups[1].name', second({ name: 'a/../b' })],
    ['spec.groups[1].rules', rule({ annotations: { a: '<'.repeat(300_000) } })],
    ['spec.groups', 'none'],
    ['spec', nested(100)],
  ])('at fault in %s keeps its last good groups, and the rest ship', (field, groups) => {
    const after = expandWith([object('db', groups), chart('queue', PAGE, PAGE)], { observed });
    expect(countsOf(after)).toEqual({ 'db:g': 1, 'queue:g': 2 });
    const kept = (expansion) => asJson(ofKind(expansion, 'RuleGroup')[0].resource);
    expect(kept(after)).toEqual(kept(before));
    const { db, ...others } = refusedOf(after);
    expect(others).toEqual({});
    expect(db.split(/:? /)).toContain(field);
    expect(after.status.health).toBe('Failing');
    expect(conditionOf(after, 'MonitoringHealthy')).toMatchObject({
      status: 'False',
      message: expect.stringContaining('PrometheusRule db: refused, so its last good groups run'),
    });
  });

  test('that never ran says so, and one that is deleted or unselected goes', () => {
    const after = expandWith([chart('new', BROKEN)], { observed });
    expect(namesOf(after)).toEqual([]);
    expect(refusedOf(after).new).toMatch(/^refused, so none of its rules run/);
    expect(namesOf(expandWith(undefined, { observed }, { notifications: [HOOK] }))).toEqual([]);
  });

  test("yields to a group of the XR's with the same name", () => {
    const ruleGroups = [{ name: 'prometheusrule.db:g', rules: [PAGE, { ...PAGE, alert: 'Own' }] }];
    const after = expandWith([chart('db', PAGE)], {}, { ...ALL, ruleGroups });
    expect(countsOf(after)).toEqual({ 'db:g': 2 });
    expect(refusedOf(after).db).toMatch(/duplicate-group/);
  });

  test('moves with the XR, so that the new routes match its alerts', () => {
    const moved = runUnder({ ...platform, team: { value: 'billing' } }, ALL, {
      xr: annotated('allow-move', ALL),
      required: [chart('db', BROKEN)],
      observed,
    });
    const teams = ofKind(moved, 'RuleGroup').map(
      ({ resource }) => resource.spec.forProvider.rules[0].labels.team,
    );
    expect(teams[0]).toBe('billing');
    expect(teams).toContain(namespace);
  });

  test('gets past our errors under skip-validation', () => {
    const xr = annotated('skip-validation', ALL);
    expect(namesOf(run(ALL, { xr, required: [chart('db', BROKEN)] }))).toEqual(['db:g']);
  });

  test.each([
    ['both an alert and a record', { ...RULE, record: 'both' }],
    ['neither', { expr: 'up' }],
  ])('does not get past the API server, with a rule that is %s', (_, rule) => {
    const xr = annotated('skip-validation', ALL);
    const after = run(ALL, { xr, required: [chart('db', RULE, rule)], observed });
    expect(countsOf(after)).toEqual({ 'db:g': 1 });
    expect(refusedOf(after).db).toContain('spec.groups[0].rules[1]: set exactly one');
  });
});

describe('changes from the XR', () => {
  const SLOW = {
    alert: 'Slow',
    expr: 'latency > 1',
    for: '1m',
    labels: { severity: 'info', a: 'b' },
  };

  test('disable a rule, even a broken one, and findings keep their places', () => {
    const rules = [BROKEN, { record: 'r', expr: 'up' }, { ...SLOW, labels: { team: 'x' } }];
    const required = [chart('db', ...rules), chart('all', RULE)];
    const expansion = run(selecting({ disable: ['Down', 'r'] }), { required });
    expect(countsOf(expansion)).toEqual({ 'db:g': 1 });
    expect(codesOf(expansion)).toEqual([
      'forced-label PrometheusRule.db.spec.groups[0].rules[2].labels.team',
    ]);
  });

  test('give a severity that the policy allows, and a for', () => {
    const spec = selecting({ overrides: { Slow: { severity: 'critical', for: '9m' } } });
    const policy = { severities: ['critical'] };
    const expansion = runUnder({ policy }, spec, { required: [chart('db', SLOW)] });
    expect(rulesOf(expansion)['db:g']).toMatchObject([
      { for: '9m', labels: { severity: 'critical', a: 'b' } },
    ]);
    const forbidden = runUnder({ policy: { severities: ['info'] } }, spec);
    expect(faultsOf(forbidden)).toEqual(['spec.prometheusRules.overrides.Slow.severity']);
  });

  test('reach the last good groups of a broken object', () => {
    const observed = observe(run(ALL, { required: [chart('db', RULE, SLOW)] }));
    const spec = selecting({ disable: ['Down'], overrides: { Slow: { for: '9m' } } });
    const after = run(spec, { required: [object('db', 'none')], observed });
    expect(rulesOf(after)['db:g']).toMatchObject([{ alert: 'Slow', for: '9m' }]);
    expect(codesOf(after)).toEqual(['wrong-type PrometheusRule.db.spec.groups']);
  });

  test('that name no rule are warnings', () => {
    const spec = selecting({ disable: ['Slwo'], overrides: { Gone: { for: '1m' } } });
    const required = [chart('db', SLOW, { ...RULE, alert: 'constructor' })];
    const expansion = run(spec, { required });
    expect(countsOf(expansion)).toEqual({ 'db:g': 2 });
    expect(expansion.findings.map(describeFinding)).toEqual([
      expect.stringMatching(/^spec.prometheusRules.disable\[0\]: .*did you mean "?Slow/),
      expect.stringMatching(/^spec.prometheusRules.overrides.Gone: .*\[unused-override\]$/),
    ]);
  });
});

describe('quotas', () => {
  const under = (maxRules: number, sizes, rest = {}, spec = ALL) => {
    const required = Object.entries(sizes).map(([name, size]) =>
      chart(name, ...alerts(size, name)),
    );
    return runUnder({ policy: { maxRules } }, spec, { required, ...rest });
  };
  const observed = observe(under(6, { m: 2, z: 3 }));

  test('a newcomer never puts out what runs, and a smaller one still gets in', () => {
    const after = under(6, { a: 2, b: 1, m: 2, z: 3 }, { observed });
    expect(countsOf(after)).toEqual({ 'b:g': 1, 'm:g': 2, 'z:g': 3 });
    expect(refusedOf(after)).toEqual({
      a: expect.stringMatching(
        /spec\.groups: would give the XR 7 rules where the platform allows 6/,
      ),
    });
    const settled = under(6, { a: 2, b: 1, m: 2, z: 3 }, { observed: observe(after) });
    expect(countsOf(settled)).toEqual(countsOf(after));
  });

  test('one that grows past it keeps its last good groups', () => {
    const after = under(6, { m: 4, z: 3 }, { observed });
    expect(countsOf(after)).toEqual({ 'm:g': 2, 'z:g': 3 });
    expect(Object.keys(refusedOf(after))).toEqual(['m']);
  });

  test('room that one frees is there for another at once', () => {
    expect(countsOf(under(6, { m: 5, z: 1 }, { observed }))).toEqual({ 'm:g': 5, 'z:g': 1 });
    expect(countsOf(under(6, { a: 4, m: 2 }, { observed }))).toEqual({ 'a:g': 4, 'm:g': 2 });
  });

  test("the XR's own groups go first, and then the oldest object", () => {
    const created = (name, creationTimestamp) =>
      object(name, [{ name: 'g', rules: [RULE] }], { creationTimestamp });
    const required = [created('a', '2027-02-01T00:00:00Z'), created('b', '2027-01-01T00:00:00Z')];
    const spec = { ...ALL, ...withGroups('own') };
    const expansion = runUnder({ policy: { maxRuleGroups: 2 } }, spec, { required });
    expect(namesOf(expansion)).toEqual(['b:g', 'own']);
  });

  test('an edit of the XR that leaves them no room is refused, but only once they are known', () => {
    const spec = { ...ALL, ...withGroups('one', 'two') };
    expect(errorsOf(under(6, { m: 2, z: 3 }, { observed }, spec))).toEqual([
      expect.stringMatching(/^spec: makes 7 rules .* 5 come from PrometheusRules/),
    ]);
    expect(under(6, {}, { observed, required: undefined }, spec).children).toBeDefined();
    expect(namesOf(under(6, { m: 2 }, { observed }, spec))).toEqual(['m:g', 'one', 'two']);
  });

  test('a lowered quota stops nothing that runs', () => {
    const after = under(3, { m: 2, z: 3 }, { observed });
    expect(countsOf(after)).toEqual({ 'm:g': 2, 'z:g': 3 });
    expect(codesOf(after)).toEqual(['policy-quota spec.prometheusRules']);
  });

  test("one that would overfill Crossplane's 4 MiB is refused alone", () => {
    const large = (name) => chart(name, { ...RULE, annotations: { a: 'x'.repeat(900_000) } });
    const first = run(ALL, { required: [...'bcde'].map(large) });
    expect(refusedOf(first)).toEqual({});
    const required = [...[...'abcde'].map(large), chart('small', RULE)];
    const after = run(ALL, { required, observed: observe(first) });
    expect(namesOf(after)).toEqual(['b:g', 'c:g', 'd:g', 'e:g', 'small:g']);
    expect(refusedOf(after)).toEqual({ a: expect.stringContaining('4 MiB') });
  });
});

describe('a removal', () => {
  const own = { ...ALL, ruleGroups: [{ name: 'own', rules: [{ ...RULE, alert: 'Own' }] }] };
  const observed = observe(run(own, { required: [chart('old', RULE)] }));

  test('waits for the group that takes over its alerts', () => {
    const required = [chart('renamed', RULE)];
    const during = run(own, { required, observed });
    expect(namesOf(during)).toEqual(['old:g', 'own', 'renamed:g']);
    expect(namesOf(run(own, { required, observed: observe(during) }))).toEqual([
      'own',
      'renamed:g',
    ]);
    const moved = run(ALL, {
      required: [chart('old', RULE), chart('new', own.ruleGroups[0].rules[0])],
      observed,
    });
    expect(namesOf(moved)).toEqual(['new:g', 'old:g', 'own']);
  });

  test('does not wait for an unrelated group, which Cortex may never take', () => {
    const unrelated = { ...RULE, alert: 'Unrelated' };
    expect(namesOf(run(ALL, { required: [chart('new', unrelated)], observed }))).toEqual(['new:g']);
    const more = { ...own, ruleGroups: [...own.ruleGroups, { name: 'more', rules: [unrelated] }] };
    expect(namesOf(run(more, { required: [], observed }))).toEqual(['more', 'own']);
  });
});
