import { createServer } from 'node:http';
import type { BindAddress } from '@crossplane-cortex/formats';
import type { Registry } from 'prom-client';
import { listen } from './listen.ts';

/** Serves /metrics, /healthz and /readyz. Returns the port. */
export function serveStatus(
  address: BindAddress,
  registry: Registry,
  isReady: () => boolean,
): Promise<number> {
  const server = createServer((request, response) => {
    const path = request.url?.split('?')[0];
    if (path === '/metrics') {
      registry.metrics().then(
        (text) => response.writeHead(200, { 'content-type': registry.contentType }).end(text),
        () => response.writeHead(500).end(),
      );
    } else if (path === '/healthz' || (path === '/readyz' && isReady())) {
      response.end('ok\n');
    } else {
      response.writeHead(path === '/readyz' ? 503 : 404).end();
    }
  });
  return listen(server, address);
}
