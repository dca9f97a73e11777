import { digest, type StoredDocument, splitDocument } from '@crossplane-cortex/formats';
import { tryRead } from '../../../session/feed.ts';
import { perSession } from '../../../session/session.ts';
import { UnreadableTarget } from '../../../target/read.ts';
import { coalesce } from './coalesce.ts';
import type { ReadableDocument } from './parts.ts';

/**
 * The tenant's Alertmanager document, taken apart. `feed` has it under WHOLE_ANSWER. `read` asks
 * Cortex now, in one request for all who call it together.
 */
export const documentFeed = perSession((session) => {
  // Taking a large document apart is costly, and its text seldom changes.
  let last: { hash: string; stored: StoredDocument } | undefined;
  const read = coalesce(async () => {
    const document = await session.client.getAlertmanagerConfig({ signal: session.signal });
    if (!document) return undefined;
    const hash = digest(JSON.stringify(document));
    if (last?.hash !== hash) last = { hash, stored: splitDocument(document) };
    return last.stored;
  });
  const feed = session.feed('alertmanager', async () => {
    const reading = await tryRead(read);
    return () => reading;
  });
  return { feed, read };
});

export function requireReadable(stored: StoredDocument | undefined): ReadableDocument | undefined {
  if (stored?.kind !== 'unreadable') return stored;
  throw new UnreadableTarget(`cannot read the tenant's Alertmanager config: ${stored.why}`);
}
