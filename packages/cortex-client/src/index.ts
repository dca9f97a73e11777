export { CortexClient } from './client.ts';
export { normalizeEndpoint } from './endpoint.ts';
export {
  CortexError,
  type CortexErrorFields,
  type CortexErrorKind,
  type NetworkFailure,
  type OptionPath,
  type TenantLimit,
} from './errors.ts';
export type { CortexClientOptions } from './options.ts';
export { credentialsOf } from './redaction.ts';
export type {
  AlertmanagerDocument,
  BuildInfo,
  CallOptions,
  Operation,
  RequestRecord,
  Rule,
  RuleGroup,
  RuleGroupHealth,
  RuleGroupLister,
  RuleHealth,
} from './types.ts';
