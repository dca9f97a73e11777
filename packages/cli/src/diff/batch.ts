import { type CortexClient, CortexError } from '@crossplane-cortex/cortex-client';
import { splitDocument } from '@crossplane-cortex/formats';
import { withClient } from '../cortex/client.ts';
import { accessOf, type ConnectionFlags } from '../cortex/flags.ts';
import type { Catalogue } from '../input/catalogue.ts';
import type { Io } from '../io.ts';
import { withProgress } from '../terminal.ts';
import { compareConfig } from './alertmanager.ts';
import { droppedFragments } from './dropped.ts';
import { compareGroups } from './rule-groups.ts';
import type { Comparison, Subject } from './subjects.ts';
import { type Batch, clientOptionsOf } from './tenants.ts';

export async function compareBatch(
  batch: Batch,
  catalogue: Catalogue,
  flags: ConnectionFlags,
  io: Io,
): Promise<Comparison[]> {
  const tenantId = batch.declared?.tenantId ?? flags.id ?? '';
  const options = clientOptionsOf(batch, flags, tenantId, await accessOf(flags, tenantId, io));
  return withProgress(io, (progress) => {
    progress(`reading tenant ${tenantId} from Cortex`);
    return withClient(options, io, (client) => compare(batch.subjects, client, catalogue));
  });
}

async function compare(
  subjects: readonly Subject[],
  client: CortexClient,
  catalogue: Catalogue,
): Promise<Comparison[]> {
  const xrs = subjects.filter((each) => each.kind === 'xr');
  const groups = await compareGroups(
    subjects.filter((each) => each.kind === 'group'),
    xrs,
    client,
  );
  const configs = subjects.filter((each) => each.kind === 'config');
  if (configs.length + xrs.length === 0) return groups;
  const stored = await client.getAlertmanagerConfig().catch((error: unknown) => {
    // An XR without notifications does not need Cortex to run an Alertmanager.
    const isOff = error instanceof CortexError && error.kind === 'WrongUrl';
    if (!isOff || configs.length > 0) throw error;
  });
  const document = stored ? splitDocument(stored) : undefined;
  return [
    ...groups,
    ...configs.map((subject) => compareConfig(subject, document, catalogue)),
    ...xrs.flatMap((xr) => droppedFragments(xr, document)),
  ];
}
