import type { Finding } from '@crossplane-cortex/formats';
import type { Candidate } from './prometheus-rules/candidates.ts';

/** What the stages of an expansion have found so far. */
export interface Found {
  readonly platform: Finding[];
  /** Paths start at the monitoring's root. */
  readonly monitoring: Finding[];
  candidates: readonly Candidate[];
}

/** For a stage to return, where the XR is past a limit. */
export function refuse(found: Found, pastLimits: readonly Finding[]): undefined {
  found.monitoring.push(...pastLimits);
}
