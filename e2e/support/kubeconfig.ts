import { readFileSync, writeFileSync } from 'node:fs';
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
  const { server } = load(readFileSync(world.plane.kubeconfig, 'utf8')).clusters[0].cluster;
  const relay = await world.own(startRelay(Number(new URL(server).port)));
  const kubeconfig = await kubeconfigWith(world, (cluster) => {
    cluster.server = `https://127.0.0.1:${relay.port}`;
  });
  return { relay, kubeconfig };
}
