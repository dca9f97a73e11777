import { describe, expect, test } from '@jest/globals';
import {
  counter,
  evaluate,
  findingsOf,
  firing,
  firingInFull,
  gauge,
  groupsOf,
  promtoolTest,
  selector,
} from './support/promtool.ts';

const alert = (alertname, service) => ({ alertname, service });
const specOf = (use, service) => ({ services: [{ name: 'shop', packs: [use], ...service }] });
const rulesOf = (use, options) => groupsOf(specOf(use), options).flatMap(({ rules }) => rules);

/** Each service has the pack, and a list of `[metric, labels, values]` under its own job. */
function evaluateServices(use, seriesByService, checks) {
  const services = Object.keys(seriesByService).map((name) => ({ name, packs: [use] }));
  const series = Object.entries(seriesByService).flatMap(([job, list]) =>
    list.map(([metric, labels, values]) => [selector(metric, { job, ...labels }), values]),
  );
  return evaluate(groupsOf({ services }), { series: Object.fromEntries(series), checks, every: 1 });
}

const steady = (perMinute) => counter([30, perMinute]);
const buckets = (histogram, labels, { slow = 0 } = {}) =>
  Object.entries({ 1: 100 - slow, 5: 100, '+Inf': 100 }).map(([le, count]) => [
    `${histogram}_bucket`,
    { ...labels, le },
    steady(count),
  ]);

describe('the grpc pack', () => {
  const GO = {
    requests: 'grpc_server_handled_total',
    histogram: 'grpc_server_handling_seconds',
    labels: ['grpc_code'],
    type: 'unary',
    codes: ['DeadlineExceeded', 'DataLoss', 'Internal', 'NotFound'],
  };
  const PYTHON = {
    ...GO,
    type: 'UNARY',
    codes: ['DEADLINE_EXCEEDED', 'DATA_LOSS', 'INTERNAL', 'NOT_FOUND'],
  };
  const LEGACY = { ...PYTHON, histogram: 'grpc_server_handled_latency_seconds', labels: ['code'] };
  const JAVA = { ...LEGACY, labels: ['code', 'grpc_code'] };
  const LIBRARIES = {
    go: GO,
    python: PYTHON,
    legacy: LEGACY,
    java: JAVA,
    unsuffixed: { ...JAVA, requests: 'grpc_server_handled' },
  };

  /** Of 100 calls a minute, `each` end with each of the library's codes, the last a client's fault. */
  const calls = ({ requests, labels, type, codes }, each = 0) =>
    ['OK', ...codes].map((code) => [
      requests,
      { grpc_type: type, ...Object.fromEntries(labels.map((label) => [label, code])) },
      steady(code === 'OK' ? 100 - each * codes.length : each),
    ]);
  const timings = ({ histogram, type }, slow) => buckets(histogram, { grpc_type: type }, { slow });

  promtoolTest('reads each library with no parameter, and counts no call twice', async () => {
    const services = Object.entries(LIBRARIES).flatMap(([name, library]) => [
      [`${name}-well`, [...calls(library, 1), ...timings(library, 0)]],
      [`${name}-ill`, [...calls(library, 2), ...timings(library, 50)]],
    ]);
    const alerts = Object.keys(LIBRARIES).flatMap((name) => [
      alert('HighGRPCErrorRate', `${name}-ill`),
      alert('HighGRPCLatency', `${name}-ill`),
    ]);
    await evaluateServices({ name: 'grpc' }, Object.fromEntries(services), [firing(15, ...alerts)]);
  });

  promtoolTest('reads only the names and codes that the developer sets', async () => {
    const params = { histogram: GO.histogram, errorCodes: 'Internal' };
    const java = [...calls(JAVA, 20), ...timings(JAVA, 50)];
    await evaluateServices({ name: 'grpc', params }, { java }, [
      firing(15, 'NoGRPCLatencyHistogram'),
    ]);
  });
});

describe('the http pack', () => {
  const REQUESTS = 'http_requests_total';
  const HISTOGRAM = 'http_request_duration_seconds';

  promtoolTest('names the selector that found nothing, whatever it holds', async () => {
    const path = '/a/{{ id }}/"$anyOf($histogram)\\{';
    const written = `path=${JSON.stringify(path)}`;
    await evaluate(groupsOf(specOf({ name: 'http' }, { selector: { path } })), {
      series: { [selector(REQUESTS, { path, code: '200' })]: steady(9) },
      every: 1,
      checks: [
        firingInFull(15, 'NoLatencyHistogram', [
          {
            labels: {
              severity: 'warning',
              service: 'shop',
              team: 'payments',
              declared_by: 'TeamMonitoring.main',
            },
            annotations: {
              summary: `shop reports no histogram ${HISTOGRAM} that reaches 1 s, so HighLatency cannot fire`,
              description: `Nothing matches ${HISTOGRAM}_bucket{${written}} with a finite bound of 1 or more, and there is no such native histogram. Export it, set the pack's parameter histogram or latencySeconds, or disable HighLatency.`,
            },
          },
        ]),
      ],
    });
  });
});

