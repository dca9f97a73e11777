import { isDeepStrictEqual } from 'node:util';
import { type Dispatcher, Pool } from 'undici';
import { z } from 'zod';
import { type Credentials, loadCredentials } from './credentials.ts';

/** The API server answered, with an error. */
export class KubeError extends Error {
  override readonly name = 'KubeError';
  readonly status: number;

  constructor(status: number, message: string) {
    super(`Kubernetes answered ${status}: ${message}`);
    this.status = status;
  }
}

export function isKubeError(error: unknown, status: number): boolean {
  return error instanceof KubeError && error.status === status;
}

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
  readonly requests: Pool;
  /** A watch holds its connection, so watches must not use up the pool for requests. */
  readonly watches: Pool;
}

const CONNECTIONS = 32;
const REQUEST_TIMEOUT_MS = 30_000;
/** Tokens rotate on disk. */
const CREDENTIALS_LIFETIME_MS = 60_000;

/**
 * Sends raw JSON over pooled connections, where the stock client would shake hands anew for every
 * request. It picks up rotated credentials by itself, and retries nothing but one 401.
 */
export class KubeClient {
  /** The pod's, or the kubeconfig's. */
  readonly namespace: string;
  readonly #options: KubeClientOptions;
  #session: Promise<Session>;
  #expiresAt = Date.now() + CREDENTIALS_LIFETIME_MS;

  static async connect(options: KubeClientOptions): Promise<KubeClient> {
    return new KubeClient(options, openSession(await loadCredentials(options.kubeconfig)));
  }

  private constructor(options: KubeClientOptions, session: Session) {
    this.namespace = session.credentials.namespace;
    this.#options = options;
    this.#session = Promise.resolve(session);
  }

  async request(request: KubeRequest): Promise<unknown> {
    const send = (): Promise<Dispatcher.ResponseData['body']> =>
      this.#send('requests', request, REQUEST_TIMEOUT_MS);
    // A 401 has the credentials read again, and they may have rotated.
    const body = await send().catch((error) =>
      isKubeError(error, 401) ? send() : Promise.reject(error),
    );
    return body.json();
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

    if (response.statusCode === 401) this.#expiresAt = 0;
    const status = z
      .object({ message: z.string() })
      .safeParse(await response.body.json().catch(() => {}));
    throw new KubeError(response.statusCode, status.data?.message ?? 'no reason given');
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
    const credentials = await loadCredentials(this.#options.kubeconfig).catch(() => old);
    if (
      credentials.server.href === old.server.href &&
      isDeepStrictEqual(credentials.tls, old.tls)
    ) {
      return { ...session, credentials };
    }
    void Promise.allSettled([session.requests.close(), session.watches.close()]);
    return openSession(credentials);
  }
}

function openSession(credentials: Credentials): Session {
  const { server, tls } = credentials;
  return {
    credentials,
    requests: new Pool(server.origin, { connect: tls, connections: CONNECTIONS }),
    watches: new Pool(server.origin, { connect: tls }),
  };
}
