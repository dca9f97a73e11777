import { readFileSync } from 'node:fs';
import { createServer, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import type { Logger } from 'pino';
import { parseAuthorities, refusalOf } from './client-certificate.ts';

type Accept = (socket: Socket) => void;

const RELOAD_MS = 60_000;

export function plaintextListener(accept: Accept): Server {
  return createServer({ noDelay: true }, accept);
}

/** Hands on only connections whose client certificate the folder's `ca.crt` has signed. */
export function mutualTlsListener(folder: string, logger: Logger, accept: Accept): Server {
  const load = (): { cert: string; key: string; ca: string } => {
    const read = (name: string): string => readFileSync(join(folder, name), 'utf8');
    return { cert: read('tls.crt'), key: read('tls.key'), ca: read('ca.crt') };
  };
  const files = load();
  let authorities = parseAuthorities(files.ca);

  const options = {
    ...files,
    ALPNProtocols: ['h2'],
    requestCert: true,
    rejectUnauthorized: false,
    noDelay: true,
  };
  const server = createTlsServer(options, (socket) => {
    const reason = refusalOf(socket.getPeerX509Certificate(), authorities, new Date());
    if (!reason) return accept(socket);
    logger.info({ peer: socket.remoteAddress, reason }, 'Refused a client');
    socket.destroy();
  });

  // Kubernetes replaces the mounted files when the Secret is renewed.
  setInterval(() => {
    try {
      const renewed = load();
      server.setSecureContext(renewed);
      authorities = parseAuthorities(renewed.ca);
    } catch (error) {
      logger.error({ error: String(error) }, 'Cannot reload certificates; keeping the old ones');
    }
  }, RELOAD_MS).unref();
  return server;
}
