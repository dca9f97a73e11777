import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectOk } from '../../http/send.ts';
import { createTemporaryFolder } from '../../system/cleanup.ts';
import { findFreePort, loopback, retryOnPortClash } from '../../system/ports.ts';
import { startDaemon } from '../../system/processes.ts';
import { requireTool } from '../../tools.ts';
import { OLDEST_SAMPLE } from '../series.ts';

export interface Prometheus {
  url: string;
  stop(): Promise<void>;
}

/** A Prometheus that scrapes nothing, and takes remote writes. */
export function startPrometheus(): Promise<Prometheus> {
  return retryOnPortClash(launch);
}

async function launch(): Promise<Prometheus> {
  const binary = requireTool('prometheus');
  const address = `${loopback}:${await findFreePort()}`;
  const folder = createTemporaryFolder('prometheus');
  const config = { storage: { tsdb: { out_of_order_time_window: OLDEST_SAMPLE } } };
  writeFileSync(join(folder.path, 'config.yaml'), JSON.stringify(config));
  const daemon = startDaemon(
    'Prometheus',
    [
      binary,
      '--config.file=config.yaml',
      '--storage.tsdb.path=data',
      '--storage.tsdb.retention.time=1y',
      `--web.listen-address=${address}`,
      '--web.enable-remote-write-receiver',
      '--log.level=warn',
    ],
    { cwd: folder.path },
  );
  const url = `http://${address}`;
  const stop = async (): Promise<void> => {
    await daemon.stop('SIGKILL');
    folder.remove();
  };
  try {
    await daemon.waitUntil(() => expectOk(url, '/-/ready'));
  } catch (error) {
    await stop();
    throw error;
  }
  return { url, stop };
}
