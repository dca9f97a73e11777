import { parseArgs } from 'node:util';
import { heading, say } from './output.ts';
import { startStage } from './stage.ts';
import {
  applyExample,
  deleteExample,
  describeError,
  keepComposing,
  showCortex,
  showRepair,
} from './steps.ts';

const usage = `Usage: npm run demo [-- --keep]

Starts Kubernetes, Cortex, the function and the provider on loopback. Turns one TeamMonitoring
into rules and routes, shows the repair of a changed rule, and removes everything.

Options:
  --keep      Stay up after the repair, to try things with kubectl. Ctrl-C stops everything
  -h, --help  Show this help

Environment:
  CORTEX_BIN          A Cortex binary. Without one here or on PATH, a stand-in serves
  KUBEBUILDER_ASSETS  A folder with etcd, kube-apiserver, kube-controller-manager and kubectl.
                      Without them here or on PATH, the first run installs them into .cache`;

async function runDemo(keep: boolean): Promise<void> {
  const stage = await startStage();
  try {
    await applyExample(stage);
    await showCortex(stage);
    await showRepair(stage);
    if (keep) await keepComposing(stage);
    await deleteExample(stage);
    await showCortex(stage);
  } catch (error) {
    const log = stage.provider.output().split('\n').slice(-20).join('\n');
    console.error(`\nThe provider's last output:\n${log}`);
    throw error;
  } finally {
    await stage.stop();
  }
  heading('Done. Everything is stopped and removed');
  say(`This run used ${stage.cortex.description}`);
  say('To look around for yourself: npm run demo -- --keep');
}

async function main(): Promise<number> {
  let flags: { keep?: boolean; help?: boolean };
  try {
    const options = { keep: { type: 'boolean' }, help: { type: 'boolean', short: 'h' } } as const;
    flags = parseArgs({ options }).values;
  } catch (error) {
    console.error(`${describeError(error)}\n\n${usage}`);
    return 2;
  }
  try {
    if (flags.help) console.log(usage);
    else await runDemo(flags.keep ?? false);
    return 0;
  } catch (error) {
    console.error(`\nThe demo failed: ${describeError(error)}`);
    return 1;
  }
}

// Exiting is what ends the servers of a start-up that failed half way.
process.exit(await main());
