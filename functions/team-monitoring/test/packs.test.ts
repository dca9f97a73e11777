import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  counter,
  evaluate,
  expansionOf,
  findingsOf,
  firing,
  firingInFull,
  gauge,
  gives,
  groupsOf,
  promtoolTest,
  selector,
} from './support/promtool.ts';

const specOf = (use, service) => ({ services: [{ name: 'checkout', packs: [use], ...service }] });
const alert = (alertname, service, severity = 'warning') => ({ alertname, service, severity });

/** Gives each service the pack and its own series, so that one run covers them all. */
function evaluatePack(use, seriesByService, checks) {
  const services = Object.keys(seriesByService).map((name) => ({ name, packs: [use] }));
  const series = Object.entries(seriesByService).flatMap(([name, seriesOf]) => seriesOf(name));
  return evaluate(groupsOf({ services }), { series: Object.fromEntries(series), checks, every: 1 });
}

describe.each([
  {
    name: 'http',
    requests: 'http_requests_total',
    histogram: 'http_request_duration_seconds',
    codes: { label: 'code', good: '200', client: '404', server: '503' },
    alerts: { errors: 'HighErrorRate', slow: 'HighLatency', missing: 'NoRequestMetrics' },
  },
  {
    name: 'grpc',
    requests: 'grpc_server_handled_total',
    histogram: 'grpc_server_handling_seconds',
    codes: { label: 'grpc_code', good: 'OK', client: 'NotFound', server: 'Unavailable' },
    alerts: { errors: 'HighGRPCErrorRate', slow: 'HighGRPCLatency', missing: 'NoGRPCMetrics' },
  },
])('the $name pack', ({ name, requests, histogram, codes, alerts }) => {
  /** Of `all` requests a minute, some fail or are slow for 20 minutes. Then all is well. */
  const serving =
    ({ all = 1000, client = 0, server = 0, slow = 0, type = 'unary' }) =>
    (job) => {
      const spells = (first, then) => counter([20, first], [10, then]);
      const code = (kind) => selector(requests, { job, [codes.label]: codes[kind] });
      const bucket = (le) => selector(`${histogram}_bucket`, { job, grpc_type: type, le });
      return [
        [code('good'), spells(all - client - server, all)],
        [code('client'), spells(client, 0)],
        [code('server'), spells(server, 0)],
        [bucket('1'), spells(all - slow, all)],
        [bucket('5'), spells(all, all)],
        [bucket('+Inf'), spells(all, all)],
      ];
    };

  promtoolTest('alerts after its wait on errors, slowness and silence, and recovers', async () => {
    const services = {
      healthy: serving({ server: 49, slow: 9 }),
      idle: serving({ all: 0 }),
      misused: serving({ client: 900 }),
      failing: serving({ server: 51 }),
      slow: serving({ slow: 11 }),
      silent: () => [],
    };
    const failing = alert(alerts.errors, 'failing', 'critical');
    const silent = alert(alerts.missing, 'silent');
    await evaluatePack({ name }, services, [
      firing(5),
      firing(9, failing),
      firing(11, failing, silent, alert(alerts.slow, 'slow')),
      firing(26, silent),
    ]);
  });

  promtoolTest("follows the developer's parameters, overrides and disabled alerts", async () => {
    const use = {
      name,
      params: { errorCodes: codes.client, errorRatio: 0.5, quantile: 0.5, latencySeconds: 2 },
      overrides: { [alerts.errors]: { severity: 'info', for: '0s' } },
      disable: [alerts.missing],
    };
    const services = {
      tolerated: serving({ client: 400, server: 600, slow: 600 }),
      misused: serving({ client: 600 }),
      slow: serving({ slow: 900 }),
      silent: () => [],
    };
    const misused = alert(alerts.errors, 'misused', 'info');
    await evaluatePack(use, services, [
      firing(1, misused),
      firing(15, misused, alert(alerts.slow, 'slow')),
    ]);
  });

  if (name === 'grpc') {
    promtoolTest('lets a stream take its time', async () => {
      const streaming = serving({ slow: 1000, type: 'bidi_stream' });
      await evaluatePack({ name }, { streaming }, [firing(15)]);
    });
  }
});

