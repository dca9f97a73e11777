import { ReconcileError } from '@crossplane-cortex/provider-runtime';

type SetupProblem =
  | 'TenantConfigNotFound'
  | 'ProviderConfigNotFound'
  | 'SecretUnavailable'
  | 'InvalidSettings'
  | 'TenantNotGranted';

/** Kubernetes does not hold what is needed. Whatever mends that also wakes the resource. */
export class SetupError extends ReconcileError {
  override readonly name = 'SetupError';
  readonly problem: SetupProblem;
  /** A grant is missing, so even a connection that worked before may not be used. */
  readonly isDenial: boolean;

  constructor(problem: SetupProblem, message: string, { isDenial = false } = {}) {
    super(message, { retry: 'onChange' });
    this.problem = problem;
    this.isDenial = isDenial;
  }
}
