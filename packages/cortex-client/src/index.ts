export { CortexClient } from './client.ts';
export { normalizeEndpoint } from './endpoint.ts';
export { CortexError, type CortexErrorKind, type NetworkFailure } from './errors.ts';
export type { CortexClientOptions } from './options.ts';
export { RuleListReader } from './rule-list.ts';
export type {
  AlertmanagerDocument,
  BuildInfo,
  CallOptions,
  Operation,
  RequestRecord,
  Rule,
  RuleGroup,
  RuleGroupHealth,
  RuleHealth,
} from './types.ts';
