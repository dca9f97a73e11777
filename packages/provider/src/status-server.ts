import { once } from 'node:events';
import { createServer } from 'node:http';
import type { BindAddress } from '@crossplane-cortex/formats';
import type { Registry } from 'prom-client';

/** Serves /metrics, /healthz and /readyz. Returns the port, and rejects if it cannot be had. */
export async function serveStatus(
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
  await once(server.listen(address), 'listening');
  const bound = server.address();
  return typeof bound === 'object' && bound ? bound.port : address.port;
}
