import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { findFreePort, loopback } from '../../system/ports.ts';
import { commonFlags, type Flags, toArguments } from '../real.ts';
import type { RuntimeConfig } from './limits.ts';
import { Replica } from './replica.ts';
import { storeFlags } from './store.ts';

/** Cortex's processes. A backend is all the rest: it takes samples and answers queries. */
export type Components = Record<'backends' | 'rulers' | 'alertmanagers', Replica[]>;

interface Surroundings {
  binary: string;
  folder: string;
  store: Replica;
  runtimeConfig: RuntimeConfig;
}

type Ports = Record<'http' | 'grpc' | 'gossip', number>;

export async function createComponents(surroundings: Surroundings): Promise<Components> {
  const { folder, store } = surroundings;
  const backend = await findPorts();
  const rulers = [await findPorts(), await findPorts()];
  const alertmanagers = [await findPorts(), await findPorts()];
  const create = (name: string, ports: Ports, flags: Flags): Replica =>
    createProcess(name, ports, { ...peerFlags(name, ports, backend), ...flags }, surroundings);
  const alertmanagerUrls = alertmanagers.map(
    ({ http }) => `http://${loopback}:${http}/api/prom/alertmanager`,
  );
  return {
    backends: [
      create('backend', backend, { target: 'distributor,ingester,querier,store-gateway' }),
    ],
    rulers: rulers.map((ports, index) =>
      create(`ruler-${index}`, ports, {
        ...rulerFlags,
        ...storeFlags('ruler-storage', store),
        'ruler.ring.instance-id': `ruler-${index}`,
        'ruler.alertmanager-url': alertmanagerUrls.join(','),
      }),
    ),
    alertmanagers: alertmanagers.map((ports, index) =>
      create(`alertmanager-${index}`, ports, {
        ...alertmanagerFlags,
        ...storeFlags('alertmanager-storage', store),
        'alertmanager.sharding-ring.instance-id': `alertmanager-${index}`,
        'alertmanager.storage.path': join(folder, `alertmanager-${index}`, 'data'),
      }),
    ),
  };
}

const rulerFlags: Flags = {
  target: 'ruler',
  'experimental.ruler.enable-api': true,
  'ruler.enable-sharding': true,
  'ruler.ring.store': 'memberlist',
  'ruler.ring.instance-addr': loopback,
  // A dead ruler is forgotten after twice the timeout, which by default is a minute.
  'ruler.ring.heartbeat-period': '1s',
  'ruler.ring.heartbeat-timeout': '6s',
};

const alertmanagerFlags: Flags = {
  target: 'alertmanager',
  'experimental.alertmanager.enable-api': true,
  'alertmanager.web.external-url': '/api/prom/alertmanager',
  'alertmanager.sharding-enabled': true,
  'alertmanager.sharding-ring.store': 'memberlist',
  'alertmanager.sharding-ring.instance-addr': loopback,
  'alertmanager.sharding-ring.replication-factor': 2,
};

/** How a process finds the others. */
function peerFlags(name: string, own: Ports, backend: Ports): Flags {
  return {
    'querier.store-gateway-addresses': `${loopback}:${backend.grpc}`,
    'ring.store': 'memberlist',
    'memberlist.nodename': name,
    'memberlist.bind-addr': loopback,
    'memberlist.bind-port': own.gossip,
    'memberlist.advertise-addr': loopback,
    'memberlist.advertise-port': own.gossip,
    'memberlist.join': `${loopback}:${backend.gossip}`,
    'memberlist.pullpush-interval': '2s',
  };
}

function createProcess(
  name: string,
  ports: Ports,
  ownFlags: Flags,
  { binary, folder, runtimeConfig }: Surroundings,
): Replica {
  const cwd = join(folder, name);
  mkdirSync(cwd);
  const flags: Flags = {
    ...commonFlags,
    ...runtimeConfig.flags,
    'api.response-compression-enabled': true,
    'server.http-listen-port': ports.http,
    'server.grpc-listen-port': ports.grpc,
    ...ownFlags,
  };
  return new Replica({
    name: `Cortex's ${name}`,
    command: [binary, ...toArguments(flags)],
    cwd,
    port: ports.http,
    readyPath: '/ready',
  });
}

async function findPorts(): Promise<Ports> {
  return { http: await findFreePort(), grpc: await findFreePort(), gossip: await findFreePort() };
}
