import { createHash } from 'node:crypto';
import { StringDecoder } from 'node:string_decoder';
import type { Dispatcher, Pool } from 'undici';
import { invalidOption } from '../contract/errors.ts';
import type { CortexClientOptions, ParsedOptions } from '../options/schema.ts';
import { Connections } from './connections.ts';
import { buildHeaders, withTenant } from './headers.ts';
import { ConnectionError, explainFailure, TIMED_OUT } from './network-failure.ts';
import { withOnSend } from './on-send.ts';
import { proxyFor } from './proxy.ts';
import { parseTls } from './tls.ts';

export interface HttpRequest {
  method: 'GET' | 'POST' | 'DELETE';
  /** The URL of the API. Messages name it. */
  api: URL;
  /** What follows `api`, already escaped. */
  suffix?: string;
  body?: string;
  /** Of the body. Default: YAML. */
  contentType?: string;
  /** Sent in place of the client's tenant ID. Null sends none. */
  tenantId?: string | null;
}

export interface HttpAnswer {
  status: number;
  contentType: string;
  retryAfter: string | undefined;
  body: string;
  /** The body went past its limit, and only its start is here. */
  truncated: boolean;
}

const MAX_ERROR_BYTES = 8192;

/**
 * Makes single HTTP attempts, over connections that it keeps for each origin.
 *
 * - The constructor checks the headers, TLS and proxy options, and opens no connection.
 * - `send` settles within `timeoutMs`, and resolves for any status. It never retries, and never
 *   follows a redirect.
 * - A body past its size limit is cut there and marked `truncated`.
 */
export class Transport {
  readonly #parsed: ParsedOptions;
  readonly #headers: Record<string, string>;
  readonly #connections = new Map<string, Connections>();

  constructor(apis: URL[], parsed: ParsedOptions, options: CortexClientOptions) {
    this.#parsed = parsed;
    this.#headers = buildHeaders(parsed, options.headers ?? {});
    const tls = parseTls(parsed.tls);
    for (const api of apis) {
      if (tls.pins.length > 0 && api.protocol !== 'https:') {
        throw invalidOption('tls.pinnedPublicKeys', 'needs every endpoint to be an https URL');
      }
      if (this.#connections.has(api.origin)) continue;
      const proxy = proxyFor(api, options.env ?? process.env);
      const { timeoutMs } = parsed;
      const allButTenant = [
        api.origin,
        parsed.tls,
        proxy,
        timeoutMs,
        withTenant(this.#headers, null),
      ];
      const shareKey = parsed.shareConnections
        ? createHash('sha256').update(JSON.stringify(allButTenant)).digest('hex')
        : undefined;
      this.#connections.set(api.origin, new Connections(api, { tls, proxy, timeoutMs }, shareKey));
    }
  }

  /**
   * Rejects with a `ConnectionError`, or with the signal's reason. `onSend` is called just before the
   * first byte goes out, and stops the request by throwing.
   */
  async send(
    request: HttpRequest,
    signal: AbortSignal | undefined,
    onSend?: () => void,
  ): Promise<HttpAnswer> {
    signal?.throwIfAborted();
    const attempt = new AbortController();
    const abort = (): void => attempt.abort();
    // undici notices an abort only once it has a connection.
    const aborted = new Promise<never>((_, reject) => {
      attempt.signal.onabort = () => reject(new ConnectionError('Timeout', TIMED_OUT));
    });
    const deadline = setTimeout(abort, this.#parsed.timeoutMs);
    signal?.addEventListener('abort', abort);
    try {
      const connections = this.#connections.get(request.api.origin);
      if (connections === undefined) throw new Error(`no pool for ${request.api.origin}`);
      const answer = connections.use((pool) =>
        this.#exchange(pool, request, attempt.signal, onSend),
      );
      return await Promise.race([aborted, answer]);
    } catch (error) {
      signal?.throwIfAborted();
      throw explainFailure(error);
    } finally {
      clearTimeout(deadline);
      signal?.removeEventListener('abort', abort);
    }
  }

  async destroy(): Promise<void> {
    await Promise.all([...this.#connections.values()].map((each) => each.destroy()));
  }

  async #exchange(
    pool: Pool,
    request: HttpRequest,
    signal: AbortSignal,
    onSend: (() => void) | undefined,
  ): Promise<HttpAnswer> {
    const { method, api, suffix = '', body, contentType = 'application/yaml', tenantId } = request;
    const headers = tenantId === undefined ? this.#headers : withTenant(this.#headers, tenantId);
    const response = await (onSend ? withOnSend(pool, onSend) : pool).request({
      method,
      path: api.pathname.replace(/\/$/, '') + suffix || '/',
      headers: { ...headers, ...(body && { 'content-type': contentType }) },
      body,
      signal,
    });
    const limit = response.statusCode < 300 ? this.#parsed.maxResponseBytes : MAX_ERROR_BYTES;
    return {
      status: response.statusCode,
      contentType: header(response, 'content-type')?.toLowerCase() ?? '',
      retryAfter: header(response, 'retry-after'),
      ...(await readBody(response.body, limit)),
    };
  }
}

function header({ headers }: Dispatcher.ResponseData, name: string): string | undefined {
  return [headers[name]].flat()[0];
}

async function readBody(
  stream: AsyncIterable<Buffer>,
  limit: number,
): Promise<Pick<HttpAnswer, 'body' | 'truncated'>> {
  // Decoded as it comes, so that a large answer is not held as bytes too.
  const decoder = new StringDecoder();
  let body = '';
  let size = 0;
  for await (const chunk of stream) {
    body += decoder.write(chunk.subarray(0, limit - size));
    size += chunk.length;
    if (size > limit) break;
  }
  return { body: body + decoder.end(), truncated: size > limit };
}
