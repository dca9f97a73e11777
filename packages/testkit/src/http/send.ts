import * as http from 'node:http';
import * as https from 'node:https';
import { text } from 'node:stream/consumers';

export interface HttpResponse {
  status: number;
  headers: http.IncomingHttpHeaders;
  body: string;
}

export interface SendOptions {
  method?: string;
  headers?: http.IncomingHttpHeaders;
  body?: string;
  agent?: http.Agent;
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** One plain request. Unlike `fetch`, it sends the path as written and follows no redirect. */
export function send(
  origin: string,
  path: string,
  { method = 'GET', headers, body, agent, signal, timeoutMs = 60_000 }: SendOptions = {},
): Promise<HttpResponse> {
  const transport = origin.startsWith('https:') ? https : http;
  const length = body ? { 'content-length': Buffer.byteLength(body) } : {};
  const options = { method, path, headers: { ...headers, ...length }, agent: agent ?? false };
  return new Promise((done, fail) => {
    const request = transport.request(
      origin,
      { ...options, signal, timeout: timeoutMs },
      (response) => {
        const { statusCode: status = 0, headers } = response;
        text(response).then((body) => done({ status, headers, body }), fail);
      },
    );
    request.on('timeout', () => request.destroy(new Error(`${method} ${path} timed out`)));
    request.on('error', fail).end(body);
  });
}

/** A readiness check: throws unless a GET answers 200 soon. */
export async function expectOk(origin: string, path: string, options?: SendOptions): Promise<void> {
  const { status, body } = await send(origin, path, { timeoutMs: 5000, ...options });
  if (status !== 200) throw new Error(`GET ${path} answered ${status}: ${body}`);
}
