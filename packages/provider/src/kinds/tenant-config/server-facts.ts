import type { Subscriber } from '@crossplane-cortex/provider-runtime';
import type { CortexApi } from '@crossplane-cortex/settings';
import { type Feed, WHOLE_ANSWER } from '../../session/feed.ts';
import { FeedWatch } from '../../session/feed-watch.ts';
import type { Session } from '../../session/session.ts';
import { type Answer, Occasional } from './occasional.ts';

/** How the Cortex behind a session is set up. */
export interface ServerFacts {
  /** Its value is undefined where Cortex does not say. */
  readonly version?: Answer<string | undefined>;
  readonly honorsTenantId?: Answer<boolean>;
}

const POLLS_PER_ISOLATION_TEST = 10;

/** Keeps one session's facts up to date, for all its TenantConfigs. */
export class ServerFactsFeed {
  readonly #feed: Feed<ServerFacts>;
  readonly #version: Occasional<string | undefined>;
  readonly #tenancy: Occasional<boolean>;

  /** `workingApis` gives those that answered their last poll. */
  constructor(session: Session, workingApis: () => CortexApi[]) {
    const { client, signal } = session;
    const readVersion = async (): Promise<string | undefined> =>
      (await client.getBuildInfo({ signal }))?.version || undefined;
    this.#version = new Occasional(readVersion, Number.POSITIVE_INFINITY);
    this.#tenancy = new Occasional(
      () => testIsolation(session, workingApis()),
      POLLS_PER_ISOLATION_TEST,
    );
    this.#feed = session.feed('other', async () => {
      if (workingApis().length > 0) await Promise.all([this.#version.poll(), this.#tenancy.poll()]);
      const value = { version: this.#version.answer, honorsTenantId: this.#tenancy.answer };
      return () => ({ value });
    });
  }

  /** Wakes the subscriber when a fact changes. With `isRequested`, no earlier answer will do. */
  async read(subscriber: Subscriber, isRequested: boolean): Promise<ServerFacts> {
    if (isRequested) {
      this.expire();
      await this.#feed.poll();
    }
    const watch = new FeedWatch(this.#feed, WHOLE_ANSWER, subscriber, JSON.stringify);
    return (await watch.polled())?.value ?? {};
  }

  /** Call during an outage, which may be an upgrade. */
  expire(): void {
    this.#version.expire();
    this.#tenancy.expire();
  }
}

/**
 * The ruler speaks for both APIs of one address. Alertmanager's only read returns a whole config, so
 * it is tested only where the ruler does not tell, or has another address.
 */
async function testIsolation(session: Session, apis: readonly CortexApi[]): Promise<boolean> {
  const { client, signal, hasOneAddress } = session;
  const test = (api: CortexApi): Promise<boolean> => client.honorsTenantId(api, { signal });
  if (apis.length < 2) return test(apis[0] ?? 'ruler');
  if (!hasOneAddress) return (await test('ruler')) && test('alertmanager');
  return test('ruler').catch(() => test('alertmanager'));
}
