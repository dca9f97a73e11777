// Stands between Crossplane and the function, to count the calls and to give answers another TTL.
import { promisify } from 'node:util';
import { BinaryReader } from '@bufbuild/protobuf/wire';
import {
  FunctionRunnerServiceService,
  RunFunctionResponse,
} from '@crossplane-org/function-sdk-typescript';
import {
  Client,
  credentials,
  type handleUnaryCall,
  Server,
  ServerCredentials,
} from '@grpc/grpc-js';
import { loopback } from '../../system/ports.ts';

export interface KeyPair {
  readonly cert: Buffer;
  readonly key: Buffer;
}

interface ProxyOptions {
  readonly functionPort: number;
  /** The function's, to show to Crossplane, and Crossplane's, to show to the function. */
  readonly server: KeyPair;
  readonly client: KeyPair;
  /** Which XR a request is for. */
  xrOf(request: Buffer): string;
}

export interface FunctionProxy {
  readonly port: number;
  /** How many calls were answered so far. */
  calls: number;
  /** While set, every answer has this TTL. */
  forcedSeconds: number | undefined;
  /** For each XR, the TTL of its last answer, and whether the proxy gave it. */
  readonly ttls: Map<string, { seconds: number; isForced: boolean }>;
  stop(): void;
}

const { path } = FunctionRunnerServiceService.runFunction;
const same = (bytes: Buffer): Buffer => bytes;
const UNDECODED = {
  path,
  requestStream: false,
  responseStream: false,
  requestSerialize: same,
  requestDeserialize: same,
  responseSerialize: same,
  responseDeserialize: same,
};

export async function startFunctionProxy(options: ProxyOptions): Promise<FunctionProxy> {
  const { cert, key } = options.client;
  // Node takes Crossplane's certificates for self-signed.
  const tls = credentials.createSsl(null, key, cert, { rejectUnauthorized: false });
  const client = new Client(`${loopback}:${options.functionPort}`, tls, {
    'grpc.enable_http_proxy': 0,
    'grpc.ssl_target_name_override': 'localhost',
  });
  const forward: handleUnaryCall<Buffer, Buffer> = ({ request }, reply) =>
    void client.makeUnaryRequest(path, same, same, request, (error, response) => {
      if (!response) return reply(error);
      const { forcedSeconds } = proxy;
      const isForced = forcedSeconds !== undefined;
      proxy.calls++;
      proxy.ttls.set(options.xrOf(request), {
        seconds: forcedSeconds ?? ttlOf(response),
        isForced,
      });
      reply(null, isForced ? withTtl(response, forcedSeconds) : response);
    });
  const server = new Server();
  server.addService({ runFunction: UNDECODED }, { runFunction: forward });
  const identity = { cert_chain: options.server.cert, private_key: options.server.key };
  const bind = promisify(server.bindAsync.bind(server));
  const proxy: FunctionProxy = {
    port: await bind(`${loopback}:0`, ServerCredentials.createSsl(null, [identity])),
    calls: 0,
    forcedSeconds: undefined,
    ttls: new Map(),
    stop: () => {
      server.forceShutdown();
      client.close();
    },
  };
  return proxy;
}

/** `meta` is a response's first field. Decoding the rest would take the cores that are being measured. */
function splitMeta(response: Buffer): { meta: RunFunctionResponse['meta']; rest: Buffer } {
  const reader = new BinaryReader(response);
  reader.skip(reader.tag()[1]);
  const { meta } = RunFunctionResponse.decode(response.subarray(0, reader.pos));
  return { meta, rest: response.subarray(reader.pos) };
}

function ttlOf(response: Buffer): number {
  return splitMeta(response).meta?.ttl?.seconds ?? 0;
}

function withTtl(response: Buffer, seconds: number): Buffer {
  const { meta, rest } = splitMeta(response);
  const head = RunFunctionResponse.fromPartial({ meta: { ...meta, ttl: { seconds } } });
  return Buffer.concat([RunFunctionResponse.encode(head).finish(), rest]);
}
