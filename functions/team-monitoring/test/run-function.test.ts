import {
  Ready,
  RunFunctionRequest,
  Severity,
  Status,
} from '@crossplane-org/function-sdk-typescript';
import { expect, test } from '@jest/globals';
import { runFunction } from '../src/run-function.ts';
import { example, HOOK, input, observe, RULE, run, SLO, withGroups } from './support/expansion.ts';

function call(spec, { observed = {}, ...rest } = {}) {
  const resources = Object.fromEntries(
    Object.entries(observed).map(([key, resource]) => [key, { resource }]),
  );
  const composite = { resource: { ...example, spec } };
  return runFunction(
    RunFunctionRequest.fromJSON({ observed: { composite, resources }, input, ...rest }),
  );
}

test('faults in every layer give one Fatal result, which names each once', () => {
  const policy = { minInterval: '1m', receiverTypes: ['webhook'], maxRuleGroups: 1 };
  const spec = {
    colour: 'red',
    services: [
      {
        name: 'a',
        packs: [
          { name: 'htp' },
          { name: 'http', params: { errorRatio: 2 } },
          { name: 'grpc', overrides: { NoGRPCMetrics: { for: 'ever' } } },
        ],
        slos: [
          { ...SLO, objective: 100 },
          {
            name: 'b',
            objective: 99,
            errors: 'sum(rate(a[$window])',
            total: 'sum(rate(a[$window]))',
          },
        ],
      },
    ],
    ruleGroups: [
      {
        name: 'g',
        interval: '1s',
        rules: [
          { ...RULE, expr: 'up ==' },
          { ...RULE, for: '5 m', annotations: { a: '{{ nope }}' } },
        ],
      },
      { name: 'g', rules: [{ expr: 'up' }] },
    ],
    notifications: [
      { name: 'none' },
      {
        ...HOOK,
        sendResolved: 'yes',
        workingHours: { timeZone: 'Mars' },
        email: { to: 'a@b.example' },
      },
    ],
  };
  const { results, desired } = call(spec, {
    input: { ...input, policy, matchers: { a: 'b' }, tenant: { id: 'moved' } },
    observed: observe(run({})),
  });
  expect(results.map(({ severity }) => severity)).toEqual([Severity.SEVERITY_FATAL]);
  expect(desired?.resources ?? {}).toEqual({});
  const paths = [
    ...results[0].message.matchAll(/(?:changed:|;) ((?:spec|input)\S*?)(?: \(line.*?\))?: /g),
  ];
  expect(paths.map(([, path]) => path).sort()).toEqual([
    'input.tenant.id',
    'spec',
    'spec.colour',
    'spec.notifications[0]',
    'spec.notifications[1].email',
    'spec.notifications[1].sendResolved',
    'spec.notifications[1].workingHours.timeZone',
    'spec.ruleGroups[0].interval',
    'spec.ruleGroups[0].rules[0].expr',
    'spec.ruleGroups[0].rules[1].annotations.a',
    'spec.ruleGroups[0].rules[1].for',
    'spec.ruleGroups[1].name',
    'spec.ruleGroups[1].rules[0]',
    'spec.services[0].packs[0].name',
    'spec.services[0].packs[1].params.errorRatio',
    'spec.services[0].packs[2].overrides.NoGRPCMetrics.for',
    'spec.services[0].slos[0].objective',
    'spec.services[0].slos[1].errors',
  ]);
});

test.each([
  ['good', example.spec],
  ['bad', { colour: 'red' }],
])("others' resources, status and context pass through a %s XR", (_name, spec) => {
  const other = {
    resource: { kind: 'ConfigMap', list: [1, 1], constructor: null },
    ready: Ready.READY_TRUE,
  };
  const composite = { resource: { status: { theirs: [1, 1] } }, ready: Ready.READY_FALSE };
  const context = { a: [{ b: null }] };
  const response = call(spec, {
    meta: { tag: 't' },
    desired: { composite, resources: { other } },
    context,
  });
  expect(response).toMatchObject({ meta: { tag: 't' }, desired: { composite } });
  expect(response.desired.resources.other).toEqual({ ...other, connectionDetails: {} });
  expect(response.context).toEqual(context);
});