describe('the otel-http pack', () => {
  test("takes another service.namespace as text, and the service's own selector as it is", () => {
    const use = { name: 'otel-http', params: { serviceNamespace: 'a.b' } };
    const exprOf = (service) => groupsOf(specOf(use, service))[0].rules[0].expr;
    expect(exprOf()).toContain(String.raw`{job=~"(a\\.b/)?shop"}`);
    expect(exprOf({ selector: { job: 'x/y' } })).toContain('{job="x/y"}');
  });
});

describe.each([
  ['http', 'HighErrorRate', 'HighLatency', 'NoRequestMetrics'],
  ['grpc', 'HighGRPCErrorRate', 'HighGRPCLatency', 'NoGRPCMetrics'],
  ['otel-http', 'HighOTelErrorRate', 'HighOTelLatency', 'NoOTelMetrics'],
])('the guards of the %s pack', (name, errors, slow, missing) => {
  const severitiesOf = (use, policy = {}) =>
    rulesOf({ name, ...use }, { input: { policy } }).map(({ labels }) => labels.severity);

  test('go with the alert that they guard', () => {
    const alertsOf = (disable) => rulesOf({ name, disable }).map((rule) => rule.alert);
    expect(alertsOf([slow])).toEqual([errors, missing, expect.stringMatching(/CodeLabel$/)]);
    expect(alertsOf([errors])).toEqual([slow, missing, expect.stringMatching(/Histogram$/)]);
  });

  test('stay warnings when the alerts that they guard page', () => {
    const overrides = { [slow]: { severity: 'critical' }, [missing]: { severity: 'critical' } };
    for (const policy of [{}, { severities: ['critical', 'warning'] }])
      expect(severitiesOf({ overrides }, policy).slice(3)).toEqual(['warning', 'warning']);
  });

  test("take the team's severity where the policy forbids warning", () => {
    const [page, ticket] = [{ severity: 'page' }, { severity: 'ticket' }];
    const overrides = { [errors]: page, [slow]: ticket, [missing]: ticket };
    expect(severitiesOf({ overrides }, { severities: ['page', 'ticket'] }).slice(3)).toEqual([
      'ticket',
      'ticket',
    ]);
    expect(severitiesOf({ disable: [slow, missing] }, { severities: ['critical'] })).toEqual([
      'critical',
      'critical',
    ]);
  });

  test('meet a policy on annotations that the other alerts meet', () => {
    const findings = (use, ...requiredAnnotations) =>
      findingsOf(specOf({ name, ...use }, { runbookUrl: 'https://example.com' }), {
        input: { policy: { requiredAnnotations } },
      });
    expect(findings({}, 'summary', 'runbook_url')).toEqual([]);
    expect(findings({ disable: [errors, slow] }, 'description')).toEqual([]);
  });
});

describe.each([
  ['http', 'http_requests_total', 'http_request_duration_seconds', ''],
  ['grpc', 'grpc_server_handled_total', 'grpc_server_handled_latency_seconds', 'GRPC'],
  ['otel-http', 'http_server_request_duration_count', 'http_server_request_duration', 'OTel'],
])("the %s pack, at a histogram's highest bound", (name, requests, histogram, infix) => {
  const labels = { grpc_type: 'unary', code: '200', http_response_status_code: '200' };
  /** Of 100 requests a minute, so many are within each bound. */
  const serving = (within: Record<string, number>) => [
    [requests, labels, steady(100)],
    ...Object.entries({ ...within, '+Inf': 100 }).map(([le, count]) => [
      `${histogram}_bucket`,
      { ...labels, le },
      steady(count),
    ]),
  ];

  promtoolTest('alerts on what is slower, or says that it cannot see that far', async () => {
    const services = {
      fast: serving({ 0.5: 90, 1: 100 }),
      slow: serving({ 0.5: 0, 1: 98 }),
      respelt: serving({ 0.5: 0, '1.0': 0 }),
      short: serving({ 0.1: 100, 0.5: 100 }),
      boundless: serving({}),
    };
    await evaluateServices({ name }, services, [
      firing(
        15,
        ...['slow', 'respelt'].map((each) => alert(`High${infix}Latency`, each)),
        ...['short', 'boundless'].map((each) => alert(`No${infix}LatencyHistogram`, each)),
      ),
    ]);
  });

  promtoolTest('does not take a request within that bound for a slower one', async () => {
    const within = serving({ 0.5: 90, 1: 100 });
    await evaluateServices({ name, params: { quantile: 1 } }, { within }, [firing(15)]);
  });
});

