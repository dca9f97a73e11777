import { Counter, exponentialBuckets, Histogram } from 'prom-client';

const RESULTS = ['success', 'fatal', 'error'] as const;

const calls = new Counter({
  name: 'function_team_monitoring_calls_total',
  help: 'Calls, by result: fatal is bad input, and error a fault of the function.',
  labelNames: ['result'],
});
for (const result of RESULTS) calls.inc({ result }, 0);

const duration = new Histogram({
  name: 'function_team_monitoring_call_duration_seconds',
  help: 'Time to answer a call, with its wait for a worker thread.',
  buckets: exponentialBuckets(0.001, 2, 12),
});

export function startCall(): (result: (typeof RESULTS)[number]) => void {
  const end = duration.startTimer();
  return (result) => {
    end();
    calls.inc({ result });
  };
}
