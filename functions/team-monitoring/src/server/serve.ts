import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { type Logger, listen } from '@crossplane-cortex/program';
import { JobStopped, Workers } from '@crossplane-cortex/program/workers';
import { FunctionRunnerServiceService } from '@crossplane-org/function-sdk-typescript';
import { type handleUnaryCall, Server, ServerCredentials } from '@grpc/grpc-js';
import type { Flags } from '../flags.ts';
import { mutualTlsListener, plaintextListener } from './listener.ts';
import { startCall } from './metrics.ts';
import { unpack } from './packed.ts';
import { refusal } from './refusal.ts';
import { remembering } from './remembered.ts';
import { requestDigest } from './request-digest.ts';
import { createScavenger } from './scavenger.ts';
import type { Jobs } from './worker.ts';

type Answerer = ReturnType<typeof remembering>;

interface RunningServer {
  readonly port: number;
  stop(): Promise<void>;
}

const DRAIN_MS = 5000;

const LARGE_BYTES = 1024 * 1024;

/** The main thread decodes nothing, so that a probe never waits for an XR. */
const RUN_FUNCTION = {
  ...FunctionRunnerServiceService.runFunction,
  requestDeserialize: (bytes: Buffer): Buffer => bytes,
  responseSerialize: ({ buffer, byteOffset, length }: Uint8Array): Buffer =>
    Buffer.from(buffer, byteOffset, length),
};

/** Not the SDK's server: that one takes any client, and has a fixed limit on the size of requests. */
export async function serve(flags: Flags, logger: Logger): Promise<RunningServer> {
  const grpc = new Server({
    'grpc.max_receive_message_length': flags.maxRecvMessageSize * 1024 * 1024,
  });
  const workers = new Workers<Jobs>({
    script: fileURLToPath(import.meta.url),
    heapMiB: 160,
    largeBytes: LARGE_BYTES,
  });
  workers.warmUp();
  // An unchanged XR of usual size is answered here, so it never waits while another is expanded.
  const answer = remembering(
    (request) =>
      request.length <= LARGE_BYTES
        ? requestDigest(request)
        : workers.run('requestDigest', request, request.length),
    (request) => workers.run('answer', request, request.length),
  );
  const scavenge = createScavenger();
  const handle: handleUnaryCall<Buffer, Uint8Array> = ({ request }, reply) =>
    void respond(request, answer, logger).then((bytes) => {
      reply(null, bytes);
      scavenge(request.length + bytes.length);
    });
  grpc.addService({ runFunction: RUN_FUNCTION }, { runFunction: handle });

  const injector = grpc.createConnectionInjector(ServerCredentials.createInsecure());
  const listener = flags.insecure
    ? plaintextListener(injector.injectConnection)
    : mutualTlsListener(certificateFolder(flags), logger, injector.injectConnection);
  return {
    port: await listen(listener, flags.address),
    stop: async () => {
      injector.drain(DRAIN_MS);
      await once(listener.close(), 'close', { signal: AbortSignal.timeout(DRAIN_MS) }).catch(
        () => {},
      );
      await workers.stop();
    },
  };
}

function certificateFolder({ tlsServerCertsDir }: Flags): string {
  if (tlsServerCertsDir) return tlsServerCertsDir;
  throw new Error(
    'set TLS_SERVER_CERTS_DIR or --tls-server-certs-dir, or pass --insecure for local use',
  );
}

async function respond(request: Buffer, answer: Answerer, logger: Logger): Promise<Uint8Array> {
  const endCall = startCall();
  try {
    const { response, tag, results, isFatal } = await answer(request);
    const bytes = unpack(response);
    endCall(isFatal ? 'fatal' : 'success');
    logger.debug({ tag, results }, 'Ran the function');
    return bytes;
  } catch (error) {
    endCall('error');
    logger.error(
      { error: error instanceof Error ? error.stack : String(error) },
      'Function failed',
    );
    return refusal(
      error instanceof JobStopped
        ? `spec: expanding it ${error.message}; split it into several resources [limit-exceeded]`
        : "the function failed unexpectedly; see its pod's log",
    );
  }
}
