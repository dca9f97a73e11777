import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { type Logger, listen } from '@crossplane-cortex/program';
import { JobStopped, Workers } from '@crossplane-cortex/program/workers';
import { FunctionRunnerServiceService } from '@crossplane-org/function-sdk-typescript';
import { type handleUnaryCall, Server, ServerCredentials } from '@grpc/grpc-js';
import type { Flags } from '../flags.ts';
import { type answer, refusal } from './answer.ts';
import { mutualTlsListener, plaintextListener } from './listener.ts';
import { startCall } from './metrics.ts';

type Answerers = Workers<{ answer: typeof answer }>;

interface RunningServer {
  readonly port: number;
  stop(): Promise<void>;
}

const DRAIN_MS = 5000;

/** The main thread only passes bytes on, so that a probe never waits for an XR. */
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
  const workers: Answerers = new Workers({
    script: fileURLToPath(import.meta.url),
    heapMiB: 160,
    largeBytes: 1024 * 1024,
  });
  workers.warmUp();
  const handle: handleUnaryCall<Buffer, Uint8Array> = ({ request }, reply) =>
    void respond(request, workers, logger).then((bytes) => reply(null, bytes));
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

async function respond(request: Buffer, workers: Answerers, logger: Logger): Promise<Uint8Array> {
  const endCall = startCall();
  try {
    const { bytes, tag, results, isFatal } = await workers.run('answer', request, request.length);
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
