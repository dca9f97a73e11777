import { Agent } from 'node:https';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { send } from '../src/http/send.ts';
import { serve } from '../src/http/serve.ts';
import {
  createCertificateAuthority,
  eventually,
  type RecordingProxy,
  startProxy,
  startWebhookReceiver,
  type WebhookReceiver,
} from '../src/index.ts';

let target: WebhookReceiver;
let proxy: RecordingProxy;
beforeEach(async () => {
  target = await startWebhookReceiver();
  proxy = await startProxy(target.url);
});
afterEach(() => Promise.all([proxy.stop(), target.stop()]));

test('passes a request on exactly as written, and records it', async () => {
  const [path, body, headers] = ['/a%2Fb/..//c?d=1', 'größe', { 'x-scope-orgid': 'team' }];
  const response = await send(proxy.url, path, { method: 'POST', headers, body });
  expect(response).toMatchObject({ status: 200, body: 'ok' });
  expect(target.deliveries).toMatchObject([{ path, headers, body }]);
  expect(proxy.requests).toMatchObject([{ method: 'POST', path, tenant: 'team', status: 200 }]);
});

test("a handler answers in the target's place until it is removed", async () => {
  proxy.intercept(({ path }) => (path === '/down' ? { status: 503 } : undefined));
  await send(proxy.url, '/down');
  await send(proxy.url, '/up');
  proxy.intercept(undefined);
  await send(proxy.url, '/down');
  expect(proxy.requests.map(({ status }) => status)).toEqual([503, 200, 200]);
  expect(target.deliveries.map(({ path }) => path)).toEqual(['/up', '/down']);
});

test("a handler can rewrite the target's answer", async () => {
  proxy.intercept(async (_, forward) => ({ ...(await forward()), body: 'a longer answer' }));
  expect((await send(proxy.url, '/')).body).toBe('a longer answer');
});

test('an answer can be lost after the target has acted', async () => {
  proxy.intercept((_, forward) => forward().then(() => 'drop'));
  await expect(send(proxy.url, '/')).rejects.toMatchObject({ code: 'ECONNRESET' });
  expect([target.deliveries.length, proxy.requests[0].status]).toEqual([1, undefined]);
});

test('stops although a request hangs', async () => {
  proxy.intercept(() => new Promise(() => {}));
  const outcome = send(proxy.url, '/').catch((error) => error.code);
  await eventually(() => expect(proxy.requests).toHaveLength(1));
  await proxy.stop();
  expect(await outcome).toBe('ECONNRESET');
});

test('answers 502 when the target is down', async () => {
  await target.stop();
  expect((await send(proxy.url, '/')).status).toBe(502);
});

test('new TLS settings apply at once, also to a client that was connected', async () => {
  const ca = await createCertificateAuthority();
  const server = await ca.issue({ commonName: 'proxy', usage: 'server' });
  const client = await ca.issue({ commonName: 'client', usage: 'client' });
  await proxy.stop();
  proxy = await startProxy(target.url, { tls: server });
  const anonymous = { agent: new Agent({ ca: ca.cert, keepAlive: true }) };
  expect((await send(proxy.url, '/', anonymous)).status).toBe(200);

  proxy.setTls({ ...server, clientCa: ca.cert });
  await expect(send(proxy.url, '/', anonymous)).rejects.toThrow();
  await expect(send(proxy.url, '/', anonymous)).rejects.toThrow('certificate required');
  const identified = { agent: new Agent({ ca: ca.cert, ...client }) };
  expect((await send(proxy.url, '/', identified)).status).toBe(200);
});

test('hangs up on the target when its client hangs up', async () => {
  const signals: AbortSignal[] = [];
  const hanging = await serve((_request, hungUp) => new Promise(() => signals.push(hungUp)));
  const front = await startProxy(hanging.url);
  const client = new AbortController();
  const sending = send(front.url, '/', { signal: client.signal });
  await eventually(() => expect(signals.map(({ aborted }) => aborted)).toEqual([false]));
  client.abort();
  await expect(sending).rejects.toThrow('aborted');
  await eventually(() => expect(signals[0].aborted).toBe(true));
  await Promise.all([front.stop(), hanging.stop()]);
});
