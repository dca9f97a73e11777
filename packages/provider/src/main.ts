import { setTimeout as sleep } from 'node:timers/promises';
import { EventRecorder, KubeClient, messageOf } from '@crossplane-cortex/provider-runtime';
import { pino } from 'pino';
import { parseFlags } from './flags.ts';
import { Metrics } from './metrics.ts';
import { startProvider } from './provider.ts';
import { serveStatus } from './status-server.ts';
import { serveWebhook } from './webhook/server.ts';

const NAME = 'provider-cortex';

/** A pass may be waiting for an API server that is gone. */
const EXIT_DEADLINE_MS = 10_000;

const flags = parseFlags(process.argv);
const logger = pino({
  level: flags.debug ? 'debug' : 'info',
  base: undefined,
  timestamp: pino.stdTimeFunctions.isoTime,
  formatters: { level: (level) => ({ level }) },
});

async function run(): Promise<void> {
  const stopSignal = new Promise((resolve) => {
    process.on('SIGTERM', resolve).on('SIGINT', resolve);
  });
  const kube = await KubeClient.connect({ userAgent: NAME, kubeconfig: flags.kubeconfig });
  const metrics = new Metrics();
  const provider = startProvider(
    { kube, logger, events: new EventRecorder(kube, NAME, logger) },
    {
      pollMs: flags.poll,
      concurrency: flags.maxReconcileRate,
      clusterName: flags.clusterName,
      onRequest: (request) => metrics.recordRequest(request),
    },
  );
  const metricsPort = await serveStatus(
    flags.metricsBindAddress,
    metrics.registry,
    provider.isReady,
  );
  const webhookPort = flags.certsDir
    ? await serveWebhook(flags.webhookBindAddress, flags.certsDir, logger)
    : undefined;
  logger.info({ metricsPort, webhookPort, clusterName: flags.clusterName }, 'Provider started');

  await stopSignal;
  await Promise.race([provider.stop(), sleep(EXIT_DEADLINE_MS)]);
  logger.info('Provider stopped');
}

try {
  await run();
  process.exit(0);
} catch (error) {
  logger.error({ error: messageOf(error) }, 'Cannot start');
  process.exit(1);
}