describe('the kubernetes-workload pack', () => {
  const use = { name: 'kubernetes-workload' };
  const METRICS = {
    deployment: ['kube_deployment_spec_replicas', 'kube_deployment_status_replicas_available'],
    statefulset: ['kube_statefulset_replicas', 'kube_statefulset_status_replicas_ready'],
  };
  const workload =
    (kind, wanted, available, namespace = 'payments') =>
    (name) => {
      const [ofWanted, ofAvailable] = METRICS[kind].map((metric) =>
        selector(metric, { namespace, [kind]: name }),
      );
      return [
        [ofWanted, gauge([30, wanted])],
        [ofAvailable, gauge([20, available], [10, wanted])],
      ];
    };

  promtoolTest.each(Object.keys(METRICS))('watches the replicas of a %s', async (kind) => {
    const services = {
      healthy: workload(kind, 3, 3),
      surging: workload(kind, 3, 4),
      parked: workload(kind, 0, 0),
      short: workload(kind, 3, 2),
      down: workload(kind, 3, 0),
      elsewhere: workload(kind, 3, 0, 'search'),
    };
    const down = alert('WorkloadDown', 'down', 'critical');
    const missing = alert('WorkloadMissing', 'elsewhere');
    const short = ['short', 'down'].map((name) => alert('ReplicasUnavailable', name));
    await evaluatePack(use, services, [
      firing(4),
      firing(14, down),
      firing(15, down, missing, ...short),
      firing(20, missing),
    ]);
  });

  promtoolTest("counts the restarts of the workload's own pods", async () => {
    const restarts = (pod, times, namespace = 'payments') => [
      selector('kube_pod_container_status_restarts_total', { namespace, pod, container: 'app' }),
      counter([15, 0], [times, 1], [30, 0]),
    ];
    const pods = () => [
      restarts('shop.v2-7d9f8b6c54-x2x9z', 3),
      restarts('shop.v2-0', 3),
      restarts('shop.v2-1', 2),
      restarts('shop.v2-2', 9, 'search'),
      restarts('shop-v2-0', 9),
      restarts('shop.v2-worker-0', 9),
      restarts('shop.v2-worker-7d9f8b6c54-x2x9z', 9),
    ];
    const restarting = ['shop.v2-7d9f8b6c54-x2x9z', 'shop.v2-0'].map((pod) => ({
      alertname: 'FrequentRestarts',
      pod,
    }));
    await evaluatePack(
      { ...use, params: { workload: 'shop.v2' }, disable: ['WorkloadMissing'] },
      { shop: pods },
      [firing(15), firing(25, ...restarting), firing(35)],
    );
  });
});

const withPack = (params, ...rules) => ({ input: { packs: { own: { params, rules } } } });

