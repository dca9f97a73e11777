import { pino } from 'pino';
import { parseFlags } from './flags.ts';
import { serveMetrics } from './server/metrics.ts';
import { serve } from './server/serve.ts';

const flags = parseFlags(process.argv);
const logger = pino({
  level: flags.debug ? 'debug' : 'info',
  base: undefined,
  timestamp: pino.stdTimeFunctions.isoTime,
  formatters: { level: (level) => ({ level }) },
});
const stopSignal = new Promise((resolve) => {
  process.on('SIGTERM', resolve).on('SIGINT', resolve);
});

try {
  const server = await serve(flags, logger);
  // On a workstation the port is often taken, and `crossplane render` needs no metrics.
  const metricsPort = await serveMetrics(flags.metricsBindAddress).catch((error) =>
    logger.error({ error: String(error) }, 'Cannot serve metrics'),
  );
  logger.info({ port: server.port, metricsPort, insecure: flags.insecure }, 'Function listening');
  await stopSignal;
  await server.stop();
  process.exit(0);
} catch (error) {
  logger.error({ error: error instanceof Error ? error.message : String(error) }, 'Cannot start');
  process.exit(1);
}
