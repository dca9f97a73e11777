import {
  CortexClient,
  type CortexClientOptions,
  CortexError,
  credentialsOf,
} from '@crossplane-cortex/cortex-client';
import { digest, type StoredDocument } from '@crossplane-cortex/formats';
import { type Logger, messageOf, type Subscriber } from '@crossplane-cortex/provider-runtime';
import { metrics, recordRequest } from '../metrics/metrics.ts';
import { coalesce } from './coalesce.ts';
import { SetupError } from './error.ts';
import { Polled, readingOf } from './polled.ts';
import { Superseded } from './superseded.ts';
import {
  documentSplitter,
  type GroupHealth,
  type GroupSummary,
  readGroups,
  readHealth,
  summarize,
} from './tenant-reads.ts';

interface SessionOptions {
  readonly pollMs: number;
  readonly logger: Logger;
  /** Called before each write. */
  readonly fence: () => void;
}

const POLL_JITTER = 0.1;

/** One tenant seen with one set of credentials: a client, and a poll of at most three requests. */
export class Session {
  readonly client: CortexClient;
  readonly groups: Polled<GroupSummary>;
  readonly health: Polled<GroupHealth>;
  readonly document: Polled<StoredDocument>;
  /** For redacting what Cortex or a gateway quotes back. */
  readonly credentials: readonly string[];
  readonly fence: () => void;
  readonly superseded = new Superseded();
  /** Shared between those who ask at once, as a tenant's fragments do. */
  readonly readDocument: () => Promise<StoredDocument | undefined>;
  readonly #closed = new AbortController();
  #timer: NodeJS.Timeout | undefined;
  #version: Promise<string | undefined> | undefined;

  constructor(clientOptions: CortexClientOptions, { pollMs, logger, fence }: SessionOptions) {
    const { signal } = this.#closed;
    const { tenantId: tenantID, endpoint } = clientOptions;
    const onCrash = (error: unknown): CortexError => {
      if (!signal.aborted)
        logger.error({ tenantID, endpoint, error: messageOf(error) }, 'Poll failed');
      const message = "the provider failed to read Cortex's answer; see its log";
      return new CortexError(message, { kind: 'InvalidResponse', operation: 'configure' });
    };
    const method = clientOptions.auth?.type ?? (clientOptions.tls?.cert ? 'mtls' : 'none');
    const endSetup = metrics.tlsSetupDuration.startTimer();
    this.client = new CortexClient({
      ...clientOptions,
      logger,
      onRequest: (request) => recordRequest(request, method),
    });
    if (endpoint.startsWith('https:')) endSetup();
    this.fence = fence;
    this.credentials = credentialsOf(clientOptions);
    const list = this.client.createRuleGroupLister(summarize);
    this.groups = new Polled((keys) => readGroups(this.client, list, keys, signal), onCrash);
    this.health = new Polled(() => readHealth(this.client, this.superseded, signal), onCrash);
    const split = documentSplitter();
    this.readDocument = coalesce(async () => {
      const document = await this.client.getAlertmanagerConfig({ signal });
      return document && split(document);
    });
    this.document = new Polled(async () => {
      const reading = await readingOf(this.readDocument);
      return () => reading;
    }, onCrash);
    // Sessions that start together must not poll together for ever.
    this.#scheduleTick(pollMs, POLL_JITTER + Math.random());
  }

  /** Not part of the poll: it is read once, and again when the caller has a reason. */
  version({ again }: { again: boolean }): Promise<string | undefined> {
    if (again || !this.#version) {
      this.#version = this.client.getBuildInfo({ signal: this.#closed.signal }).then(
        (info) => info?.version || undefined,
        () => undefined,
      );
    }
    return this.#version;
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#closed.abort();
    void this.client.close();
  }

  #scheduleTick(pollMs: number, share = 1 + POLL_JITTER * (2 * Math.random() - 1)): void {
    this.#timer = setTimeout(() => {
      const endPoll = metrics.pollDuration.startTimer();
      // The ruler's two answers are large, so they are not held at the same time.
      const ruler = this.groups.tick().then(() => this.health.tick());
      void Promise.all([ruler, this.document.tick()]).then(() => endPoll());
      this.#scheduleTick(pollMs);
    }, pollMs * share);
  }
}

/** Shares sessions between equal settings. New credentials mean a new session and new sockets. */
export class Sessions {
  readonly #options: SessionOptions;
  readonly #open = new Map<string, { session: Session; users: number }>();

  constructor(options: SessionOptions) {
    this.#options = options;
  }

  /** The session stays open while any subscriber retains it. */
  use(clientOptions: CortexClientOptions, subscriber: Subscriber): Session {
    const key = digest(JSON.stringify(clientOptions));
    const entry = this.#open.get(key) ?? { session: this.#start(clientOptions), users: 0 };
    this.#open.set(key, entry);
    entry.users++;
    subscriber.retain(() => {
      if (--entry.users > 0) return;
      this.#open.delete(key);
      entry.session.close();
    });
    return entry.session;
  }

  #start(clientOptions: CortexClientOptions): Session {
    try {
      return new Session(clientOptions, this.#options);
    } catch (error) {
      if (!(error instanceof CortexError)) throw error;
      throw new SetupError('InvalidSettings', `the connection's ${error.message}`);
    }
  }
}
