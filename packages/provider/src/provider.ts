import { watchConfigs } from './connection/configs.ts';
import { Connections } from './connection/connections.ts';
import type { Flags } from './flags.ts';
import { documentFeed } from './kinds/alertmanager-config/document/feed.ts';
import { manageAlertmanagerConfigs } from './kinds/alertmanager-config/kind.ts';
import { ruleGroupFeed } from './kinds/rule-group/feeds.ts';
import { manageRuleGroups } from './kinds/rule-group/kind.ts';
import { createRouting } from './kinds/rule-group/routing/sessions.ts';
import { manageTenantConfigs } from './kinds/tenant-config/kind.ts';
import { type KubeServices, Manager } from './manager.ts';
import { Sessions } from './session/sessions.ts';
import { TenantLink } from './target/tenant-link.ts';

export interface RunningProvider {
  isReady(): boolean;
  stop(): Promise<void>;
}

/** `fence` is called before each attempt of a write to Cortex, and must not return if that is no longer allowed. */
export function startProvider(
  services: KubeServices,
  flags: Flags,
  fence: () => void,
): RunningProvider {
  const manager = new Manager(services, flags);
  const configs = watchConfigs(manager);
  const sessions = new Sessions({ pollMs: flags.poll, logger: services.logger, fence });
  const connections = new Connections(configs, sessions);
  const link = new TenantLink(configs.tenantConfigs, connections);

  const alertmanagerConfigs = manageAlertmanagerConfigs(manager, link);
  const routingOf = createRouting(link, alertmanagerConfigs, services.logger);
  // The kinds that write to Cortex. This is the only list of them.
  const dependants = [manageRuleGroups(manager, link, routingOf), alertmanagerConfigs];
  manageTenantConfigs(manager, {
    informer: configs.tenantConfigs,
    connections,
    dependants,
    feeds: { ruler: ruleGroupFeed, alertmanager: (session) => documentFeed(session).feed },
  });

  manager.start();
  return {
    isReady: () => manager.isReady,
    stop: async () => {
      await manager.stop();
      sessions.closeAll();
    },
  };
}
