interface ReconcileErrorOptions {
  /**
   * `backoff`, the default, is for faults that pass by themselves. `slowly` is for those that need
   * a person, but whose end we would not hear of. `onChange` waits for something that was read.
   */
  readonly retry?: 'backoff' | 'slowly' | 'onChange';
  /** A lower bound for `backoff`. */
  readonly retryAfterMs?: number;
  /** The failed call may have changed the external system all the same, as after a timeout. */
  readonly mayHaveWritten?: boolean;
  /** For the Synced condition. Crossplane's is ReconcileError. */
  readonly reason?: string;
}

/** A failure that a kind expects. Its message goes into status, events and logs. */
export class ReconcileError extends Error {
  override readonly name: string = 'ReconcileError';
  readonly options: ReconcileErrorOptions;

  constructor(message: string, options: ReconcileErrorOptions = {}) {
    super(message);
    this.options = options;
  }
}

export function changedNothing(error: unknown): boolean {
  return error instanceof ReconcileError && !error.options.mayHaveWritten;
}
