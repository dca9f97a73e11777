import { once } from 'node:events';
import type { Server } from 'node:net';

export interface BindAddress {
  /** Absent for every interface. */
  readonly host?: string;
  /** Zero for any free port. */
  readonly port: number;
}

/** Returns the port that the server got, and rejects if it cannot listen. */
export async function listen(server: Server, address: BindAddress): Promise<number> {
  await once(server.listen(address), 'listening');
  const bound = server.address();
  return typeof bound === 'object' && bound ? bound.port : address.port;
}
