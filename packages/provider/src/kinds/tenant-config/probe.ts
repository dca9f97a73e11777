import type { CortexError } from '@crossplane-cortex/cortex-client';
import type { Subscriber } from '@crossplane-cortex/provider-runtime';
import type { CortexApi } from '@crossplane-cortex/settings';
import { type Feed, WHOLE_ANSWER } from '../../session/feed.ts';
import { FeedWatch } from '../../session/feed-watch.ts';
import { perSession, type Session } from '../../session/session.ts';
import type { ProbeErrors } from './conditions.ts';

/** For each API, the feed whose poll shows whether it answers. */
export type ProbedFeeds = Readonly<Record<CortexApi, (session: Session) => Feed<unknown>>>;

export interface Probe extends ProbeErrors {
  /** Absent where Cortex does not say, or neither API answers. */
  readonly version?: string;
}

interface ProbeOptions {
  readonly subscriber: Subscriber;
  /** Someone asked for this test, so no earlier answer will do. */
  readonly isRequested: boolean;
  readonly wasDisconnected: boolean;
}

const knownVersion = perSession((): { version?: Promise<string | undefined> } => ({}));

/** Tests the connection with the polls that the tenant has anyway. */
export async function probe(
  session: Session,
  feeds: ProbedFeeds,
  { subscriber, isRequested, wasDisconnected }: ProbeOptions,
): Promise<Probe> {
  const errorFrom = async (api: CortexApi): Promise<CortexError | undefined> => {
    const feed = feeds[api](session);
    if (isRequested) await feed.poll();
    return (await new FeedWatch(feed, WHOLE_ANSWER, subscriber).polled())?.error;
  };
  const [ruler, alertmanager] = await Promise.all([errorFrom('ruler'), errorFrom('alertmanager')]);
  if (ruler && alertmanager) return { ruler, alertmanager };

  // The version is not polled. It is read once, and again after an outage, which may have been an upgrade.
  const known = knownVersion(session);
  if (isRequested || wasDisconnected || !known.version) {
    known.version = session.client.getBuildInfo({ signal: session.signal }).then(
      (info) => info?.version || undefined,
      () => undefined,
    );
  }
  return { ruler, alertmanager, version: await known.version };
}
