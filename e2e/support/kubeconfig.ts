import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { request } from 'node:https';
import { pipeline } from 'node:stream';
import { startRelay } from '@crossplane-cortex/testkit';
import { load } from 'js-yaml';
import type { World } from './world.ts';

let copies = 0;

/** A changed copy of the provider's kubeconfig, which goes when the control plane does. */
export async function kubeconfigWith(
  world: World,
  change: (cluster, user, path: string) => unknown,
) {
  const original = await world.plane.providerKubeconfig();
  const config = load(readFileSync(original, 'utf8'));
  const path = `${original}-${++copies}`;
  await change(config.clusters[0].cluster, config.users[0].user, path);
  writeFileSync(path, JSON.stringify(config));
  return path;
}

/** A kubeconfig that reaches the API server through a relay. */
export async function relayedKubeconfig(world: World) {
  const relay = await world.own(startRelay(world.plane.port));
  const kubeconfig = await kubeconfigWith(world, (cluster) => {
    cluster.server = `https://127.0.0.1:${relay.port}`;
  });
  return { relay, kubeconfig };
}

interface Meddling {
  /** True if it has answered in place of the API server. */
  onRequest?: (asked: IncomingMessage, reply: ServerResponse) => boolean;
  /** True if the API server's answer is to be lost. */
  onAnswer?: (asked: IncomingMessage, answer: IncomingMessage) => boolean;
}

/** A kubeconfig that reaches the API server through a proxy that can meddle. */
export async function proxiedKubeconfig(world: World, { onRequest, onAnswer }: Meddling) {
  const { port, ca } = world.plane;
  const proxy = createServer((asked, reply) => {
    if (onRequest?.(asked, reply)) return;
    const { method, url: path, headers } = asked;
    const upstream = request({ host: '127.0.0.1', port, ca, method, path, headers }, (answer) => {
      if (onAnswer?.(asked, answer)) return;
      pipeline(answer, reply.writeHead(answer.statusCode, answer.headers), () => {});
    });
    pipeline(asked, upstream, () => {});
    upstream.on('error', () => reply.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  await world.own({ stop: () => proxy.close().closeAllConnections() });
  return kubeconfigWith(world, (cluster) => {
    cluster.server = `http://127.0.0.1:${proxy.address().port}`;
    cluster['insecure-skip-tls-verify'] = true;
  });
}

/** A kubeconfig whose writes the API server makes, but whose answers go to `onWrite` instead. */
export function unansweredKubeconfig(world: World, onWrite: (write: string) => unknown) {
  return proxiedKubeconfig(world, {
    onAnswer: ({ method, url }, { statusCode }) => {
      const isWrite = method === 'PATCH' && statusCode === 200;
      if (isWrite) onWrite(url);
      return isWrite;
    },
  });
}