test('readiness, status and conditions reach the response', () => {
  const observed = observe(run(example.spec), ({ kind }) =>
    kind === 'AlertmanagerConfig' ? { Synced: 'no Secret' } : {},
  );
  const { desired, conditions, results } = call(example.spec, { observed });
  expect(Object.values(desired.resources).map(({ ready }) => ready)).toEqual([
    ...Array(5).fill(Ready.READY_TRUE),
    Ready.READY_FALSE,
  ]);
  expect(desired.composite.resource.status.monitoring).toMatchObject({
    readyRuleGroups: 4,
    failures: [{ message: 'no Secret' }],
  });
  expect(conditions.map(({ type, status }) => [type, status])).toEqual([
    ['MonitoringHealthy', Status.STATUS_CONDITION_FALSE],
    ['AlertsRouted', Status.STATUS_CONDITION_TRUE],
    ['Retaining', Status.STATUS_CONDITION_FALSE],
  ]);
  expect(results).toEqual([]);
});

test('warnings are capped, and the rest are counted', () => {
  const spec = {
    ...withGroups(...'abcdefghijklmnopqrstuvwxy'),
    notifications: [{ ...HOOK, severities: ['page'] }],
  };
  const { results } = call(spec);
  expect(results.map(({ severity }) => severity)).toEqual(
    Array(21).fill(Severity.SEVERITY_WARNING),
  );
  expect(results.at(-1).message).toBe('There are 6 more warnings');
});

test('an empty request is Fatal', () => {
  expect(runFunction(RunFunctionRequest.fromJSON({})).results).toMatchObject([
    { severity: Severity.SEVERITY_FATAL },
  ]);
});

test('the answer lasts long only while all is well and Crossplane hears of every change', () => {
  const spec = withGroups('g');
  const secondsFor = (observed, conditions = []) => {
    const resources = Object.fromEntries(
      Object.entries(observed).map(([key, resource]) => [key, { resource }]),
    );
    const composite = { resource: { ...example, spec, status: { conditions } } };
    const request = RunFunctionRequest.fromJSON({ observed: { composite, resources }, input });
    return runFunction(request).meta.ttl.seconds;
  };
  const healthy = observe(run(spec));
  expect(secondsFor(healthy, [{ type: 'Responsive', status: 'True' }])).toBe(900);
  expect(secondsFor(healthy, [{ type: 'Responsive', status: 'False' }])).toBe(60);
  expect(secondsFor({})).toBe(60);

  // The open breaker would drop the provider's report, which is about to come unless it has failed.
  const open = [{ type: 'Responsive', status: 'False' }];
  const failed = observe(run(spec), () => ({ Synced: 'refused' }));
  const edited = (children) =>
    Object.fromEntries(
      Object.entries(children).map(([key, child]) => [
        key,
        { ...child, metadata: { ...child.metadata, generation: 99 } },
      ]),
    );
  expect(secondsFor({}, open)).toBe(15);
  expect(secondsFor(edited(healthy), open)).toBe(15);
  expect(secondsFor(edited(failed), open)).toBe(15);
  expect(secondsFor(failed, open)).toBe(60);
  for (const [type, reason, seconds] of [
    ['TenantReachable', 'TenantConfigNotFound', 15],
    ['Ready', 'Creating', 15],
    ['TenantReachable', 'Timeout', 60],
  ]) {
    const children = observe(run(spec), () => ({ Synced: 'failed', [type]: 'failed' }));
    for (const { status } of Object.values(children))
      status.conditions.find((each) => each.type === type).reason = reason;
    expect(secondsFor(children, open)).toBe(seconds);
  }

  expect(secondsFor(observe(run(spec), () => ({ health: 'Pending' })))).toBe(60);
  expect(secondsFor(observe(run(spec), () => ({ RulesHealthy: 'fails' })))).toBe(60);
});
