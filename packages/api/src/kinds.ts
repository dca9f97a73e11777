import { alertmanagerConfigKind } from './alertmanager-config.ts';
import { clusterProviderConfigKind, providerConfigKind } from './provider-config.ts';
import { ruleGroupKind } from './rule-group.ts';
import { tenantConfigKind } from './tenant-config.ts';

export const PROVIDER_KINDS = [
  alertmanagerConfigKind,
  clusterProviderConfigKind,
  providerConfigKind,
  ruleGroupKind,
  tenantConfigKind,
];
