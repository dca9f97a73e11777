import { Controller } from '@crossplane-cortex/provider-runtime';
import { manageAlertmanagerConfigs } from './alertmanager/kind.ts';
import { createCaches, informersOf, type KubeServices } from './caches.ts';
import { Connections } from './connection/connections.ts';
import { type SessionOptions, Sessions } from './connection/sessions.ts';
import { TenantLink } from './dependant/tenant-link.ts';
import { manageRuleGroups } from './rule-group/kind.ts';
import { manageTenantConfigs } from './tenant-config/kind.ts';

export interface ProviderOptions extends Omit<SessionOptions, 'logger'> {
  readonly concurrency: number;
  readonly clusterName: string;
}

export interface RunningProvider {
  isReady(): boolean;
  stop(): Promise<void>;
}

/** Well inside the 30 seconds that Kubernetes gives a pod to stop. */
const SHUTDOWN_GRACE_MS = 5000;

/** Passes wait for each other to share one write, so all of a tenant's must be able to run at once. */
const SHARED_WRITE_CONCURRENCY = 1000;

export function startProvider(services: KubeServices, options: ProviderOptions): RunningProvider {
  const caches = createCaches(services);
  const connections = new Connections(
    caches,
    new Sessions({ ...options, logger: services.logger }),
  );
  const link = new TenantLink(caches, connections);

  const shared = { ...services, concurrency: options.concurrency };
  const controllers = [
    new Controller({
      ...shared,
      informer: caches.tenantConfigs,
      kind: manageTenantConfigs(caches, connections),
    }),
    new Controller({
      ...shared,
      informer: caches.ruleGroups,
      kind: manageRuleGroups(caches, link, options.pollMs),
    }),
    new Controller({
      ...shared,
      concurrency: Math.max(options.concurrency, SHARED_WRITE_CONCURRENCY),
      informer: caches.alertmanagerConfigs,
      kind: manageAlertmanagerConfigs(caches, link, connections, options.clusterName),
    }),
  ];

  const watching = new AbortController();
  const informers = informersOf(caches);
  for (const informer of informers) void informer.run(watching.signal);

  return {
    isReady: () => informers.every((informer) => informer.isLoaded),
    stop: async () => {
      await Promise.all(controllers.map((controller) => controller.stop(SHUTDOWN_GRACE_MS)));
      watching.abort();
    },
  };
}
