import type { TenantLimit } from '../contract/errors.ts';

// Cortex's errors carry no code, so their text is all that tells them apart. Every text that the
// client knows is here, and is the same in Cortex 1.17 to 1.21.

/** The bodies of a 404 that means "no such object", and not "no such route". */
export const NOT_FOUND = {
  ruleGroup: /^group does not exist$/,
  ruleGroups: /^no rule groups found$/,
  alertmanagerConfig: /^alertmanager storage object not found$/,
  alertmanager: /^the Alertmanager is not configured$/,
} as const;

/** The local rule store's errors. The second is its answer for a tenant that has no folder in it. */
export const LOCAL_STORE =
  /^\w+ unsupported in rule local store$|^unable to read rule dir .*no such file or directory$/;

/** The filesystem store's error for a namespace or group name of more than 189 bytes. */
export const NAME_TOO_LONG =
  /^(?:failed to get rule group|open|mkdir|stat|rm) .*: file name too long$/;

/** Alertmanager's 403 when its own bucket turns it away. */
export const BUCKET_DENIED = /^alertmanager storage object access denied$/;

/** How each API turns down a request whose tenant ID is missing or invalid. */
export const BAD_TENANT_ID = /^no org id$|^no valid org id found$|^unable to determine the OrgID: /;

/** The reason for refusing invalid PromQL: one empty text for each bad expression, with commas. */
export const NO_REASON = /^[\s,]*$/;

// Other refusals quote what the user wrote, so each pattern matches the whole text.
const LIMITS: readonly (readonly [TenantLimit, RegExp])[] = [
  ['RuleGroupsPerTenant', /^per-user rule groups limit \(limit: \d+ actual: \d+\) exceeded$/],
  [
    'RulesPerRuleGroup',
    /^per-user rules per rule group limit \(limit: \d+ actual: \d+\) exceeded$/,
  ],
  ['AlertmanagerConfigSize', /^Alertmanager configuration is too big, limit: \d+ bytes$/],
  [
    'AlertmanagerTemplatesCount',
    /^error validating Alertmanager config: too many templates in the configuration: \d+ \(limit: \d+\)$/,
  ],
  [
    'AlertmanagerTemplateSize',
    /^error validating Alertmanager config: template .* is too big: \d+ bytes \(limit: \d+ bytes\)$/s,
  ],
  [
    'QueryLength',
    /^(?:[a-z ]+: )*the query time range exceeds the limit \(query length: \S+, limit: \S+\)$/,
  ],
];

/** The limit that a refusal names, if it names one. */
export function exceededLimit(reason: string): TenantLimit | undefined {
  return LIMITS.find(([, pattern]) => pattern.test(reason))?.[0];
}
