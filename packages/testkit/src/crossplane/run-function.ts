import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:tls';
import {
  FunctionRunnerServiceService,
  RunFunctionRequest,
  type RunFunctionResponse,
} from '@crossplane-org/function-sdk-typescript';
import { type ChannelCredentials, Client, credentials } from '@grpc/grpc-js';

interface ClientTls {
  /** When set, the server's certificate must be signed by this authority. */
  ca?: string;
  cert?: string;
  key?: string;
}

/** Calls a function as Crossplane does. `request` is a RunFunctionRequest in its JSON form. */
export async function runFunction(
  address: string,
  request: object,
  { tls }: { tls?: ClientTls } = {},
): Promise<RunFunctionResponse> {
  if (tls?.ca) await verifyServer(address, tls, tls.ca);
  const client = new Client(address, tls ? tlsCredentials(tls) : credentials.createInsecure(), {
    'grpc.enable_http_proxy': 0,
    'grpc.use_local_subchannel_pool': 1,
    'grpc.max_receive_message_length': -1,
    // Node deprecates an IP address as the TLS server name.
    ...(tls && { 'grpc.ssl_target_name_override': 'localhost' }),
  });
  const method = FunctionRunnerServiceService.runFunction;
  try {
    return await new Promise((done, fail) => {
      client.makeUnaryRequest(
        method.path,
        method.requestSerialize,
        method.responseDeserialize,
        RunFunctionRequest.fromJSON(request),
        { deadline: Date.now() + 60_000 },
        (error, response) => (response ? done(response) : fail(error)),
      );
    });
  } finally {
    client.close();
  }
}

// Node takes Crossplane's certificates for self-signed, so its own check stays off.
function tlsCredentials({ cert, key }: ClientTls): ChannelCredentials {
  const pem = (text?: string): Buffer | null => (text ? Buffer.from(text) : null);
  return credentials.createSsl(null, pem(key), pem(cert), { rejectUnauthorized: false });
}

// With that check off, grpc-js shows us no certificate, so this takes a connection of its own.
async function verifyServer(address: string, { cert, key }: ClientTls, ca: string): Promise<void> {
  const { hostname: host, port } = new URL(`tls://${address}`);
  const options = { cert, key, ALPNProtocols: ['h2'], rejectUnauthorized: false };
  const socket = connect({ host, port: Number(port), ...options });
  try {
    await once(socket, 'secureConnect');
    if (!socket.getPeerX509Certificate()?.verify(new X509Certificate(ca).publicKey)) {
      throw new Error(`The certificate of ${address} is not signed by the given authority`);
    }
  } finally {
    socket.destroy();
  }
}