describe('parameters', () => {
  const options = withPack(
    {
      limit: { type: 'number', default: 5, min: -10, max: 10 },
      wait: { type: 'duration', default: '5m' },
      metric: { type: 'metric', default: 'queue' },
      label: { type: 'label', default: 'shard' },
      owner: { type: 'string', default: '$service-owners' },
      kinds: { type: 'regex', default: 'a|b' },
    },
    {
      alert: 'Long',
      expr: 'max by ($label) ($metric_length{$selector, kind=~$kinds}) > $limit ^ 2',
      for: '$wait',
      labels: { severity: 'warning', owner: '$owner' },
      annotations: { summary: '{{ $limit := 1 }}{{ $limit }} is over $limit, at $5 or $price' },
    },
  );
  const own = (use, service) => specOf({ name: 'own', ...use }, service);

  test('have defaults', () => {
    expect(groupsOf(own(), options)[0].rules).toMatchObject([
      {
        expr: 'max by (shard) (queue_length{job="checkout", kind=~"(?:a|b)"}) > 5 ^ 2',
        for: '5m',
        labels: { owner: 'checkout-owners', service: 'checkout' },
        annotations: { summary: '{{ $limit := 1 }}{{ $limit }} is over 5, at $5 or $price' },
      },
    ]);
  });

  test("take the developer's values, which are not filled in again", () => {
    const params = { limit: -10, wait: '1h', metric: 'm', label: 'l', owner: '$limit', kinds: '' };
    const service = { selector: { b: '$wait', a: '$&' } };
    expect(groupsOf(own({ params }, service), options)[0].rules).toMatchObject([
      {
        expr: 'max by (l) (m_length{a="$&", b="$wait", kind=~"(?:)"}) > (-10) ^ 2',
        for: '1h',
        labels: { owner: '$limit' },
      },
    ]);
  });

  test.each([
    ['limit', 10.5, 'at most 10'],
    ['limit', -11, 'at least -10'],
    ['limit', '1 or vector(1)', 'number'],
    ['limit', true, 'number'],
    ['wait', 5, 'text'],
    ['wait', '5m] or x[5m', 'duration'],
    ['wait', '0s', 'longer than zero'],
    ['metric', 'a or b', 'metric name'],
    ['metric', 'NaN', 'metric name'],
    ['metric', 'bool', 'metric name'],
    ['metric', 'group_left', 'metric name'],
    ['label', 'a) (b', 'label name'],
    ['owner', { a: 1 }, 'text'],
    ['kinds', '(?=a)', 'lookahead'],
    ['kinds', 'a)|(b', 'regular expression'],
    ['kinds', '\\Qa', 'regular expression'],
    ['limt', 1, 'did you mean'],
    ['constructor', 1, 'choose from'],
  ])('%s cannot be %j', (name, value, reason) => {
    const { children } = expansionOf(own({ params: { [name]: value } }), options);
    const findings = findingsOf(own({ params: { [name]: value } }), options);
    expect(children).toBeUndefined();
    expect(findings).toEqual([expect.stringContaining(`services[0].packs[0].params.${name}`)]);
    expect(findings[0]).toContain(reason);
  });

  test('without a default are required', () => {
    const required = withPack({ limit: { type: 'number' } }, { alert: 'A', expr: 'a > $limit' });
    expect(findingsOf(own(), required)).toEqual([expect.stringMatching(/params.limit.*required/)]);
  });

  test('unknown packs and alerts are all reported, with the likely name', () => {
    const packs = [{ name: 'onw' }, { name: 'own', disable: ['Lng'], overrides: { long: {} } }];
    expect(findingsOf(own({}, { packs }), options)).toEqual([
      expect.stringMatching(/packs\[0\].name.*own/),
      expect.stringMatching(/packs\[1\].disable\[0\].*Long/),
      expect.stringMatching(/packs\[1\].overrides.long.*Long/),
    ]);
  });

  test.each(['a > $limt', 'a{b="\\$text"}', '`$text is never closed'])(
    'the broken pack %s makes no rule',
    (expr) => {
      const broken = withPack({ text: { type: 'string', default: 'n' } }, { alert: 'A', expr });
      expect(findingsOf(own(), broken)).toEqual([expect.stringContaining('invalid rule')]);
    },
  );
});

test('a pack of 45 rules makes three groups, and disabling alerts moves no others', () => {
  const names = Array.from({ length: 45 }, (_, index) => `A${index}`);
  const options = withPack({}, ...names.map((name) => ({ alert: name, expr: 'up == 0' })));
  const alertsByGroup = (disable) =>
    groupsOf(specOf({ name: 'own', disable }), options).map(({ groupName, rules }) => [
      groupName,
      rules.map((rule) => rule.alert),
    ]);
  expect(alertsByGroup([])).toEqual([
    ['checkout.pack.own', names.slice(0, 20)],
    ['checkout.pack.own.2', names.slice(20, 40)],
    ['checkout.pack.own.3', names.slice(40)],
  ]);
  expect(alertsByGroup(['A0', ...names.slice(20, 40)])).toEqual([
    ['checkout.pack.own', names.slice(1, 20)],
    ['checkout.pack.own.3', names.slice(40)],
  ]);
  expect(alertsByGroup(names)).toEqual([]);
});

