import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type Dispatcher, Pool, ProxyAgent } from 'undici';
import { CredentialSource, type Credentials } from './credentials.ts';
import { errorFromStatus, isKubeError } from './error.ts';

interface KubeRequest {
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH';
  readonly path: string;
  readonly query?: Readonly<Record<string, string | number | boolean>>;
  readonly body?: unknown;
  readonly contentType?: string;
  readonly accept?: string;
  readonly signal?: AbortSignal;
}

interface KubeClientOptions {
  readonly userAgent: string;
  readonly kubeconfig?: string;
}

interface Session {
  readonly credentials: Credentials;
  readonly requests: Dispatcher;
  /** A watch holds its connection, so watches must not use up the pool for requests. */
  readonly watches: Dispatcher;
}

const CONNECTIONS = 32;
const REQUEST_TIMEOUT_MS = 30_000;
/** As in client-go. */
const MAX_THROTTLED_ATTEMPTS = 10;
const DEFAULT_RETRY_AFTER_MS = 1000;
/** Tokens rotate on disk. */
const CREDENTIALS_LIFETIME_MS = 60_000;

/**
 * Sends raw JSON over pooled connections, where the stock client would shake hands anew for every
 * request. It picks up rotated credentials by itself, and retries only what the API server has not
 * carried out: one 401, and a 429 after its `Retry-After`.
 */
export class KubeClient {
  /** The pod's, or the kubeconfig's. */
  readonly namespace: string;
  readonly #options: KubeClientOptions;
  readonly #source: CredentialSource;
  #session: Promise<Session>;
  #expiresAt = Date.now() + CREDENTIALS_LIFETIME_MS;

  static async connect(options: KubeClientOptions): Promise<KubeClient> {
    const source = new CredentialSource(options.kubeconfig);
    return new KubeClient(options, source, openSession(await source.load()));
  }

  private constructor(options: KubeClientOptions, source: CredentialSource, session: Session) {
    this.namespace = session.credentials.namespace;
    this.#options = options;
    this.#source = source;
    this.#session = Promise.resolve(session);
  }

  async request(request: KubeRequest): Promise<unknown> {
    for (let attempt = 1; ; attempt++) {
      try {
        const body = await this.#send('requests', request, REQUEST_TIMEOUT_MS);
        return await body.json();
      } catch (error) {
        // A 401 has the credentials read again, and they may have rotated.
        if (attempt === 1 && isKubeError(error, 401)) continue;
        if (attempt === MAX_THROTTLED_ATTEMPTS || !isKubeError(error, 429)) throw error;
        const { signal } = request;
        await sleep(error.retryAfterMs ?? DEFAULT_RETRY_AFTER_MS, undefined, { signal });
      }
    }
  }

  /** Yields each line of the answer as JSON. Throws after `silenceMs` without a byte. */
  async *stream(request: KubeRequest, silenceMs: number): AsyncGenerator<unknown> {
    const body = await this.#send('watches', request, silenceMs);
    const decoder = new TextDecoder();
    let unfinished = '';
    for await (const chunk of body) {
      const lines = decoder.decode(chunk, { stream: true }).split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? '';
      for (const line of lines) if (line) yield JSON.parse(line);
    }
  }

  async close(): Promise<void> {
    const { requests, watches } = await this.#session;
    await Promise.all([requests.destroy(), watches.destroy()]);
  }

  async #send(
    pool: 'requests' | 'watches',
    { method, path, query, body, contentType, accept, signal }: KubeRequest,
    bodyTimeout: number,
  ): Promise<Dispatcher.ResponseData['body']> {
    const session = await this.#currentSession();
    const { server, headers } = session.credentials;
    const response = await session[pool].request({
      origin: server.origin,
      method,
      path: server.pathname.replace(/\/$/, '') + path,
      query,
      headers: {
        ...headers,
        'user-agent': this.#options.userAgent,
        accept: accept ?? 'application/json',
        ...(body !== undefined && { 'content-type': contentType ?? 'application/json' }),
      },
      body: body === undefined ? undefined : JSON.stringify(body),
      signal,
      headersTimeout: REQUEST_TIMEOUT_MS,
      bodyTimeout,
    });
    if (response.statusCode < 300) return response.body;

    if (response.statusCode === 401) {
      this.#source.forget();
      this.#expiresAt = 0;
    }
    throw errorFromStatus(await response.body.json().catch(() => {}), {
      status: response.statusCode,
      retryAfter: response.headers['retry-after'],
    });
  }

  #currentSession(): Promise<Session> {
    if (Date.now() >= this.#expiresAt) {
      this.#expiresAt = Date.now() + CREDENTIALS_LIFETIME_MS;
      this.#session = this.#session.then((session) => this.#renew(session));
    }
    return this.#session;
  }

  async #renew(session: Session): Promise<Session> {
    const old = session.credentials;
    // A file caught while it is rewritten must not cost us credentials that still work.
    const credentials = await this.#source.load().catch(() => old);
    if (
      credentials.server.href === old.server.href &&
      credentials.proxyUrl === old.proxyUrl &&
      isDeepStrictEqual(credentials.tls, old.tls)
    ) {
      return { ...session, credentials };
    }
    void Promise.allSettled([session.requests.close(), session.watches.close()]);
    return openSession(credentials);
  }
}

function openSession(credentials: Credentials): Session {
  const { server, tls, proxyUrl } = credentials;
  const pool = (connections?: number): Dispatcher =>
    proxyUrl
      ? new ProxyAgent({ uri: proxyUrl, requestTls: tls, connections })
      : new Pool(server.origin, { connect: tls, connections });
  return { credentials, requests: pool(CONNECTIONS), watches: pool() };
}
