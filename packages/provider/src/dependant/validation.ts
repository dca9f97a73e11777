import { honourSkipValidation } from '@crossplane-cortex/api';
import { describeFindings, type Finding, isError } from '@crossplane-cortex/formats';
import { type KubeObject, ReconcileError } from '@crossplane-cortex/provider-runtime';
import type { DependantPass } from './types.ts';

/** The findings that stop this resource from being written. */
export function blockingFindings({ metadata }: KubeObject, findings: Finding[]): Finding[] {
  return honourSkipValidation(metadata.annotations, findings).filter(
    (finding) => isError(finding) || finding.protectsTenant,
  );
}

/** Sets SpecValid, and returns the error with which a write must fail, if any. */
export function reportFindings(
  pass: DependantPass,
  findings: Finding[],
): ReconcileError | undefined {
  const type = 'SpecValid';
  const blocking = blockingFindings(pass.resource, findings);
  if (blocking.length > 0) {
    const message = describeFindings(blocking);
    pass.setCondition({ type, status: 'False', reason: 'Invalid', message });
    return new ReconcileError(`nothing was sent to Cortex: ${message}`, { retry: 'onChange' });
  }
  pass.setCondition(
    findings.length > 0
      ? { type, status: 'True', reason: 'ValidWithWarnings', message: describeFindings(findings) }
      : { type, status: 'True', reason: 'Valid' },
  );
  return undefined;
}