describe('the kubernetes-workload pack', () => {
  const use = { name: 'kubernetes-workload' };
  const exporter = (instance, labels) => ({ namespace: 'payments', instance, ...labels });
  const KINDS = {
    deployment: ['kube_deployment_spec_replicas', 'kube_deployment_status_replicas_available'],
    statefulset: ['kube_statefulset_replicas', 'kube_statefulset_status_replicas_ready'],
  };

  promtoolTest.each(Object.keys(KINDS))(
    'gives a %s one unbroken alert, whichever pods of kube-state-metrics report it',
    async (kind) => {
      const report = (name, instance, available, { from = 0, to = 30, cluster = '' } = {}) =>
        [3, available].map((value, index) => [
          KINDS[kind][index],
          exporter(instance, { [kind]: name, pod: `exporter-${instance}`, cluster }),
          `${'_ '.repeat(from)}${gauge([to - from, value])} stale`,
        ]);
      const services = {
        doubled: [...report('doubled', 'a', 0), ...report('doubled', 'b', 0)],
        moved: [
          ...report('moved', 'a', 0, { to: 3 }),
          ...report('moved', 'b', 0, { from: 3, to: 16 }),
          ...report('moved', 'c', 0, { from: 18 }),
        ],
        split: [...report('split', 'a', 0, { cluster: 'eu' }), ...report('split', 'b', 3)],
        mended: [...report('mended', 'a', 0, { to: 4 }), ...report('mended', 'b', 3, { from: 4 })],
      };
      const all = (alertname) => ['doubled', 'moved', 'split'].map((it) => alert(alertname, it));
      await evaluateServices(use, services, [
        firing(4),
        firing(5, ...all('WorkloadDown')),
        ...[15, 16, 17, 18, 19].map((minute) =>
          firing(minute, ...all('WorkloadDown'), ...all('ReplicasUnavailable')),
        ),
      ]);
    },
  );

  promtoolTest('counts each restart once', async () => {
    const restarts = (name, instance, values) => [
      'kube_pod_container_status_restarts_total',
      exporter(instance, { pod: `${name}-0`, container: 'app' }),
      values,
    ];
    const services = {
      doubled: ['a', 'b'].map((each) => restarts('doubled', each, '7 7 7 8 8 9 9 9 9 9')),
      moved: [restarts('moved', 'a', '7 7 8 8 stale'), restarts('moved', 'b', '_x5 9 9 10 10')],
      recreated: [restarts('recreated', 'a', '7 7 7 7 0 0 0 0 0')],
    };
    await evaluateServices({ ...use, disable: ['WorkloadMissing'] }, services, [
      firing(6),
      firing(8, alert('FrequentRestarts', 'moved')),
    ]);
  });
});

describe('a pack of your own', () => {
  const params = {
    metric: { type: 'metric', default: 'a', alternatives: ['b'] },
    kind: { type: 'string', default: ')', alternatives: ['$service'] },
  };
  const withRule = (rule, own = params) => ({
    input: { packs: { own: { params: own, rules: [{ alert: 'A', expr: 'up == 0', ...rule }] } } },
  });

  test('has $anyOf try each combination of defaults, and only a value that is set', () => {
    const options = withRule({
      expr: '$anyOf($metric{k=$kind, l!="$anyOf("}) > $metric',
      annotations: { summary: 'No $anyOf(f($metric))' },
    });
    const each = (...pairs) => pairs.map(([m, k]) => `${m}{k="${k}", l!="$anyOf("}`).join(' or ');
    expect(rulesOf({ name: 'own' }, options)).toMatchObject([
      {
        expr: `(${each(['a', ')'], ['a', 'shop'], ['b', ')'], ['b', 'shop'])}) > a`,
        annotations: { summary: 'No f(a) or f(b)' },
      },
    ]);
    expect(rulesOf({ name: 'own', params: { metric: 'a', kind: 'x' } }, options)).toMatchObject([
      { expr: `(${each(['a', 'x'])}) > a` },
    ]);
  });

  test.each([
    [withRule({ expr: '$anyOf($metric > 1' }), /invalid rule/],
    [withRule({ guards: 'B' }), /rules\[0\].guards.*an alert of this pack/],
    [withRule({}, { m: { ...params.metric, alternatives: ['a or b'] } }), /params.m.*metric name/],
  ])('is refused with fault %#', (options, message) => {
    expect(findingsOf(specOf({ name: 'own' }), options)).toEqual([expect.stringMatching(message)]);
  });
});
