import { ANNOTATIONS } from '@crossplane-cortex/api';
import { ReconcileError } from '@crossplane-cortex/provider-runtime';
import type { OrphanCause, OwnershipConflict } from './situation.ts';

const ADOPT = `the annotation ${ANNOTATIONS.adopt}: "true"`;

/** No retry is needed: whatever ends a conflict also wakes the resource. */
export function conflictError(conflict: OwnershipConflict, kind: string): ReconcileError {
  const error = (reason: 'Conflict' | 'AlreadyExists', message: string): ReconcileError =>
    new ReconcileError(message, { reason, retry: 'onChange' });
  switch (conflict.type) {
    case 'Claimed':
      return error(
        'Conflict',
        `${kind} ${conflict.owner} owns this target in Cortex; delete one of the two`,
      );
    case 'OtherCluster': {
      const fix = `${conflict.isAnnotated ? 'remove and set again' : 'set'} ${ADOPT}`;
      return error(
        'Conflict',
        `cluster ${JSON.stringify(conflict.name)} manages the tenant's Alertmanager config; to take it over, ${fix}`,
      );
    }
    case 'NeedsBase':
      return error(
        'AlreadyExists',
        'the tenant has an Alertmanager config that no resource manages; ' +
          'an AlertmanagerConfig without a scope must adopt it first',
      );
    case 'Different':
      return error(
        'AlreadyExists',
        `Cortex already holds something different here; to replace it, set ${ADOPT}`,
      );
  }
}

export function describeOrphanCause(cause: OrphanCause): string {
  return cause.type === 'OtherAuthor'
    ? "the tenant's Alertmanager config is no longer this cluster's"
    : `the resource wrote to ${cause.from}, which is no longer its endpoint`;
}
