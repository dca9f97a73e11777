export {
  type Controls,
  hasSupportedPolicies,
  may,
  mayClaim,
  pausedBy,
} from '@crossplane-cortex/provider-runtime/policies';
export { clientOptionsOf } from './client-options.ts';
export { SetupError } from './error.ts';
export { comparableUrl, hostOf, isBoundBy, requireGrants } from './grants.ts';
export type {
  ConnectionSecret,
  ProviderConfigManifest,
  SecretRequest,
  TenantConfigManifest,
} from './manifests.ts';
export { type ConnectionPlan, configuredEndpoint, planConnection } from './plan.ts';
export { mayBeOneBadGroup, mayBeTooLarge } from './rule-list.ts';
export {
  foreignReader,
  mayReadSecret,
  secretNamespace,
  secretUnavailable,
} from './secret-access.ts';
export { type QueryClient, seriesSourceOf } from './series-source.ts';
export {
  type CortexApi,
  groupKey,
  isSameTenant,
  partKey,
  type Tenant,
  tenantAt,
  tenantKey,
} from './target.ts';
