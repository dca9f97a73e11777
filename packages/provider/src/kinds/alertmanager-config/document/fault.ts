import type { CortexError } from '@crossplane-cortex/cortex-client';
import type { AlertmanagerDocument, Part } from '@crossplane-cortex/formats';

/** Why a document was not stored, where its content may be the cause. */
export type Fault = CortexFault | UnreadableFault;

export interface CortexFault {
  /** `Failed`: no answer or a 5xx, which an outage gives too. */
  readonly type: 'Refused' | 'Failed';
  readonly error: CortexError;
  readonly text: AlertmanagerDocument;
  readonly parts: readonly Part[];
  /** The parts on which dry runs have shown Cortex to fail, where it fails on what it holds too. */
  readonly failing?: readonly Part[];
}

/** It was never sent, since the provider could not have read it back. */
export interface UnreadableFault {
  readonly type: 'Unreadable';
  readonly problem: string;
  readonly culprits: readonly Part[];
}
