import { setFlagsFromString } from 'node:v8';
import { createLogger, runAndExit, serveStatus, stopSignal } from '@crossplane-cortex/program';
import { register } from 'prom-client';
import { parseFlags } from './flags.ts';
import { serve } from './server/serve.ts';

// With memory to spare V8 lets garbage grow to four times what is live, far past a pod's limit.
setFlagsFromString('--heap-growing-percent=30');

const flags = parseFlags(process.argv);
const logger = createLogger(flags);

await runAndExit(logger, async () => {
  const stopped = stopSignal();
  const server = await serve(flags, logger);
  // On a workstation the port is often taken, and `crossplane render` needs no metrics.
  const metricsPort = await serveStatus(flags.metricsBindAddress, register).catch((error) =>
    logger.error({ error: String(error) }, 'Cannot serve metrics'),
  );
  logger.info({ port: server.port, metricsPort, insecure: flags.insecure }, 'Function listening');
  await stopped;
  await server.stop();
});
