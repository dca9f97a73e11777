import type { CortexError } from '@crossplane-cortex/cortex-client';
import type { Condition } from '@crossplane-cortex/provider-runtime';
import { reasonOf } from '../connection/failure.ts';
import type { ConnectionPlan } from '../connection/plan.ts';

export const CONNECTION_VERIFIED = 'ConnectionVerified';

const OLDEST_SUPPORTED_MINOR = 17;

/** How reading each API went. */
export interface ProbeErrors {
  readonly ruler: CortexError | undefined;
  readonly alertmanager: CortexError | undefined;
}

/** Verified if either API answers, since a tenant may well use only one. */
export function judgeConnection({ ruler, alertmanager }: ProbeErrors): Condition {
  const type = CONNECTION_VERIFIED;
  if (!ruler || !alertmanager) return { type, status: 'True', reason: 'Connected' };
  // An API that is switched off says less than the fault in the other one.
  const error =
    ruler.kind === 'WrongUrl' && alertmanager.kind !== 'WrongUrl' ? alertmanager : ruler;
  return { type, status: 'False', reason: reasonOf(error), message: error.message };
}

export function judgeFeatures(
  { ruler, alertmanager }: ProbeErrors,
  version: string | undefined,
): Condition {
  const degraded = (reason: string, message: string): Condition => ({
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
  const minor = /^v?1\.(\d+)\./.exec(version ?? '')?.[1];
  if (minor && Number(minor) < OLDEST_SUPPORTED_MINOR) {
    const advice = `upgrade to 1.${OLDEST_SUPPORTED_MINOR} or later`;
    return degraded('UnsupportedVersion', `Cortex ${version} is not supported; ${advice}`);
  }
  return { type: 'Degraded', status: 'False', reason: 'FullyAvailable' };
}

export function judgeTls({ endpoint, tls }: ConnectionPlan): Condition {
  const type = 'TLSInsecure';
  if (tls.insecureSkipVerify) {
    const message =
      "The server's certificate is not verified; use tlsConfig.caBundleSecretRef instead";
    return { type, status: 'True', reason: 'VerificationSkipped', message };
  }
  return { type, status: 'False', reason: endpoint.startsWith('https:') ? 'Verified' : 'NotTLS' };
}
