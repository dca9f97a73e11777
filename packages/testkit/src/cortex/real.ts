import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expectOk } from '../http/send.ts';
import { createTemporaryFolder } from '../system/cleanup.ts';
import { findFreePort, loopback, retryOnPortClash } from '../system/ports.ts';
import { runCommand, startDaemon } from '../system/processes.ts';
import { requireTool } from '../tools.ts';
import { type Cortex, type CortexProfile, limits, preloaded } from './profiles.ts';
import { OLDEST_SAMPLE, remoteWrite } from './series.ts';

type Command = readonly [string, ...string[]];
export type Flags = Record<string, string | number | boolean>;

/** The stand-in ignores these. */
export interface RealOptions {
  /** More flags, by name without the dash. */
  flags?: Flags;
  /** False hides the machine's, as Cortex's official images have none. That needs bwrap. */
  hasTimeZoneData?: boolean;
}

const fallbackConfig = { route: { receiver: 'fallback' }, receivers: [{ name: 'fallback' }] };

// Paths are relative to the temporary folder that Cortex runs in. JSON is also YAML.
const files = {
  'fallback.yaml': fallbackConfig,
  [`preloaded/${preloaded.tenant}/${preloaded.namespace}`]: { groups: [preloaded.group] },
};

/** What every process has, in every shape of Cortex. */
export const commonFlags: Flags = {
  'log.level': 'warn',
  'api.build-info-enabled': true,
  'server.http-listen-address': loopback,
  'server.grpc-listen-address': loopback,

  'distributor.replication-factor': 1,
  'ingester.lifecycler.addr': loopback,
  'ingester.min-ready-duration': '0s',
  'ingester.out-of-order-time-window': OLDEST_SAMPLE,
  'blocks-storage.backend': 'filesystem',
  'blocks-storage.filesystem.dir': 'blocks',

  'ruler.rule-path': 'ruler',
  'ruler.poll-interval': '1s',
  'ruler.evaluation-interval': '1s',
  'ruler.resend-delay': '1s',

  'alertmanager.configs.poll-interval': '1s',
  // Gossip would listen on every interface.
  'alertmanager.cluster.listen-address': '',
};

const singleProcessFlags: Flags = {
  target: 'all,alertmanager',
  'ring.store': 'inmemory',
  'experimental.ruler.enable-api': true,
  'ruler-storage.backend': 'filesystem',
  'ruler-storage.filesystem.dir': 'rules',
  'experimental.alertmanager.enable-api': true,
  'alertmanager-storage.backend': 'filesystem',
  'alertmanager-storage.filesystem.dir': 'alertmanager-configs',
};

const profileFlags: Record<CortexProfile, Flags> = {
  plain: {},
  // Cortex's own default, for benchmarks. Polling thousands of groups each second would take a core.
  unhurried: { 'ruler.poll-interval': '1m' },
  limited: {
    'api.build-info-enabled': false,
    'ruler.max-rule-groups-per-tenant': limits.groupsPerTenant,
    'ruler.max-rules-per-rule-group': limits.rulesPerGroup,
    'alertmanager.max-config-size-bytes': limits.alertmanagerConfigBytes,
    'alertmanager.configs.fallback': 'fallback.yaml',
  },
  local: {
    'ruler-storage.backend': 'local',
    'ruler-storage.local.directory': 'preloaded',
    'experimental.alertmanager.enable-api': false,
  },
};

export async function startRealCortex(
  binary: string,
  profile: CortexProfile,
  { flags, hasTimeZoneData = true }: RealOptions = {},
): Promise<Cortex> {
  const version = await readVersion(binary);
  const command = hasTimeZoneData ? ([binary] as const) : withoutTimeZoneData(binary);
  const { url, stop } = await retryOnPortClash(() =>
    launch(command, { ...profileFlags[profile], ...flags }),
  );
  return {
    url,
    version,
    real: true,
    description: `Cortex ${version} (${binary})`,
    push: (tenant, series) => remoteWrite(`${url}/api/v1/push`, tenant, series),
    stop,
  };
}

export function toArguments(flags: Flags): string[] {
  return Object.entries(flags).map(([name, value]) => `-${name}=${value}`);
}

export async function readVersion(binary: string): Promise<string> {
  const { stdout, stderr } = await runCommand(binary, ['-version']);
  const version = /Cortex, version (\S*)/.exec(stdout + stderr)?.[1];
  if (version === undefined) {
    throw new Error(`${binary} is not Cortex. Point CORTEX_BIN at a Cortex binary.`);
  }
  return version;
}

function withoutTimeZoneData(binary: string): Command {
  const hidden = ['--tmpfs', '/usr/share/zoneinfo', '--unsetenv', 'ZONEINFO'];
  // Go's last resort is the copy in its own installation.
  const withoutGo = ['--setenv', 'GOROOT', '/nonexistent'];
  return [
    requireTool('bwrap'),
    '--die-with-parent',
    '--dev-bind',
    '/',
    '/',
    ...hidden,
    ...withoutGo,
    binary,
  ];
}

async function launch(command: Command, ownFlags: Flags): Promise<Pick<Cortex, 'url' | 'stop'>> {
  const httpPort = await findFreePort();
  const url = `http://${loopback}:${httpPort}`;
  const folder = createTemporaryFolder('cortex');
  const flags: Flags = {
    ...commonFlags,
    ...singleProcessFlags,
    ...ownFlags,
    'server.http-listen-port': httpPort,
    'server.grpc-listen-port': await findFreePort(),
    // Under a relative path, Cortex takes a tenant's templates for stale and reloads at every poll.
    'alertmanager.storage.path': join(folder.path, 'alertmanager'),
    'ruler.alertmanager-url': `${url}/alertmanager`,
    'alertmanager.web.external-url': `${url}/alertmanager`,
  };
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder.path, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, JSON.stringify(content));
  }
  const daemon = startDaemon('Cortex', [...command, ...toArguments(flags)], { cwd: folder.path });
  const stop = async (): Promise<void> => {
    await daemon.stop('SIGKILL');
    folder.remove();
  };
  try {
    await daemon.waitUntil(() => expectOk(url, '/ready'));
    // Rules fail with "empty ring" until queries reach the ingester, which can be after /ready.
    const headers = { 'x-scope-orgid': 'readiness-probe' };
    await daemon.waitUntil(() => expectOk(url, '/prometheus/api/v1/query?query=up', { headers }));
  } catch (error) {
    await stop();
    throw error;
  }
  return { url, stop };
}
