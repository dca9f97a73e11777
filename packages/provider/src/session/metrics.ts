import type { AuthMethod } from '@crossplane-cortex/api';
import type { RequestRecord } from '@crossplane-cortex/cortex-client';
import { counter, FAST, histogram, NETWORKED } from '../metrics/define.ts';

export const tlsSetupDuration = histogram(
  'tls_setup_duration_seconds',
  "Time to load a connection's certificates and keys.",
  FAST,
);
export const pollDuration = histogram(
  'poll_duration_seconds',
  "Time for one tenant's poll.",
  NETWORKED,
);

const requestDuration = histogram(
  'api_request_duration_seconds',
  'Time for each request to Cortex.',
  NETWORKED,
  'operation',
);
const requestErrors = counter(
  'api_errors',
  'Requests to Cortex that failed.',
  'resource',
  'operation',
  'type',
);
const authFailures = counter('auth_failures', 'Requests that got 401 or 403.', 'method');

/** For the label `resource`. */
const KIND_BY_OPERATION: Record<RequestRecord['operation'], string> = {
  configure: 'TenantConfig',
  listRuleGroups: 'RuleGroup',
  getRuleGroup: 'RuleGroup',
  setRuleGroup: 'RuleGroup',
  deleteRuleGroup: 'RuleGroup',
  getRuleHealth: 'RuleGroup',
  getRuleAlerts: 'RuleGroup',
  getAlertmanagerConfig: 'AlertmanagerConfig',
  setAlertmanagerConfig: 'AlertmanagerConfig',
  deleteAlertmanagerConfig: 'AlertmanagerConfig',
  hasSilences: 'AlertmanagerConfig',
  getSilences: 'AlertmanagerConfig',
  getAlerts: 'AlertmanagerConfig',
  postAlerts: 'AlertmanagerConfig',
  query: 'RuleGroup',
  queryRange: 'RuleGroup',
  getLabelNames: 'RuleGroup',
  getLabelValues: 'RuleGroup',
  getMetricTypes: 'RuleGroup',
  getBuildInfo: 'TenantConfig',
  honorsTenantId: 'TenantConfig',
};

const QUERIES: readonly RequestRecord['operation'][] = ['query', 'getLabelNames', 'getLabelValues'];

export function recordRequest(
  { operation, durationSeconds, errorKind }: RequestRecord,
  method: AuthMethod,
): void {
  requestDuration.observe({ operation }, durationSeconds);
  // The isolation test asks to be turned down, and a gateway that does so has no fault.
  if (!errorKind || operation === 'honorsTenantId') return;
  requestErrors.inc({ resource: KIND_BY_OPERATION[operation], operation, type: errorKind });
  // Credentials that may write rules and not query are common, and are no fault.
  if (errorKind === 'Unauthorized' && !QUERIES.includes(operation)) authFailures.inc({ method });
}
