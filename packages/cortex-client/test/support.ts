import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { afterEach } from '@jest/globals';
import { CortexClient, type CortexClientOptions, CortexError } from '../src/index.ts';

const cleanups: (() => unknown)[] = [];

afterEach(async () => {
  for (const cleanup of cleanups.splice(0)) await cleanup();
});

interface Seen {
  method: string;
  url: string;
  headers: http.IncomingHttpHeaders;
  body: string;
  socket: net.Socket;
  at: number;
}

type Reply = [status: number, body?: string, headers?: Record<string, string>];
type Handler = (request: Seen, response: http.ServerResponse) => Reply | undefined;

export const YAML = { 'content-type': 'application/yaml' };
export const ACCEPTED: Reply = [
  202,
  '{"status":"success"}',
  { 'content-type': 'application/json' },
];
export const NO_GROUPS: Reply = [404, 'no rule groups found\n'];
export const group = { name: 'g', rules: [{ record: 'a:b', expr: 'vector(1)' }] };
export const document = {
  config: 'route:\n  receiver: a\nreceivers:\n- name: a\n',
  templateFiles: {},
};

export const everyCall = {
  listRuleGroups: (client: CortexClient) => client.listRuleGroups(),
  getRuleGroup: (client: CortexClient) => client.getRuleGroup('ns', 'g'),
  setRuleGroup: (client: CortexClient) => client.setRuleGroup('ns', group),
  deleteRuleGroup: (client: CortexClient) => client.deleteRuleGroup('ns', 'g'),
  getRuleHealth: (client: CortexClient) => client.getRuleHealth(),
  getAlertmanagerConfig: (client: CortexClient) => client.getAlertmanagerConfig(),
  setAlertmanagerConfig: (client: CortexClient) => client.setAlertmanagerConfig(document),
  deleteAlertmanagerConfig: (client: CortexClient) => client.deleteAlertmanagerConfig(),
  getBuildInfo: (client: CortexClient) => client.getBuildInfo(),
};

export async function listen(server: net.Server) {
  const sockets: net.Socket[] = [];
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => {
    for (const socket of sockets) socket.destroy();
    return new Promise((resolve) => server.close(resolve));
  };
  cleanups.push(stop);
  return { port: (server.address() as net.AddressInfo).port, sockets, stop };
}

/** A loopback server. A handler that returns nothing answers by itself, or never. */
export async function serve(reply: Reply | Handler, tls?: https.ServerOptions) {
  const requests: Seen[] = [];
  const server = tls ? https.createServer(tls) : http.createServer();
  server.on('request', async (request, response) => {
    const { method = '', url = '', headers, socket } = request;
    const body = Buffer.concat(await request.toArray()).toString();
    const seen = { method, url, headers, body, socket, at: performance.now() };
    requests.push(seen);
    const answer = typeof reply === 'function' ? reply(seen, response) : reply;
    if (answer === undefined) return;
    response.writeHead(answer[0], { 'content-type': 'text/plain', ...answer[2] }).end(answer[1]);
  });
  const listening = await listen(server);
  const url = `${tls ? 'https' : 'http'}://127.0.0.1:${listening.port}`;
  return { ...listening, url, requests, server };
}

/** Gives each reply once, and the last one from then on. */
export function inTurn(...replies: Reply[]): Handler {
  return () => (replies.length > 1 ? replies.shift() : replies[0]);
}

/** A CONNECT proxy that leads every tunnel to one loopback port, whatever name is asked for. */
export async function serveProxy(targetPort: number) {
  const tunnels: http.IncomingMessage[] = [];
  const server = http.createServer();
  server.on('connect', (request, socket) => {
    tunnels.push(request);
    const upstream = net.connect(targetPort, '127.0.0.1', () => {
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(upstream).pipe(socket);
    });
    upstream.on('error', () => socket.destroy());
    socket.on('close', () => upstream.destroy());
  });
  const { port } = await listen(server);
  return { url: `http://127.0.0.1:${port}`, port, tunnels };
}

export function connect(endpoint: string, options: Partial<CortexClientOptions> = {}) {
  const retry = { initialBackoffMs: 1, ...options.retry };
  const client = new CortexClient({ endpoint, tenantId: 'team-a', env: {}, ...options, retry });
  cleanups.push(() => client.close());
  return client;
}

export async function failureOf(call: Promise<unknown>): Promise<CortexError> {
  const outcome = await call.catch((error) => error);
  if (outcome instanceof CortexError) return outcome;
  throw new Error(`expected a CortexError, got ${String(outcome)}`);
}
