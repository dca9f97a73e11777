import type { AlertmanagerDocument, RuleGroup } from '@crossplane-cortex/formats';
import type { Document } from '../input/document.ts';
import type { LocatedFinding } from '../input/located-finding.ts';

export interface PlacedGroup {
  /** The ruler namespace. */
  readonly namespace: string;
  readonly group: RuleGroup;
  /** The ignore annotation of the PrometheusRule that it comes from. */
  readonly ignore?: string;
}

/** What a tenant holds, or what files say that it should. */
export interface Content {
  readonly groups: readonly PlacedGroup[];
  readonly alertmanager?: AlertmanagerDocument;
  /** Sloth's specs, and the other documents that Sloth reads. */
  readonly sloth?: readonly Document[];
  readonly findings: readonly LocatedFinding[];
  /** What was left out or changed, and why. */
  readonly warnings: readonly string[];
}
