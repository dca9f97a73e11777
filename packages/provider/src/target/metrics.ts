import { counter, FAST, histogram } from '../metrics/define.ts';

export const hashDuration = histogram(
  'hash_duration_seconds',
  "Time to hash a spec's canonical form.",
  FAST,
  'kind',
);
export const driftDetected = counter(
  'drift_detected',
  'Times that Cortex was found to differ from what it last held.',
  'kind',
);
export const updatesAvoided = counter(
  'updates_avoided',
  "Times that a poll found a resource's hash unchanged.",
  'kind',
);
export const writes = counter('writes', 'Changes made in Cortex.', 'kind', 'operation');
export const orphaned = counter(
  'orphaned_targets',
  'Deleted resources that had to leave their target in Cortex.',
  'kind',
);
