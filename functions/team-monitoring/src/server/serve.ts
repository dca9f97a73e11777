import { once } from 'node:events';
import { type Logger, listen } from '@crossplane-cortex/program';
import {
  FunctionRunnerServiceService,
  fatal,
  type RunFunctionRequest,
  type RunFunctionResponse,
  Severity,
  to,
} from '@crossplane-org/function-sdk-typescript';
import { type handleUnaryCall, Server, ServerCredentials } from '@grpc/grpc-js';
import type { Flags } from '../flags.ts';
import { runFunction } from '../run-function.ts';
import { mutualTlsListener, plaintextListener } from './listener.ts';
import { startCall } from './metrics.ts';

interface RunningServer {
  readonly port: number;
  stop(): Promise<void>;
}

const DRAIN_MS = 5000;

/** Not the SDK's server: that one takes any client, and has a fixed limit on the size of requests. */
export async function serve(flags: Flags, logger: Logger): Promise<RunningServer> {
  const grpc = new Server({
    'grpc.max_receive_message_length': flags.maxRecvMessageSize * 1024 * 1024,
  });
  const handle: handleUnaryCall<RunFunctionRequest, RunFunctionResponse> = ({ request }, reply) =>
    reply(null, answer(request, logger));
  grpc.addService(FunctionRunnerServiceService, { runFunction: handle });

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
    },
  };
}

function certificateFolder({ tlsServerCertsDir }: Flags): string {
  if (tlsServerCertsDir) return tlsServerCertsDir;
  throw new Error(
    'set TLS_SERVER_CERTS_DIR or --tls-server-certs-dir, or pass --insecure for local use',
  );
}

function answer(request: RunFunctionRequest, logger: Logger): RunFunctionResponse {
  const tag = request.meta?.tag;
  const endCall = startCall();
  try {
    const response = runFunction(request);
    endCall(
      response.results.some(({ severity }) => severity === Severity.SEVERITY_FATAL)
        ? 'fatal'
        : 'success',
    );
    logger.debug({ tag, results: response.results.length }, 'Ran the function');
    return response;
  } catch (error) {
    endCall('error');
    logger.error(
      { tag, error: error instanceof Error ? error.stack : String(error) },
      'Function failed',
    );
    // Fatal, because any other answer would have Crossplane delete the children.
    const response = to(request);
    fatal(response, "Nothing was changed: the function failed unexpectedly; see its pod's log");
    return response;
  }
}
