import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findFreePort, loopback } from '../../system/ports.ts';
import { requireTool } from '../../tools.ts';
import type { Components } from './components.ts';
import { Replica } from './replica.ts';

/**
 * Where the gateway of cortex-helm-chart 3.3.4 sends the APIs that we call. As there, most patterns
 * match anywhere in the decoded path, the first match wins, and build information has no route.
 */
const routes: [location: string, to: keyof Components][] = [
  ['= /api/v1/push', 'backends'],
  ['~ /api/prom/alertmanager/', 'alertmanagers'],
  ['~ /api/v1/alerts', 'alertmanagers'],
  ['~ /multitenant_alertmanager/status', 'alertmanagers'],
  ['~ /api/v1/rules', 'rulers'],
  ['~ /ruler/ring', 'rulers'],
  ['~ /api/prom/rules', 'rulers'],
  ['~ /api/prom/', 'backends'],
  ['~ ^/prometheus/api/v1/(query|series|labels|metadata|read)', 'backends'],
  ['~ /prometheus/api/v1/label/', 'backends'],
];

/** nginx, with the Helm chart's routes, timeouts and body limit. */
export async function createGateway(folder: string, components: Components): Promise<Replica> {
  const port = await findFreePort();
  writeFileSync(join(folder, 'nginx.conf'), configOf(port, components));
  return new Replica({
    name: 'nginx',
    command: [requireTool('nginx'), '-p', folder, '-c', 'nginx.conf', '-e', 'stderr'],
    cwd: folder,
    port,
    readyPath: '/healthz',
  });
}

function configOf(port: number, components: Components): string {
  // Like a Kubernetes Service, an upstream skips a replica that is down, but not one that has failed.
  const upstreams = Object.entries(components).map(([name, replicas]) => {
    const servers = replicas.map(({ url }) => `server ${new URL(url).host} max_fails=0;`);
    return `upstream ${name} { ${servers.join(' ')} }`;
  });
  const temporaryPaths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (module) => `${module}_temp_path ${module};`,
  );
  const locations = routes.map(
    ([location, to]) => `location ${location} { proxy_pass http://${to}$request_uri; }`,
  );
  // Root's workers would otherwise run as `nobody`, who cannot write to the folder.
  const user = process.getuid?.() === 0 ? 'user root;' : '';
  return `
    daemon off;
    ${user}
    pid nginx.pid;
    error_log stderr;
    events { worker_connections 4096; }
    http {
      access_log off;
      client_max_body_size 1m;
      ${[...temporaryPaths, ...upstreams].join('\n')}
      server {
        listen ${loopback}:${port};
        proxy_http_version 1.1;
        proxy_read_timeout 300s;
        location = /healthz { return 200; }
        ${locations.join('\n')}
      }
    }`;
}
