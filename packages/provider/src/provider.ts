import { setMaxListeners } from 'node:events';
import {
  Controller,
  type Informer,
  type Managed,
  type ManagedKind,
  type ManagedSpec,
} from '@crossplane-cortex/provider-runtime';
import { manageAlertmanagerConfigs } from './alertmanager/kind.ts';
import { createCaches, informersOf, type KubeServices } from './caches.ts';
import { Connections } from './connection/connections.ts';
import { Sessions } from './connection/sessions.ts';
import { TenantLink } from './dependant/tenant-link.ts';
import type { Flags } from './flags.ts';
import { measureResources } from './metrics/managed.ts';
import { metrics } from './metrics/metrics.ts';
import { manageRuleGroups } from './rule-group/kind.ts';
import { manageTenantConfigs } from './tenant-config/kind.ts';

export interface RunningProvider {
  isReady(): boolean;
  stop(): Promise<void>;
}

/** Well inside the 30 seconds that Kubernetes gives a pod to stop. */
const SHUTDOWN_GRACE_MS = 5000;

/** Passes wait for each other to share one write, so all of a tenant's must be able to run at once. */
const SHARED_WRITE_CONCURRENCY = 1000;

/** `fence` is called before each write to Cortex, and must not return if that is no longer allowed. */
export function startProvider(
  services: KubeServices,
  flags: Flags,
  fence: () => void,
): RunningProvider {
  const caches = createCaches({
    ...services,
    namespaces: flags.namespaces,
    timeoutMs: flags.watchTimeout,
  });
  const connections = new Connections(
    caches,
    new Sessions({ pollMs: flags.poll, logger: services.logger, fence }),
  );
  const link = new TenantLink(caches, connections);

  function control<Spec extends ManagedSpec, Observed>(
    informer: Informer<Managed<Spec, Observed>>,
    kind: ManagedKind<Spec, Observed>,
    concurrency = flags.maxReconcileRate,
  ): Controller<Spec, Observed> {
    const labels = { kind: informer.type.kind };
    measureResources(informer);
    metrics.queueDepth.set(labels, 0);
    return new Controller({
      ...services,
      informer,
      kind,
      concurrency,
      syncMs: flags.sync,
      allowsPolicies: flags.enableManagementPolicies,
      onQueueDepth: (depth) => metrics.queueDepth.set(labels, depth),
      onPass: (seconds, isSynced) =>
        metrics.reconcileDuration.observe(
          { ...labels, result: isSynced ? 'success' : 'error' },
          seconds,
        ),
    });
  }
  const controllers = [
    control(caches.tenantConfigs, manageTenantConfigs(caches, connections)),
    control(caches.ruleGroups, manageRuleGroups(caches, link, flags.poll)),
    control(
      caches.alertmanagerConfigs,
      manageAlertmanagerConfigs(caches, link, connections, flags.clusterName, services.logger),
      SHARED_WRITE_CONCURRENCY,
    ),
  ];

  const watching = new AbortController();
  setMaxListeners(0, watching.signal);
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
