import { connect, createServer, type Socket } from 'node:net';
import { listenOnLoopback, loopback } from '../system/ports.ts';

interface Relay {
  port: number;
  /** Open connections stay up but carry nothing ever again. New ones do the same until `resume`. */
  stall(): void;
  resume(): void;
  stop(): Promise<void>;
}

/** A TCP relay on loopback, to cut a program off from a server that speaks TLS. */
export async function startRelay(targetPort: number): Promise<Relay> {
  const sockets = new Set<Socket>();
  let isStalled = false;
  const track = (socket: Socket): Socket => {
    sockets.add(socket);
    return socket.on('error', () => {}).on('close', () => sockets.delete(socket));
  };
  const server = createServer({ noDelay: true }, (client) => {
    track(client);
    if (isStalled) return;
    const upstream = track(connect({ host: loopback, port: targetPort, noDelay: true }));
    client.pipe(upstream).pipe(client);
    upstream.on('error', () => isStalled || client.destroy());
  });
  return {
    port: await listenOnLoopback(server),
    stall: () => {
      isStalled = true;
      for (const socket of sockets) socket.unpipe();
    },
    resume: () => {
      isStalled = false;
    },
    stop: async () => {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
