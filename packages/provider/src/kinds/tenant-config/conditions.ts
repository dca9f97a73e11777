import type { ConditionOf } from '@crossplane-cortex/api';
import type { CortexError } from '@crossplane-cortex/cortex-client';
import { isSupportedCortex, OLDEST_CORTEX_VERSION } from '@crossplane-cortex/formats';
import type { ConnectionPlan } from '@crossplane-cortex/settings';
import { conditionReason } from '../../session/failure.ts';
import type { Answer } from './occasional.ts';

type Condition = ConditionOf<'TenantConfig'>;

const REQUIREMENTS =
  'Make sure that Cortex has auth_enabled: true, and that any gateway passes X-Scope-OrgID on';

/** How reading each API went. */
export interface ProbeErrors {
  readonly ruler: CortexError | undefined;
  readonly alertmanager: CortexError | undefined;
}

/** Verified if either API answers, since a tenant may well use only one. */
export function connectionVerifiedCondition({ ruler, alertmanager }: ProbeErrors): Condition {
  const type = 'ConnectionVerified';
  if (!ruler || !alertmanager) return { type, status: 'True', reason: 'Connected' };
  // An API that is switched off says less than the fault in the other one.
  const error =
    ruler.kind === 'WrongUrl' && alertmanager.kind !== 'WrongUrl' ? alertmanager : ruler;
  return { type, status: 'False', reason: conditionReason(error), message: error.message };
}

export function degradedCondition(
  { ruler, alertmanager }: ProbeErrors,
  version: string | undefined,
): Condition {
  const degraded = (
    reason: 'RulerUnavailable' | 'AlertmanagerUnavailable' | 'UnsupportedVersion',
    message: string,
  ): Condition => ({
    type: 'Degraded',
    status: 'True',
    reason,
    message,
  });
  if (ruler && alertmanager) return { type: 'Degraded', status: 'Unknown', reason: 'Disconnected' };
  if (ruler) return degraded('RulerUnavailable', `The Ruler API fails: ${ruler.message}`);
  if (alertmanager) {
    return degraded(
      'AlertmanagerUnavailable',
      `The Alertmanager API fails: ${alertmanager.message}`,
    );
  }
  if (version && !isSupportedCortex(version)) {
    const advice = `upgrade to ${OLDEST_CORTEX_VERSION} or later`;
    return degraded('UnsupportedVersion', `Cortex ${version} is not supported; ${advice}`);
  }
  return { type: 'Degraded', status: 'False', reason: 'FullyAvailable' };
}

export function tenantIsolatedCondition(honorsTenantId: Answer<boolean> | undefined): Condition {
  const type = 'TenantIsolated';
  if (!honorsTenantId) return { type, status: 'Unknown', reason: 'NotTested' };
  if (honorsTenantId.error) {
    const message =
      'Cannot tell whether Cortex goes by the tenant ID, since something else answered the test ' +
      `(${conditionReason(honorsTenantId.error)}). ${REQUIREMENTS}`;
    return { type, status: 'Unknown', reason: 'Inconclusive', message };
  }
  if (honorsTenantId.value) return { type, status: 'True', reason: 'TenantIDEnforced' };
  const message =
    'Cortex ignores spec.forProvider.tenantId, so all who use this endpoint and these credentials ' +
    `share one tenant. ${REQUIREMENTS}`;
  return { type, status: 'False', reason: 'TenantIDIgnored', message };
}

export function tlsInsecureCondition({ endpoint, tls }: ConnectionPlan): Condition {
  const type = 'TLSInsecure';
  if (tls.insecureSkipVerify) {
    const message =
      "The server's certificate is not verified; use tlsConfig.caBundleSecretRef instead";
    return { type, status: 'True', reason: 'VerificationSkipped', message };
  }
  return { type, status: 'False', reason: endpoint.startsWith('https:') ? 'Verified' : 'NotTLS' };
}
