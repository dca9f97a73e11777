import { digest, slug } from '@crossplane-cortex/formats';
import { DNS_LABEL } from '../input/dns-label.ts';

const HASH_LENGTH = 8;
/** So that a name also fits in a label's value. */
const MAX_NAME_LENGTH = 63;
const MAX_TENANT_NAME_LENGTH = 40;

export function tenantConfigName(tenantId: string): string {
  if (DNS_LABEL.test(tenantId) && tenantId.length <= MAX_TENANT_NAME_LENGTH) return tenantId;
  return hashed(tenantId, [tenantId], MAX_TENANT_NAME_LENGTH);
}

/** Always hashed, so that a name never depends on which other groups there are. */
export function ruleGroupName(tenantConfig: string, namespace: string, group: string): string {
  const words = slug(namespace, 24) === slug(group, 24) ? group : `${slug(namespace, 24)} ${group}`;
  return hashed(words, [tenantConfig, namespace, group], MAX_NAME_LENGTH);
}

function hashed(words: string, identity: readonly string[], maxLength: number): string {
  const hash = digest(JSON.stringify(identity)).slice(0, HASH_LENGTH);
  return `${slug(words, maxLength - HASH_LENGTH - 1) || 'imported'}-${hash}`;
}