describe('a value stays a value', () => {
  const PIECES = [
    ...'"\'`\\{}()[]|,#$.*^ \n\r\t\u2028é😀an',
    ...['{{', '}}', '{{ 1 }}', '{ 1 }}', '.*', '|.*', '\\Q', '\\E', '"} or up{a="'],
    ...['$text', '$other', '$selector', '$value', '$&', '$1'],
  ];
  const awkward = fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 4 });
  const TEXT = { type: 'string' };

  promtoolTest(
    'in strings, patterns, labels and annotations, as Prometheus reads them',
    async () => {
      const rule = {
        alert: 'Echo',
        expr: `sum(m{id="$service", $selector, bare=$text, # it's "$text
        double="<$text>", single='<$text>', raw=\`<$text>\\\`,
        whole=~$text, part=~"$text-[0-9]", late=~ # after a comment
        '$text-[0-9]', absent!~\`$text\`})`,
        labels: { echo: '<$text>' },
        annotations: {
          sum: '{{ $value }}',
          joined: '<$text$other>',
          braced: '{$text}',
          between: '{{ "<" }}$text{{ ">" }}',
          inside: '{{ $text := "}}" }}{{ print "}}" $text }}',
        },
      };
      const pairs = [
        ['{', '{ 1 }}'],
        ['.*', '$text'],
        ...fc.sample(fc.tuple(awkward, awkward), { seed: 1, numRuns: 70 }),
      ];
      const services = pairs.map(([text, other], index) => ({
        name: `s${index}`,
        selector: { job: other },
        packs: [{ name: 'own', params: { text, other } }],
      }));
      const series = pairs.flatMap(([text, job], index) => {
        const exact = { id: `s${index}`, job, bare: text, whole: text, raw: `<${text}>\\` };
        Object.assign(exact, { double: `<${text}>`, single: `<${text}>` });
        Object.assign(exact, { part: `${text}-1`, late: `${text}-1`, absent: 'z-1' });
        const decoys = ['job', 'whole', 'part', 'late'].map((name) => ({
          ...exact,
          [name]: 'z-1',
        }));
        return [exact, ...decoys].map((labels, place) => [selector('m', labels), `${10 ** place}`]);
      });
      const alerts = pairs.map(([text, other], index) => ({
        labels: {
          echo: `<${text}>`,
          service: `s${index}`,
          team: 'payments',
          declared_by: 'TeamMonitoring.main',
        },
        annotations: {
          sum: '1',
          joined: `<${text}${other}>`,
          braced: `{${text}}`,
          between: `<${text}>`,
          inside: '}}}}',
        },
      }));
      await evaluate(groupsOf({ services }, withPack({ text: TEXT, other: TEXT }, rule)), {
        series: Object.fromEntries(series),
        every: 1,
        checks: [firingInFull(0, 'Echo', alerts)],
      });
    },
  );

  promtoolTest("a regex's branches and flags end where it ends", async () => {
    const rule = { record: 'found', expr: 'sum(m{a=~"x-$pattern-y"})' };
    const use = { name: 'own', params: { pattern: '(?i)a|\\d' } };
    const values = ['x-A-y', 'x-7-y', 'x-a', '7-y', 'x-7-Y'];
    await evaluate(groupsOf(specOf(use), withPack({ pattern: { type: 'regex' } }, rule)), {
      series: Object.fromEntries(values.map((a, place) => [selector('m', { a }), `${2 ** place}`])),
      every: 1,
      checks: [gives(0, 'found', 3)],
    });
  });

  const anything = fc.oneof(awkward, fc.string({ unit: 'binary' }), fc.stringMatching(/^[a-c_]+$/));
  const shapeOf = (expr) =>
    expr.replace(/"(?:[^"\\]|\\.)*"/gs, '""').replace(/\b[a-zA-Z_][\w:]*/g, 'name');

  test.each([
    ['string', 'm{a=$x, b="<$x>", c=~"<$x>"} > 1'],
    ['regex', 'm{a=~$x, b!~"<$x>"} > 1'],
    ['metric', '$x{a="b"} > 1'],
    ['label', 'sum by ($x) (m{$x="b"}) > 1'],
    ['selector key', 'm{$selector} > 1'],
    ['selector value', 'm{$selector} > 1'],
  ])("any %s is refused at its field, or keeps the query's shape", (type, expr) => {
    const selectors = {
      'selector key': (x) => ({ [x]: 'b' }),
      'selector value': (x) => ({ a: x }),
    };
    const selectorOf = selectors[type];
    const options = withPack(selectorOf ? {} : { x: { type } }, { alert: 'A', expr });
    const run = (x) =>
      expansionOf(
        selectorOf
          ? specOf({ name: 'own' }, { selector: selectorOf(x) })
          : specOf({ name: 'own', params: { x } }),
        options,
      );
    const shapeIn = ({ children }) =>
      shapeOf(
        children.find(({ resource }) => resource.kind === 'RuleGroup').resource.spec.forProvider
          .rules[0].expr,
      );
    const shape = shapeIn(run('plain'));
    fc.assert(
      fc.property(anything, (x) => {
        const expansion = run(x);
        if (expansion.children || ['string', 'selector value'].includes(type)) {
          expect(shapeIn(expansion)).toBe(shape);
        } else {
          expect(expansion.findings[0].path.at(-1)).toBe(selectorOf ? x : 'x');
        }
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});
