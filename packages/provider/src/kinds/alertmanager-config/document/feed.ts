import type { StoredDocument } from '@crossplane-cortex/formats';
import { tryRead } from '../../../session/feed.ts';
import { perSession } from '../../../session/session.ts';
import { UnreadableTarget } from '../../../target/read.ts';
import { coalesce } from './coalesce.ts';
import { documentMemory } from './memory.ts';
import type { ReadableDocument } from './parts.ts';

/**
 * The tenant's Alertmanager document, taken apart. `feed` has it under WHOLE_ANSWER. `read` asks
 * Cortex now, in one request for all who call it together. The feed counts the placeholder as
 * absent, and `isPlaceholder` tells the two apart.
 */
export const documentFeed = perSession((session) => {
  const memory = documentMemory(session);
  let isPlaceholder = false;
  const read = coalesce(async () => {
    let reading = await memory.read(session.client, session.signal);
    // Most likely it fell into a write. Believing it would make every resource of the tenant unready.
    if (reading === 'Blank' && memory.last) {
      reading = await memory.read(session.client, session.signal);
    }
    isPlaceholder = typeof reading !== 'string' && !reading.stored;
    return typeof reading === 'string' ? undefined : reading.stored;
  });
  const feed = session.feed('alertmanager', async () => {
    const reading = await tryRead(read);
    return () => reading;
  });
  return { feed, read, isPlaceholder: () => isPlaceholder };
});

export function requireReadable(stored: StoredDocument | undefined): ReadableDocument | undefined {
  if (stored?.kind !== 'unreadable') return stored;
  throw new UnreadableTarget(`cannot read the tenant's Alertmanager config: ${stored.why}`);
}
