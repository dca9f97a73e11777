import { eventually } from '../../eventually.ts';
import { expectOk, send } from '../../http/send.ts';
import { createTemporaryFolder } from '../../system/cleanup.ts';
import { retryOnPortClash } from '../../system/ports.ts';
import type { Cortex } from '../profiles.ts';
import { readVersion } from '../real.ts';
import { remoteWrite } from '../series.ts';
import { type Components, createComponents } from './components.ts';
import { createGateway } from './gateway.ts';
import { RuntimeConfig, type TenantLimits } from './limits.ts';
import type { Replica } from './replica.ts';
import { createStore } from './store.ts';

/** Two sharded rulers and two Alertmanagers on an S3 store. `url` is that of nginx in front. */
export interface ProductionCortex extends Cortex {
  rulers: readonly Replica[];
  alertmanagers: readonly Replica[];
  store: Replica;
  /** Replaces a tenant's limits, and resolves once they hold. `{}` brings the defaults back. */
  setLimits(tenant: string, limits: TenantLimits): Promise<void>;
  /** Starts whatever was killed, and waits until the rings are whole. */
  recover(): Promise<void>;
}

export async function startProductionShape(binary: string): Promise<ProductionCortex> {
  const version = await readVersion(binary);
  const description = `Cortex ${version} (${binary}), sharded, on MinIO and behind nginx`;
  const running = await retryOnPortClash(() => launch(binary));
  const push: Cortex['push'] = (tenant, series) =>
    remoteWrite(`${running.url}/api/v1/push`, tenant, series);
  return { ...running, version, description, real: true, push };
}

async function launch(
  binary: string,
): Promise<Omit<ProductionCortex, 'version' | 'description' | 'real' | 'push'>> {
  const { path: folder, remove } = createTemporaryFolder('cortex');
  const store = await createStore(folder);
  const runtimeConfig = new RuntimeConfig(folder);
  const components = await createComponents({ binary, folder, store, runtimeConfig });
  const gateway = await createGateway(folder, components);
  const { backends, rulers, alertmanagers } = components;
  const sharded = [...rulers, ...alertmanagers];

  async function recover(): Promise<void> {
    await startAll([store, gateway, ...backends]);
    await startAll(sharded);
    await eventually(() => expectWholeRings(components), { timeoutMs: 90_000 });
  }

  async function stop(): Promise<void> {
    await Promise.all([store, gateway, ...backends, ...sharded].map((each) => each.kill()));
    remove();
  }

  try {
    await recover();
  } catch (error) {
    await stop();
    throw error;
  }
  const setLimits = (tenant: string, limits: TenantLimits): Promise<void> =>
    runtimeConfig.set(tenant, limits, [...backends, ...sharded]);
  return { url: gateway.url, rulers, alertmanagers, store, setLimits, recover, stop };
}

/** Waits for all even if one fails, so that none starts after the others have been stopped. */
async function startAll(replicas: readonly Replica[]): Promise<void> {
  const results = await Promise.allSettled(replicas.map((replica) => replica.start()));
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}

/** A process is ready before gossip has told it of the others. */
async function expectWholeRings({ backends, rulers, alertmanagers }: Components): Promise<void> {
  const headers = { 'x-scope-orgid': 'readiness-probe' };
  await Promise.all([
    ...backends.map(({ url }) => expectOk(url, '/prometheus/api/v1/query?query=up', { headers })),
    ...rulers.map((ruler) => expectActive(ruler, 'ingester', backends.length)),
    ...rulers.map((ruler) => expectActive(ruler, 'ruler', rulers.length)),
    ...alertmanagers.map((each) => expectActive(each, 'alertmanager', alertmanagers.length)),
  ]);
}

const ringPages = {
  ingester: '/ingester/ring',
  ruler: '/ruler/ring',
  alertmanager: '/multitenant_alertmanager/ring',
};

async function expectActive(
  { url }: Replica,
  ring: keyof typeof ringPages,
  count: number,
): Promise<void> {
  const { body } = await send(url, ringPages[ring], { headers: { accept: 'application/json' } });
  const active = body.match(/"state":"ACTIVE"/g)?.length ?? 0;
  if (active !== count) throw new Error(`${url} sees ${active} of ${count} in the ${ring} ring`);
}
