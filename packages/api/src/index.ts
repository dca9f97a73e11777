export {
  type AlertmanagerConfigSpec,
  type AlertmanagerConfigStatus,
  alertmanagerConfigKind,
  checkAlertmanagerConfigSpec,
} from './alertmanager-config.ts';
export { ANNOTATIONS } from './annotations.ts';
export { checkAsApiServer } from './check/api-server.ts';
export { checkContent, checkManifest, joinFindings, withoutMachinery } from './check/manifest.ts';
export { asStored, parseStrictly } from './check/parse.ts';
export { honourSkipValidation } from './check/skip.ts';
export type { AuthMethod, ConnectionFields } from './connection.ts';
export { apiVersionOf, type KindDefinition } from './definition.ts';
export type { ProviderConfigRef, SecretKeyRef } from './fields.ts';
export { type FunctionInput, functionInput } from './function-input.ts';
export type { Claim } from './managed.ts';
export type { Notification } from './notification.ts';
export {
  clusterProviderConfigKind,
  type ProviderConfigSpec,
  providerConfigKind,
} from './provider-config.ts';
export { toRule } from './rule.ts';
export {
  checkRuleGroupSpec,
  type RuleGroupSpec,
  type RuleGroupStatus,
  ruleGroupKind,
  ruleGroupOf,
} from './rule-group.ts';
export {
  checkMonitoringRules,
  type Monitoring,
  monitoring,
  teamMonitoringKind,
} from './team-monitoring.ts';
export {
  type TenantConfigSpec,
  type TenantConfigStatus,
  tenantConfigKind,
} from './tenant-config.ts';
