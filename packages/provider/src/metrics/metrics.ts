import type { AuthMethod } from '@crossplane-cortex/api';
import type { RequestRecord } from '@crossplane-cortex/cortex-client';
import { Counter, exponentialBuckets, Gauge, Histogram } from 'prom-client';

// These register themselves with prom-client. No label may grow with tenants or resources.

const FAST = exponentialBuckets(0.0001, 4, 8);
const NETWORKED = exponentialBuckets(0.005, 3, 9);
const COUNTS = [1, 2, 5, 10, 20, 50, 100, 500];

function histogram<Label extends string = never>(
  name: string,
  help: string,
  buckets: number[],
  ...labelNames: Label[]
): Histogram<Label> {
  return new Histogram({ name: `provider_cortex_${name}`, help, buckets, labelNames });
}

function counter<Label extends string>(
  name: string,
  help: string,
  ...labelNames: Label[]
): Counter<Label> {
  return new Counter({ name: `provider_cortex_${name}_total`, help, labelNames });
}

function gauge<Label extends string = never>(
  name: string,
  help: string,
  ...labelNames: Label[]
): Gauge<Label> {
  return new Gauge({ name: `provider_cortex_${name}`, help, labelNames });
}

export const metrics = {
  ruleGroupRules: histogram('rule_group_rules', 'Rules in each group that was written.', COUNTS),
  receivers: histogram(
    'alertmanager_receivers',
    'Receivers in each config that was written.',
    COUNTS,
  ),
  routes: histogram('alertmanager_routes', 'Routes in each config that was written.', COUNTS),
  templateFiles: histogram(
    'alertmanager_template_files',
    'Template files in each config that was written.',
    [0, ...COUNTS],
  ),
  documentBytes: histogram(
    'alertmanager_document_bytes',
    'Size of each merged document that was sent.',
    exponentialBuckets(1024, 4, 8),
  ),

  requestDuration: histogram(
    'api_request_duration_seconds',
    'Time for each request to Cortex.',
    NETWORKED,
    'operation',
  ),
  hashDuration: histogram(
    'hash_duration_seconds',
    "Time to hash a spec's canonical form.",
    FAST,
    'kind',
  ),
  secretDuration: histogram(
    'secret_read_duration_seconds',
    "Time to get a Secret's value, cached or not.",
    FAST,
  ),
  tlsSetupDuration: histogram(
    'tls_setup_duration_seconds',
    "Time to load a connection's certificates and keys.",
    FAST,
  ),
  pollDuration: histogram('poll_duration_seconds', "Time for one tenant's poll.", NETWORKED),
  reconcileDuration: histogram(
    'reconcile_duration_seconds',
    'Time for each reconcile.',
    NETWORKED,
    'kind',
    'result',
  ),

  drift: counter(
    'drift_detected',
    'Times that Cortex was found to differ from what it last held.',
    'kind',
  ),
  updatesAvoided: counter(
    'updates_avoided',
    "Times that a poll found a resource's hash unchanged.",
    'kind',
  ),
  writes: counter('writes', 'Changes made in Cortex.', 'kind', 'operation'),
  requestErrors: counter(
    'api_errors',
    'Requests to Cortex that failed.',
    'resource',
    'operation',
    'type',
  ),
  authFailures: counter('auth_failures', 'Requests that got 401 or 403.', 'method'),
  watchRestarts: counter(
    'watch_restarts',
    'Watches of the API server that failed and were started again.',
    'kind',
  ),

  queueDepth: gauge('queue_depth', 'Resources that wait for a worker.', 'kind'),
  watches: gauge('watches', 'Watches of the API server that are kept up.'),
  leader: gauge('leader', '1 on the replica that reconciles.'),
};

export function recordRequest(
  { operation, durationSeconds, errorKind }: RequestRecord,
  method: AuthMethod,
): void {
  metrics.requestDuration.observe({ operation }, durationSeconds);
  if (!errorKind) return;
  metrics.requestErrors.inc({ resource: resourceOf(operation), operation, type: errorKind });
  if (errorKind === 'Unauthorized') metrics.authFailures.inc({ method });
}

function resourceOf(operation: RequestRecord['operation']): string {
  if (operation.includes('Rule')) return 'RuleGroup';
  return operation.includes('Alertmanager') ? 'AlertmanagerConfig' : 'TenantConfig';
}
