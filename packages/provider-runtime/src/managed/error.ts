interface ReconcileErrorOptions extends ErrorOptions {
  /**
   * `backoff`, the default, is for faults that pass by themselves. `slowly` is for those that need
   * a person, but whose end we would not hear of. `onChange` waits for something that was read.
   */
  readonly retry?: 'backoff' | 'slowly' | 'onChange';
  /** A lower bound for `backoff`. */
  readonly retryAfterMs?: number;
  /** For the Synced condition, instead of ReconcileError. */
  readonly reason?: 'Conflict' | 'AlreadyExists';
}

/** A failure that a kind expects. Its message goes into status, events and logs. */
export class ReconcileError extends Error {
  override readonly name = 'ReconcileError';
  readonly options: ReconcileErrorOptions;

  constructor(message: string, options: ReconcileErrorOptions = {}) {
    super(message, options);
    this.options = options;
  }
}
