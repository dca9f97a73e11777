import { ReconcileError } from '@crossplane-cortex/provider-runtime';
import { requestFailure } from '../session/failure.ts';
import type { FeedWatch } from '../session/feed-watch.ts';
import { updatesAvoided } from './metrics.ts';

/**
 * - `atRest`: Cortex held this very spec when it was last seen, so the tenant's poll may answer.
 * - `fresh`: a write may follow, so Cortex is asked now.
 * - `afterWrite`: as `fresh`, and Cortex has just accepted this spec.
 */
export type ReadMode = 'atRest' | 'fresh' | 'afterWrite';

/** Cortex answered, but with something that must be neither trusted nor overwritten. */
export class UnreadableTarget extends ReconcileError {
  constructor(message: string) {
    super(message, { retry: 'onChange' });
  }
}

/** One poll has failed, which is no news yet. The next wakes the resource, however it ends. */
export class AwaitingPoll extends Error {}

interface TargetRead<Value> {
  readonly kind: string;
  readonly watch: FeedWatch<Value>;
  readonly read: () => Promise<Value | undefined>;
  readonly isUpToDate: (stored: Value | undefined) => boolean | Promise<boolean>;
  /** Whoever makes the write reads Cortex first, so a poll's word is enough to ask for one. */
  readonly isReadBeforeWrite?: boolean;
  /** Whether this can only have been read after the write, so that it serves as its read-back. */
  readonly showsWrite?: (stored: Value | undefined) => boolean;
}

/** A poll may be old, and no write may rest on that. So drift in a poll is confirmed by a read. */
export async function readTarget<Value>(
  mode: ReadMode,
  { kind, watch, read, isUpToDate, isReadBeforeWrite, showsWrite }: TargetRead<Value>,
): Promise<{ stored: Value | undefined; upToDate: boolean; inSyncAt: number | undefined }> {
  const polled = mode === 'atRest' ? await watch.polled() : undefined;
  if (polled?.isUnconfirmed) throw new AwaitingPoll();
  if (polled?.error) {
    // The poll wakes us when it works again. A retry for each resource would flood a Cortex in trouble.
    throw new ReconcileError(polled.error.message, { retry: 'onChange', cause: polled.error });
  }
  const isEnough = polled && (isReadBeforeWrite || (await isUpToDate(polled.value)));
  // In bulk a read-back comes late, and by then one poll has mostly made it for the whole tenant.
  const latest = mode === 'afterWrite' && showsWrite ? watch.peek() : undefined;
  const readBack = showsWrite?.(latest?.value) ? latest : undefined;
  const { value, error } = isEnough ? polled : (readBack ?? (await watch.read(read)));
  if (error) throw requestFailure(error);

  const upToDate = await isUpToDate(value);
  if (upToDate) watch.onUnchangedPoll = () => updatesAvoided.inc({ kind });
  const hasDrifted = mode === 'atRest' && !upToDate;
  return { stored: value, upToDate, inSyncAt: hasDrifted ? watch.previousPollAt : undefined };
}
