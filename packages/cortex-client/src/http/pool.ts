import { Socket } from 'node:net';
import { buildConnector, Client, Pool } from 'undici';
import { ConnectionError, explainFailure } from './network-failure.ts';
import { type ProxyServer, portOf } from './proxy.ts';
import { matchesPin, type TlsPolicy } from './tls.ts';

export interface PoolOptions {
  tls: TlsPolicy;
  proxy: ProxyServer | undefined;
  timeoutMs: number;
}

export interface PoolSize {
  connections: number;
  /** How long a connection stays open unused, whatever the server offers. */
  idleMs: number;
}

export function createPool(
  target: URL,
  settings: PoolOptions,
  { connections, idleMs }: PoolSize,
): Pool {
  return new Pool(target.origin, {
    connections,
    keepAliveTimeout: idleMs,
    keepAliveMaxTimeout: idleMs,
    // Off, because the transport sets one deadline for the whole attempt.
    headersTimeout: 0,
    bodyTimeout: 0,
    connect: createConnector(target, settings),
  });
}

/** The pool gets a socket only after its pin is checked, so no request byte goes out before. */
function createConnector(target: URL, settings: PoolOptions): buildConnector.connector {
  const { tls, proxy, timeoutMs } = settings;
  // A resumed session shows no certificate to check a pin against, so none is kept.
  const dial = buildConnector({ ...tls.options, timeout: timeoutMs, maxCachedSessions: 0 });

  async function connect(options: buildConnector.Options): Promise<Socket> {
    const httpSocket = proxy && (await openTunnel(proxy, target, timeoutMs));
    if (httpSocket && target.protocol === 'http:') return httpSocket;
    try {
      const socket = await new Promise<Socket>((resolve, reject) => {
        dial({ ...options, servername: tls.servername, httpSocket }, (error, opened) =>
          error === null ? resolve(opened) : reject(error),
        );
      });
      if (tls.pins.length === 0 || matchesPin(socket, tls.pins)) return socket;
      socket.destroy();
      throw new ConnectionError('TLS', "TLS failed: the server's key is not in pinnedPublicKeys");
    } catch (error) {
      httpSocket?.destroy();
      throw error;
    }
  }

  return (options, callback) => {
    connect(options).then(
      (socket) => callback(null, socket),
      // On some error codes undici's pool dials again by itself. A ConnectionError has no code, so
      // the request fails, and the client's own retry policy decides.
      (error: unknown) => callback(explainFailure(error), null),
    );
  };
}

async function openTunnel(proxy: ProxyServer, target: URL, timeoutMs: number): Promise<Socket> {
  const dial = buildConnector({ timeout: timeoutMs });
  const client = new Client(proxy.origin, {
    headersTimeout: timeoutMs,
    // undici would check an https proxy's certificate against the target's name.
    connect: (options, callback) => dial({ ...options, servername: undefined }, callback),
  });
  const authority = `${target.hostname}:${portOf(target)}`;
  try {
    const { socket, statusCode } = await client.connect({
      path: authority,
      headers: { ...proxy.headers, host: authority },
    });
    socket.on('error', () => socket.destroy());
    if (statusCode === 200 && socket instanceof Socket) return socket;
    socket.destroy();
    throw new ConnectionError('Network', `CONNECT was answered with HTTP ${statusCode}`);
  } catch (error) {
    const { failure, message } = explainFailure(error);
    throw new ConnectionError(failure, `at the proxy ${proxy.origin}: ${message}`);
  } finally {
    await client.destroy();
  }
}
