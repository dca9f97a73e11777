import type { Pass } from './pass.ts';
import type { Managed, ManagedSpec } from './resource.ts';

export interface Observation {
  readonly exists: boolean;
  readonly upToDate: boolean;
}

/** One resource's counterpart in the external system, for the length of one pass. */
export interface External {
  /** For the annotation crossplane.io/external-name. */
  readonly name: string;
  /** Also reports `status.atProvider` and Ready=True. The loop calls it again after each write. */
  observe(): Promise<Observation>;
  /** Saves the resource's right to write, or throws. Observe-only resources are never asked. */
  claim(): Promise<void>;
  /** Whether the counterpart that was observed is this resource's to delete. */
  mayDelete(): Promise<boolean>;
  /** A write by someone else may be bringing the counterpart back, so absence skips no delete. */
  readonly sharesWrites?: boolean;
  create(): Promise<void>;
  update(): Promise<void>;
  /** Must succeed where there is nothing to delete. */
  delete(): Promise<void>;
}

/** What a kind supplies. The loop does the rest. */
export interface ManagedKind<Spec extends ManagedSpec, Observed> {
  /** Resources that would hang together share a lane. */
  laneOf(resource: Managed<Spec, Observed>): string;
  /** Why the finalizer must stay for now, whatever the policies say. */
  deletionBlocker?(pass: Pass<Spec, Observed>): Promise<string | undefined>;
  /** Saves resolved references to the spec. Not called while deleting. */
  resolveReferences?(pass: Pass<Spec, Observed>): Promise<void>;
  /** Undefined where the resource has nothing to manage outside, or nothing that it may delete. */
  connect(pass: Pass<Spec, Observed>): Promise<External | undefined>;
}
