import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:net';

export const loopback = '127.0.0.1';

/** Listens on a free loopback port, and returns it. */
export async function listenOnLoopback(server: Server): Promise<number> {
  await once(server.listen(0, loopback), 'listening');
  return portOf(server);
}

export function portOf(server: Server): number {
  const address = server.address();
  if (address === null || typeof address === 'string') throw new Error('No TCP port was bound');
  return address.port;
}

/**
 * A port that is free now. Another test may take it first: see `retryOnPortClash`. It is below those
 * that the kernel hands out, so no connection gets it while its server is down for a restart.
 */
export async function findFreePort(): Promise<number> {
  for (;;) {
    const [server, port] = [createServer(), randomInt(12_000, 32_768)];
    const clash = await once(server.listen(port, loopback), 'listening').then(
      () => undefined,
      (error: NodeJS.ErrnoException) =>
        error.code === 'EADDRINUSE' ? error : Promise.reject(error),
    );
    if (clash) continue;
    await once(server.close(), 'close');
    return port;
  }
}

export async function retryOnPortClash<T>(start: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await start();
    } catch (error) {
      if (attempt === 5 || !String(error).includes('address already in use')) throw error;
    }
  }
}
