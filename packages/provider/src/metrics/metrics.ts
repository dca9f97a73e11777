import { counter, gauge, histogram, NETWORKED } from './define.ts';

/** Those of the process and its controllers. */
export const metrics = {
  reconcileDuration: histogram(
    'reconcile_duration_seconds',
    'Time for each reconcile.',
    NETWORKED,
    'kind',
    'result',
  ),
  watchRestarts: counter(
    'watch_restarts',
    'Watches of the API server that failed and were started again.',
    'kind',
  ),
  queueDepth: gauge('queue_depth', 'Resources that wait for a worker.', 'kind'),
  watches: gauge('watches', 'Watches of the API server that are kept up.'),
  leader: gauge('leader', '1 on the replica that reconciles.'),
};
