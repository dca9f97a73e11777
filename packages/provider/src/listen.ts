import { once } from 'node:events';
import type { Server } from 'node:net';
import type { BindAddress } from '@crossplane-cortex/formats';

/** Returns the port, and rejects if it cannot be had. */
export async function listen(server: Server, address: BindAddress): Promise<number> {
  await once(server.listen(address), 'listening');
  const bound = server.address();
  return typeof bound === 'object' && bound ? bound.port : address.port;
}
