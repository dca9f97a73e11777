// A gRPC client that keeps no answers. grpc-js copies each message several times, and collecting those
// copies pauses the caller for longer than the function takes.
import { once } from 'node:events';
import { connect } from 'node:http2';

/** A flag for compression, and the message's length. */
const PREFIX_BYTES = 5;

interface GrpcCaller {
  /** Resolves to the answer's length, once all of it has come. */
  call(framed: Buffer): Promise<number>;
  close(): void;
}

export function frame(message: Buffer): Buffer {
  const prefix = Buffer.alloc(PREFIX_BYTES);
  prefix.writeUInt32BE(message.length, 1);
  return Buffer.concat([prefix, message]);
}

export async function connectCaller(address: string, path: string): Promise<GrpcCaller> {
  const session = connect(`http://${address}`);
  await once(session, 'connect');
  const headers = { ':method': 'POST', ':path': path, 'content-type': 'application/grpc' };
  return {
    call: async (framed) => {
      const stream = session.request({ ...headers, te: 'trailers' });
      let length = 0;
      let status: unknown;
      stream.on('data', (chunk: Buffer) => {
        length += chunk.length;
      });
      stream.on('trailers', (trailers) => {
        status = trailers['grpc-status'];
      });
      await once(stream.end(framed), 'close');
      if (status !== '0') throw new Error(`the call of ${path} failed`);
      return length - PREFIX_BYTES;
    },
    close: () => session.close(),
  };
}
