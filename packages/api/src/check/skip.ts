import type { Finding } from '@crossplane-cortex/formats';
import { ANNOTATIONS } from '../annotations.ts';

/** Under skip-validation our errors become warnings, except those that protect the tenant. */
export function honourSkipValidation(
  annotations: Readonly<Record<string, unknown>> | undefined,
  findings: Finding[],
): Finding[] {
  if (annotations?.[ANNOTATIONS.skipValidation] !== 'true') return findings;
  return findings.map((finding) =>
    finding.protectsTenant ? finding : { ...finding, severity: 'warning' },
  );
}
