import { readFileSync } from 'node:fs';
import { createServer, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { type Logger, readKeyPair, reloadCertificates } from '@crossplane-cortex/program';
import { checkClientCertificate, parseAuthorities } from './client-certificate.ts';

type Accept = (socket: Socket) => void;

export function plaintextListener(accept: Accept): Server {
  return createServer({ noDelay: true }, accept);
}

/** Hands on only connections whose client certificate the folder's `ca.crt` has signed. */
export function mutualTlsListener(folder: string, logger: Logger, accept: Accept): Server {
  const load = (): { cert: string; key: string; ca: string } => ({
    ...readKeyPair(folder),
    ca: readFileSync(join(folder, 'ca.crt'), 'utf8'),
  });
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
    const reason = checkClientCertificate(socket.getPeerX509Certificate(), authorities, new Date());
    if (!reason) return accept(socket);
    logger.info({ peer: socket.remoteAddress, reason }, 'Refused a client');
    socket.destroy();
  });

  reloadCertificates(server, logger, () => {
    const renewed = load();
    server.setSecureContext(renewed);
    authorities = parseAuthorities(renewed.ca);
  });
  return server;
}
