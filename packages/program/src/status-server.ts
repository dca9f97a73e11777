import { createServer } from 'node:http';
import type { Registry } from 'prom-client';
import { type BindAddress, listen } from './listen.ts';

/** Serves /metrics and /healthz, and /readyz if `isReady` is given. Returns the port. */
export function serveStatus(
  address: BindAddress,
  registry: Registry,
  isReady?: () => boolean,
): Promise<number> {
  const server = createServer((request, response) => {
    const path = request.url?.split('?')[0];
    if (path === '/metrics') {
      registry.metrics().then(
        (text) => response.writeHead(200, { 'content-type': registry.contentType }).end(text),
        () => response.writeHead(500).end(),
      );
    } else if (path === '/readyz' && isReady) {
      if (isReady()) response.end('ok\n');
      else response.writeHead(503).end();
    } else if (path === '/healthz') {
      response.end('ok\n');
    } else {
      response.writeHead(404).end();
    }
  });
  return listen(server, address);
}
