import { describe } from '@jest/globals';
import {
  counter,
  evaluate,
  firing,
  gauge,
  groupsOf,
  promtoolTest,
  selector,
} from './support/promtool.ts';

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
