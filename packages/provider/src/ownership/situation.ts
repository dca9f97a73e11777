import type { Tenant } from '@crossplane-cortex/settings';
import type { Ownership } from './state.ts';

// What goes into a decision on ownership, and what comes out.

/** A resource that has a target, or wants it. */
export interface Contender {
  /** `namespace/name`. */
  readonly name: string;
  readonly createdAt: string;
  readonly ownership: Ownership;
  /** It is being deleted, and is not paused. A pause holds up deletion, and so a hand-over too. */
  readonly isLeaving: boolean;
  /** Its policies let it overwrite the target, and it is not being deleted. */
  readonly maySucceed: boolean;
}

/** Who wrote a tenant's Alertmanager document, as its header says. */
export type Author =
  | { readonly type: 'ThisCluster' }
  | { readonly type: 'OtherCluster'; readonly name: string }
  /** It has no header, so no provider wrote it. */
  | { readonly type: 'HandMade' };

/** What the resource's own connection found at its target. */
export interface Observation {
  readonly tenant: Tenant;
  /** Of the spec as it is now. Absent where that cannot be rendered. */
  readonly desiredHash: string | undefined;
  readonly exists: boolean;
  /** A write would change nothing. */
  readonly upToDate: boolean;
  /** It means the same as the spec, whoever wrote it. */
  readonly isIdentical: boolean;
  /** It looks like the version that this resource wrote last, or may have. */
  readonly isLastWritten: boolean;
  /** Others write what holds the target, and a read in the middle of their write may find nothing. */
  readonly isShared?: boolean;
  /** For a part of an Alertmanager document, if the tenant has one. A rule group has no author. */
  readonly document?: { readonly author: Author; readonly isFragment: boolean };
}

export interface Situation {
  readonly self: Contender;
  /** The other resources that claim the same target, or wait for it. */
  readonly rivals: readonly Contender[];
  readonly isDeleting: boolean;
  /** What `spec.managementPolicies` allows. */
  readonly may: Readonly<Record<'create' | 'update' | 'delete', boolean>>;
  /** Whether the spec could be written: it has no error, and its Secrets are there. */
  readonly isWritable: boolean;
  /** The resource has the adopt annotation. */
  readonly asksToAdopt: boolean;
  /** The provider config says `adoption: Always`. */
  readonly alwaysAdopts: boolean;
  /** Absent until Cortex is read. Many deletions need no read, and so work while Cortex is down. */
  readonly observation?: Observation;
}

export type Operation = 'create' | 'update' | 'delete';

/** Why a resource may not have its target. */
export type OwnershipConflict =
  | { readonly type: 'Claimed'; readonly owner: string }
  | { readonly type: 'OtherCluster'; readonly name: string; readonly isAnnotated: boolean }
  /** A fragment cannot replace a hand-made document. */
  | { readonly type: 'NeedsBase' }
  | { readonly type: 'Different' };

/** Why a deleted resource leaves its target in Cortex. */
export type OrphanCause =
  { readonly type: 'OtherAuthor' } | { readonly type: 'EndpointChanged'; readonly from: string };

export type Action =
  /** Read Cortex, and decide again. */
  | { readonly type: 'Observe' }
  /** There is nothing to write, or the policies forbid it. */
  | { readonly type: 'Keep' }
  | { readonly type: 'Write'; readonly operation: Operation }
  /** The target does not exist, and the policies forbid creating it. */
  | { readonly type: 'ReportMissing' }
  /** A spec that cannot be written gets no claim. */
  | { readonly type: 'ReportUnwritable' }
  | { readonly type: 'ReportConflict'; readonly conflict: OwnershipConflict }
  /** Keep the finalizer until the successor has claimed the target. */
  | { readonly type: 'AwaitSuccessor'; readonly successor: string }
  // The last three let a deleted resource go.
  | { readonly type: 'HandOver'; readonly successor: string }
  | { readonly type: 'Orphan'; readonly cause: OrphanCause }
  | { readonly type: 'Finalize' };

export interface Decision {
  readonly next: Ownership;
  readonly action: Action;
}
