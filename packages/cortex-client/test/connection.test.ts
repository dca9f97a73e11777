import { createHash, X509Certificate } from 'node:crypto';
import dns from 'node:dns';
import http from 'node:http';
import net from 'node:net';
import type { TLSSocket } from 'node:tls';
import { createCertificateAuthority } from '@crossplane-cortex/testkit';
import { afterEach, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { connect, failureOf, listen, NO_GROUPS, serve, serveProxy } from './support.ts';

const authority = await createCertificateAuthority();
const stranger = await createCertificateAuthority();
const ca = authority.cert;
const hosts = ['cortex.test', '127.0.0.1'];
const serverKeys = await authority.issue({ commonName: 'cortex', hosts, usage: 'server' });
const otherKeys = await authority.issue({ commonName: 'b', hosts: ['b.test'], usage: 'server' });
const clientKeys = await authority.issue({ commonName: 'provider', usage: 'client' });
const mutual = { ...serverKeys, ca, requestCert: true };
const EMPTY = new Map();

function pinOf(cert: string) {
  const key = new X509Certificate(cert).publicKey.export({ type: 'spki', format: 'der' });
  return createHash('sha256').update(key).digest('base64');
}

// No name resolves, so a request that skips the proxy fails here and never leaves the machine.
beforeEach(() => {
  const lookup = dns.lookup;
  jest.spyOn(dns, 'lookup').mockImplementation(((host, options, callback) => {
    if (net.isIP(host) || host === 'localhost') return lookup('127.0.0.1', options, callback);
    process.nextTick(callback, Object.assign(new Error('not found'), { code: 'ENOTFOUND' }));
  }) as typeof dns.lookup);
});
afterEach(() => void jest.restoreAllMocks());

test('calls share connections', async () => {
  const { url, sockets } = await serve(NO_GROUPS);
  const client = connect(url);
  for (let call = 0; call < 20; call++) await client.listRuleGroups();
  expect(sockets.length).toBeLessThanOrEqual(2);
});

describe('an unreachable server says why', () => {
  const failure = async (url: string, timeoutMs?: number) => {
    const client = connect(url, { timeoutMs, retry: { maxAttempts: 1 } });
    const error = await failureOf(client.listRuleGroups());
    expect(error.kind).toBe('Unreachable');
    return error.failure;
  };

  test('an unknown name', async () => {
    expect(await failure('http://cortex.test')).toBe('DNS');
  });

  test('a closed port', async () => {
    const { url, stop } = await serve(NO_GROUPS);
    await stop();
    expect(await failure(url)).toBe('ConnectionRefused');
  });

  test('a handshake that never ends', async () => {
    const { port } = await listen(net.createServer());
    expect(await failure(`https://127.0.0.1:${port}`, 100)).toBe('Timeout');
  });

  test('a body that trickles for ever', async () => {
    const { url } = await serve((_, response) => {
      const drip = setInterval(() => response.write('#'), 10);
      response.on('close', () => clearInterval(drip));
    });
    expect(await failure(url, 200)).toBe('Timeout');
  });

  test('a list that is cut off where it would still parse', async () => {
    const { url } = await serve(({ socket }, response) => {
      response.write('ns: []\n', () => socket.destroy());
    });
    expect(await failure(url)).toBe('Network');
  });

  test('an untrusted certificate, or no TLS at all', async () => {
    expect(await failure((await serve(NO_GROUPS, serverKeys)).url)).toBe('TLS');
    expect(await failure((await serve(NO_GROUPS)).url.replace('http', 'https'))).toBe('TLS');
  });
});

describe('TLS', () => {
  test('a CA bundle may have several certificates, CRLF and a byte order mark', async () => {
    const { url } = await serve(NO_GROUPS, serverKeys);
    const bundle = `\ufeff${stranger.cert}# ours\n${ca}`.replaceAll('\n', '\r\n');
    expect(await connect(url, { tls: { ca: bundle } }).listRuleGroups()).toEqual(EMPTY);
  });

  test('serverName is sent and checked in place of the host', async () => {
    const { url, requests } = await serve(NO_GROUPS, otherKeys);
    const error = await failureOf(connect(url, { tls: { ca } }).listRuleGroups());
    expect(error.message).toContain('another name');
    await connect(url, { tls: { ca, serverName: 'b.test' } }).listRuleGroups();
    expect(requests).toMatchObject([{ socket: { servername: 'b.test' } }]);
  });

  test("a key that is not the certificate's is refused", () => {
    const tls = { cert: clientKeys.cert, key: serverKeys.key };
    expect(() => connect('https://cortex.test', { tls })).toThrow('tls.key');
  });

  test('a client with rotated credentials never uses an older connection', async () => {
    const { url, requests } = await serve(NO_GROUPS, mutual);
    const rotated = await authority.issue({ commonName: 'rotated', usage: 'client' });
    for (const [token, keys] of Object.entries({ old: clientKeys, new: rotated })) {
      await connect(url, {
        auth: { type: 'bearer', token },
        tls: { ca, ...keys },
      }).listRuleGroups();
    }
    const seen = requests.map(({ headers, socket }) => [
      headers.authorization,
      (socket as TLSSocket).getPeerCertificate().subject.CN,
    ]);
    expect(seen).toEqual([
      ['Bearer old', 'provider'],
      ['Bearer new', 'rotated'],
    ]);
  });

  test('a pin adds to verification and does not replace it', async () => {
    const { url } = await serve(NO_GROUPS, serverKeys);
    const tls = { ca: stranger.cert, pinnedPublicKeys: [pinOf(serverKeys.cert)] };
    expect((await failureOf(connect(url, { tls }).listRuleGroups())).failure).toBe('TLS');
  });
});

describe.each([
  ['with a CA', { ca }, false],
  ['without verification', { insecureSkipVerify: true }, false],
  ['through a proxy', { insecureSkipVerify: true }, true],
])('pinning %s', (_, trust, proxied) => {
  async function setUp(pinnedPublicKeys: string[]) {
    const cortex = await serve([404, NO_GROUPS[1], { connection: 'close' }], serverKeys);
    const env = proxied ? { HTTPS_PROXY: (await serveProxy(cortex.port)).url } : {};
    const tls = { ...trust, pinnedPublicKeys };
    return { cortex, client: connect(proxied ? 'https://cortex.test' : cortex.url, { env, tls }) };
  }

  test('sends nothing to another key', async () => {
    const { cortex, client } = await setUp([pinOf(otherKeys.cert)]);
    const error = await failureOf(client.listRuleGroups());
    expect(error).toMatchObject({ failure: 'TLS', message: expect.stringContaining('pinned') });
    expect(cortex.requests).toEqual([]);
  });

  test('checks each new connection, though the server would resume the session', async () => {
    const { cortex, client } = await setUp([pinOf(ca), `sha256//${pinOf(serverKeys.cert)}`]);
    const server = cortex.server as import('node:https').Server;
    await client.listRuleGroups();
    await client.listRuleGroups();
    const impostor = await authority.issue({ commonName: 'cortex', hosts, usage: 'server' });
    server.setSecureContext({ ...impostor, ticketKeys: server.getTicketKeys() });
    expect((await failureOf(client.listRuleGroups())).message).toContain('pinned');
    expect(cortex.requests).toHaveLength(2);
  });
});

describe('proxies', () => {
  test.each(['HTTPS_PROXY', 'https_proxy'])('%s works with a CA and mutual TLS', async (name) => {
    const cortex = await serve(NO_GROUPS, mutual);
    const proxy = await serveProxy(cortex.port);
    const env = { [name]: `http://user:p%40ss@127.0.0.1:${proxy.port}`, NO_PROXY: 'tex.test' };
    await connect('https://cortex.test', { env, tls: { ca, ...clientKeys } }).listRuleGroups();
    expect(proxy.tunnels).toMatchObject([
      { url: 'cortex.test:443', headers: { 'proxy-authorization': `Basic ${btoa('user:p@ss')}` } },
    ]);
    expect(cortex.requests).toMatchObject([{ socket: { servername: 'cortex.test' } }]);
    expect(cortex.requests[0]?.headers).not.toHaveProperty('proxy-authorization');
  });

  test.each(['HTTP_PROXY', 'http_proxy'])('%s works, even with no scheme', async (name) => {
    const proxy = await serveProxy((await serve(NO_GROUPS)).port);
    const env = { [name]: `127.0.0.1:${proxy.port}` };
    expect(await connect('http://cortex.test:9009', { env }).listRuleGroups()).toEqual(EMPTY);
    expect(proxy.tunnels).toMatchObject([{ url: 'cortex.test:9009' }]);
  });

  test.each([
    { NO_PROXY: 'cortex.test' },
    { no_proxy: 'a.example, .TEST' },
    { NO_PROXY: '*.test:443' },
    { NO_PROXY: '*' },
  ])('%j skips the proxy', async (exceptions) => {
    const proxy = await serveProxy((await serve(NO_GROUPS, serverKeys)).port);
    const env = { HTTPS_PROXY: proxy.url, ...exceptions };
    const client = connect('https://cortex.test', { env, tls: { ca } });
    expect((await failureOf(client.listRuleGroups())).failure).toBe('DNS');
    expect(proxy.tunnels).toEqual([]);
  });

  test('NO_PROXY takes address ranges', () => {
    // The constructor reads the proxy's URL only if it applies, so nothing needs to be dialled.
    const env = { HTTP_PROXY: 'bad://', NO_PROXY: '192.0.2.0/25,2001:db8::/32' };
    expect(() => connect('http://192.0.2.1', { env })).not.toThrow();
    expect(() => connect('http://[2001:db8::1]', { env })).not.toThrow();
    expect(() => connect('http://192.0.2.200', { env })).toThrow('HTTP_PROXY');
  });

  test.each(['127.0.0.1', 'localhost'])('%s is never proxied', async (host) => {
    const { port } = await serve(NO_GROUPS);
    const proxy = await serveProxy(port);
    await connect(`http://${host}:${port}`, { env: { HTTP_PROXY: proxy.url } }).listRuleGroups();
    expect(proxy.tunnels).toEqual([]);
  });

  test.each([
    ['refuses', 'HTTP/1.1 407 No\r\n\r\n', /proxy.*407/],
    ['hangs up', '', /proxy.*closed/],
  ])('a proxy that %s is named, without its password', async (_, answer, message) => {
    const proxy = http.createServer().on('connect', (_request, socket) => socket.end(answer));
    const { port, sockets } = await listen(proxy);
    const env = { HTTPS_PROXY: `http://user:canary@127.0.0.1:${port}` };
    const error = await failureOf(connect('https://cortex.test', { env }).listRuleGroups());
    expect(error.message).toMatch(message);
    expect(error.message).not.toContain('canary');
    expect(sockets).toHaveLength(3);
  });
});
