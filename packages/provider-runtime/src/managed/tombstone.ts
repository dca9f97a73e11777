import { pausedBy } from './policies.ts';
import { FINALIZER, type Managed, type ManagedSpec, timestampOf } from './resource.ts';

/**
 * The API server looks for finalizers only when a deletion starts. So a resource that is deleted just
 * as it gets ours can vanish after we have written to Cortex. This makes such a resource look as if
 * it were being deleted, so that it is still finalized. One whose finalizer was removed by hand has a
 * deletionTimestamp, or no finalizer, and gets no tombstone.
 */
export function tombstoneOf<Resource extends Managed<ManagedSpec, unknown>>(
  last: Resource,
): Resource | undefined {
  const { deletionTimestamp, finalizers, generation = 0 } = last.metadata;
  if (deletionTimestamp || !finalizers?.includes(FINALIZER) || pausedBy(last)) return undefined;
  const metadata = {
    ...last.metadata,
    deletionTimestamp: timestampOf(new Date()),
    generation: generation + 1,
    finalizers: [FINALIZER],
  };
  return { ...last, metadata, isTombstone: true };
}
