import {
  type CortexClient,
  type CortexClientOptions,
  CortexError,
} from '@crossplane-cortex/cortex-client';
import { isPlaceholder, splitDocument } from '@crossplane-cortex/formats';
import { withClient } from '../cortex/client.ts';
import type { ResourceIndex } from '../input/resource-index.ts';
import type { Io } from '../io.ts';
import { withProgress } from '../terminal.ts';
import { compareConfig } from './alertmanager.ts';
import type { Batch } from './batches.ts';
import type { Comparison, Desired } from './desired.ts';
import { droppedFragments } from './dropped.ts';
import { compareGroups } from './rule-groups.ts';

export async function compareBatch(
  { items }: Batch,
  options: CortexClientOptions,
  resourceIndex: ResourceIndex,
  io: Io,
): Promise<Comparison[]> {
  return withProgress(io, (progress) => {
    progress(`reading tenant ${options.tenantId} from Cortex`);
    return withClient(options, io, (client) => compare(items, client, resourceIndex));
  });
}

async function compare(
  items: readonly Desired[],
  client: CortexClient,
  resourceIndex: ResourceIndex,
): Promise<Comparison[]> {
  const xrs = items.filter((each) => each.kind === 'xr');
  const groups = await compareGroups(
    items.filter((each) => each.kind === 'group'),
    xrs,
    client,
  );
  const configs = items.filter((each) => each.kind === 'config');
  if (configs.length + xrs.length === 0) return groups;
  const stored = await client.getAlertmanagerConfig().catch((error: unknown) => {
    // An XR without notifications does not need Cortex to run an Alertmanager.
    const isOff = error instanceof CortexError && error.kind === 'WrongUrl';
    if (!isOff || configs.length > 0) throw error;
  });
  const document = stored && !isPlaceholder(stored) ? splitDocument(stored) : undefined;
  return [
    ...groups,
    ...configs.map((desired) => compareConfig(desired, document, resourceIndex)),
    ...xrs.flatMap((xr) => droppedFragments(xr, document)),
  ];
}
