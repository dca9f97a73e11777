import type { Subscriber } from '@crossplane-cortex/provider-runtime';
import type { CortexApi } from '@crossplane-cortex/settings';
import { type Feed, type Reading, WHOLE_ANSWER } from '../../session/feed.ts';
import { FeedWatch } from '../../session/feed-watch.ts';
import { perSession, type Session } from '../../session/session.ts';
import type { ProbeErrors } from './conditions.ts';
import { type ServerFacts, ServerFactsFeed } from './server-facts.ts';

/** For each API, the feed whose poll shows whether it answers. */
export type ProbedFeeds = Readonly<Record<CortexApi, (session: Session) => Feed<unknown>>>;

/** It has no facts where neither API answers. */
export interface Probe extends ProbeErrors, ServerFacts {
  /** An error comes from one failed poll, and may be gone at the next. */
  readonly isUnconfirmed: boolean;
}

interface ProbeOptions {
  readonly subscriber: Subscriber;
  /** Someone asked for this test, so no earlier answer will do. */
  readonly isRequested: boolean;
}

export type Prober = (session: Session, options: ProbeOptions) => Promise<Probe>;

const APIS = ['ruler', 'alertmanager'] as const;

/** Tests connections with the polls that their tenants have anyway. */
export function createProber(feeds: ProbedFeeds): Prober {
  const factsOf = perSession((session) => {
    const works = (api: CortexApi): boolean => !feeds[api](session).peek(WHOLE_ANSWER)?.error;
    return new ServerFactsFeed(session, () => APIS.filter(works));
  });
  return async (session, { subscriber, isRequested }) => {
    const read = async (api: CortexApi): Promise<Reading<unknown> | undefined> => {
      const feed = feeds[api](session);
      if (isRequested) await feed.poll();
      return new FeedWatch(feed, WHOLE_ANSWER, subscriber).polled();
    };
    const [ruler, alertmanager] = await Promise.all(APIS.map(read));
    const isDisconnected = ruler?.error && alertmanager?.error;
    if (isDisconnected) factsOf(session).expire();
    return {
      ruler: ruler?.error,
      alertmanager: alertmanager?.error,
      isUnconfirmed: Boolean(ruler?.isUnconfirmed || alertmanager?.isUnconfirmed),
      ...(!isDisconnected && (await factsOf(session).read(subscriber, isRequested))),
    };
  };
}
