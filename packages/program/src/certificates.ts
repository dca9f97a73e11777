import { readFileSync } from 'node:fs';
import type { Server } from 'node:net';
import { join } from 'node:path';
import { type Logger, logError } from './logger.ts';

const RELOAD_MS = 60_000;

/** Reads a mounted TLS Secret. */
export function readKeyPair(folder: string): { cert: string; key: string } {
  return {
    cert: readFileSync(join(folder, 'tls.crt'), 'utf8'),
    key: readFileSync(join(folder, 'tls.key'), 'utf8'),
  };
}

/**
 * Kubernetes replaces the mounted files when their Secret is renewed, so this calls `reload` every
 * minute until the server closes. If that throws, the server goes on with what it has.
 */
export function reloadCertificates(server: Server, logger: Logger, reload: () => void): void {
  const timer = setInterval(() => {
    try {
      reload();
    } catch (error) {
      logError(logger, error, 'Cannot reload certificates; keeping the old ones');
    }
  }, RELOAD_MS).unref();
  server.once('close', () => clearInterval(timer));
}
