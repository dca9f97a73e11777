import { once } from 'node:events';
import { createServer } from 'node:http';
import type { BindAddress } from '@crossplane-cortex/formats';
import { Counter, exponentialBuckets, Histogram, register } from 'prom-client';

const RESULTS = ['success', 'fatal', 'error'] as const;

const calls = new Counter({
  name: 'function_team_monitoring_calls_total',
  help: 'Calls, by result: fatal is bad input, and error a fault of the function.',
  labelNames: ['result'],
});
for (const result of RESULTS) calls.inc({ result }, 0);

const duration = new Histogram({
  name: 'function_team_monitoring_call_duration_seconds',
  help: 'Time to answer a call, without its decoding and encoding.',
  buckets: exponentialBuckets(0.001, 2, 12),
});

export function startCall(): (result: (typeof RESULTS)[number]) => void {
  const end = duration.startTimer();
  return (result) => {
    end();
    calls.inc({ result });
  };
}

/** Serves /metrics and /healthz, and returns the port. */
export async function serveMetrics(address: BindAddress): Promise<number> {
  const server = createServer((request, response) => {
    const path = request.url?.split('?')[0];
    if (path !== '/metrics') {
      response.writeHead(path === '/healthz' ? 200 : 404).end();
      return;
    }
    register.metrics().then(
      (text) => response.writeHead(200, { 'content-type': register.contentType }).end(text),
      () => response.writeHead(500).end(),
    );
  });
  await once(server.listen(address), 'listening');
  const bound = server.address();
  return typeof bound === 'object' && bound ? bound.port : address.port;
}
