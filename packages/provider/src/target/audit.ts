import { conditionOf } from '@crossplane-cortex/provider-runtime';
import { recordDrift } from '../metrics/managed.ts';
import type { TargetObservation } from './kind.ts';
import { driftDetected, writes } from './metrics.ts';
import type { TargetContext } from './resource.ts';
import type { WriteResult } from './write.ts';

// The log lines, Events and metrics by which people follow what happens to a target.

const EVENTS = {
  create: ['CreatedExternalResource', 'Created the external resource'],
  update: ['UpdatedExternalResource', 'Updated the external resource'],
  delete: ['DeletedExternalResource', 'Deleted the external resource'],
} as const;

/** Call as soon as a write has ended, so that its audit line is out before anything can crash. */
export function auditWrite(
  context: TargetContext,
  { operation, effect }: WriteResult,
  seen: Pick<TargetObservation, 'desiredHash' | 'observedHash' | 'inSyncAt'>,
): void {
  const { resource, logger, type } = context;
  const desiredHash = operation === 'delete' ? undefined : seen.desiredHash;
  const fields = { operation, desiredHash, observedHash: seen.observedHash };
  if (effect === 'Uncertain') logger.info(fields, 'May have changed Cortex');
  if (effect !== 'Changed') return;

  const previousHash = resource.status?.atProvider?.configHash;
  logger.info({ ...fields, previousHash }, 'Changed Cortex');
  const [reason, message] = EVENTS[operation];
  context.recordEvent('Normal', reason, message);
  writes.inc({ kind: type.kind, operation });
  if (seen.inSyncAt) recordDrift(type, seen.inSyncAt);
}

/** For an observation of a resource that was at rest. */
export function auditDrift(
  { resource, logger, type }: TargetContext,
  { upToDate, desiredHash, observedHash }: TargetObservation,
): void {
  if (upToDate) {
    logger.debug({}, 'No drift detected');
    // Under a Conflict the difference has been reported before, and lasts.
  } else if (conditionOf(resource, 'Synced')?.reason !== 'Conflict') {
    driftDetected.inc({ kind: type.kind });
    logger.info({ desiredHash, observedHash }, 'Drift detected');
  }
}

export function auditOrphaned(context: TargetContext, why: string): void {
  context.recordEvent('Warning', 'OrphanedExternalResource', `Deleted nothing in Cortex: ${why}`);
  context.logger.info({ reason: why }, 'Deleted nothing in Cortex');
}
