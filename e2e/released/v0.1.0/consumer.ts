// A model-written program that uses every export, option and field of this release's client.
// It is compiled, never run. Do not edit it to follow a later change.
import {
  type AlertmanagerDocument,
  type BuildInfo,
  type CallOptions,
  CortexClient,
  type CortexClientOptions,
  CortexError,
  type CortexErrorFields,
  type CortexErrorKind,
  credentialsOf,
  type NetworkFailure,
  normalizeEndpoint,
  type Operation,
  type RequestRecord,
  type Rule,
  type RuleGroup,
  type RuleGroupHealth,
  type RuleGroupLister,
  type RuleHealth,
} from '@crossplane-cortex/cortex-client';

declare function expectType<Type>(value: Type): void;
declare const text: string;
type Labels = Record<string, string>;

const minimal: CortexClientOptions = { endpoint: normalizeEndpoint(text), tenantId: text };
const client = new CortexClient({
  ...minimal,
  alertmanagerEndpoint: text,
  paths: { rules: text, alertmanager: text, prometheus: text },
  auth: { type: 'bearer', token: text },
  tls: {
    ca: text,
    cert: text,
    key: text,
    serverName: text,
    insecureSkipVerify: false,
    pinnedPublicKeys: [text] as const,
  },
  headers: { [text]: text },
  timeoutMs: 1,
  retry: { maxAttempts: 1, initialBackoffMs: 1, maxBackoffMs: 1 },
  rateLimit: { requestsPerSecond: 1, burst: 1 },
  maxResponseBytes: 1,
  env: process.env,
  logger: { debug: (_fields: Record<string, unknown>, _message: string) => {} },
  onRequest: ({ operation, durationSeconds, status, errorKind }: RequestRecord) => {
    expectType<[Operation, number]>([operation, durationSeconds]);
    expectType<[number?, CortexErrorKind?]>([status, errorKind]);
  },
});
new CortexClient({ ...minimal, paths: {}, tls: {}, retry: {} });
new CortexClient({ ...minimal, rateLimit: { requestsPerSecond: 1 } });
expectType<string[]>(
  credentialsOf({ ...minimal, auth: { type: 'basic', username: text, password: text } }),
);

const rules: readonly Rule[] = [
  { expr: text },
  { record: text, expr: text, labels: { [text]: text } },
  { alert: text, expr: text, for: text, keep_firing_for: text, annotations: { [text]: text } },
];
const group: RuleGroup = { name: text, interval: text, query_offset: text, limit: 1, rules };
const document: AlertmanagerDocument = { config: text, templateFiles: { [text]: text } };
const lister: RuleGroupLister<string> = client.createRuleGroupLister(({ name }) => name);
const call: CallOptions = { signal: AbortSignal.timeout(1) };

for (const each of [undefined, {}, call]) {
  expectType<Promise<Map<string, RuleGroup[]>>>(client.listRuleGroups(each));
  expectType<Promise<Map<string, string[]>>>(lister(each));
  expectType<Promise<RuleGroup | undefined>>(client.getRuleGroup(text, text, each));
  expectType<Promise<void>>(client.setRuleGroup(text, group, each));
  expectType<Promise<void>>(client.deleteRuleGroup(text, text, each));
  expectType<Promise<RuleGroupHealth[]>>(client.getRuleHealth(each));
  expectType<Promise<string[]>>(client.mapRuleHealth(({ name }) => name, each));
  expectType<Promise<AlertmanagerDocument | undefined>>(client.getAlertmanagerConfig(each));
  expectType<Promise<void>>(client.setAlertmanagerConfig(document, each));
  expectType<Promise<void>>(client.deleteAlertmanagerConfig(each));
  expectType<Promise<BuildInfo | undefined>>(client.getBuildInfo(each));
}
await Promise.all([client.listRuleGroups(), lister(), client.getRuleGroup(text, text)]);
await Promise.all([client.getRuleHealth(), client.mapRuleHealth(String), client.getBuildInfo()]);
await Promise.all([client.getAlertmanagerConfig(), client.setAlertmanagerConfig(document)]);
await Promise.all([client.deleteRuleGroup(text, text), client.deleteAlertmanagerConfig()]);
await client.setRuleGroup(text, { name: text, labels: { [text]: text }, rules: [] });
expectType<Promise<void>>(client.close());

declare const stored: [RuleGroup, AlertmanagerDocument, BuildInfo, RuleGroupHealth];
expectType<{ name: string; interval?: string; limit?: number; rules: readonly { expr: string }[] }>(
  stored[0],
);
expectType<{ config: string; templateFiles: Labels }>(stored[1]);
expectType<{ version: string }>(stored[2]);
expectType<{ namespace: string; name: string; rules: RuleHealth[] }>(stored[3]);
for (const rule of stored[3].rules) {
  expectType<[string, string, string?]>([rule.name, rule.lastError, rule.query]);
  expectType<[number?, number?]>([rule.duration, rule.keepFiringFor]);
  expectType<(Labels | null | undefined)[]>([rule.labels, rule.annotations]);
}
expectType<RuleHealth['type'][]>(['alerting', 'recording']);
expectType<RuleHealth['health'][]>(['ok', 'err', 'unknown']);
expectType<RuleHealth>({ name: text, type: 'alerting', health: 'ok', lastError: text });
expectType<RequestRecord>({ operation: 'configure', durationSeconds: 1 });

const fields: CortexErrorFields = { kind: 'Refused', operation: 'setRuleGroup' };
const error = new CortexError(text, {
  ...fields,
  status: 1,
  failure: 'DNS',
  retryAfterMs: 1,
  detail: text,
});
expectType<Error>(error);
expectType<['CortexError', CortexErrorKind, Operation]>([error.name, error.kind, error.operation]);
expectType<[number?, number?]>([error.status, error.retryAfterMs]);
expectType<[NetworkFailure?, string?]>([error.failure, error.detail]);
expectType<NetworkFailure[]>(['DNS', 'ConnectionRefused', 'TLS', 'Timeout', 'Network']);
expectType<CortexErrorKind[]>([
  'WrongUrl',
  'Refused',
  'Unauthorized',
  'ReadOnlyBackend',
  'Unreachable',
  'RateLimited',
  'ServerError',
  'InvalidResponse',
  'InvalidOptions',
]);
expectType<Operation[]>([
  'configure',
  'listRuleGroups',
  'getRuleGroup',
  'setRuleGroup',
  'deleteRuleGroup',
  'getRuleHealth',
  'getAlertmanagerConfig',
  'setAlertmanagerConfig',
  'deleteAlertmanagerConfig',
  'getBuildInfo',
]);
