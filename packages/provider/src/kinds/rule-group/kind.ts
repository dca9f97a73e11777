import { ruleGroupKind } from '@crossplane-cortex/api';
import { groupKey } from '@crossplane-cortex/settings';
import { checker } from '../../checks/checker.ts';
import type { Manager } from '../../manager.ts';
import { measureRuleGroups } from '../../metrics/rule-groups.ts';
import { manageTargets, type TargetController } from '../../target/manage.ts';
import type { TenantLink } from '../../target/tenant-link.ts';
import { packSpec } from './packed-spec.ts';
import type { RuleGroupResource } from './resource.ts';
import { Reverts } from './reverts.ts';
import type { RoutingOf } from './routing/sessions.ts';
import { unobservedSeriesStatus } from './series/status.ts';
import { SeriesWatcher } from './series/watcher.ts';
import { type GroupObservation, ruleGroupStatus } from './status.ts';
import { GroupTarget } from './target.ts';

export function manageRuleGroups(
  manager: Manager,
  link: TenantLink,
  routingOf: RoutingOf,
): TargetController {
  const informer = manager.watchManaged(ruleGroupKind, packSpec);
  measureRuleGroups(informer, manager.flags.metricsNamespaceLabel);
  const reverts = new Reverts(informer, manager.flags.poll);
  const series = new SeriesWatcher(informer, manager.flags, manager.logger, (key) =>
    controller.queue.isBusy(key),
  );
  const controller: TargetController = manageTargets<RuleGroupResource, GroupObservation>(
    manager,
    link,
    {
      informer,
      api: 'ruler',
      keyInTenant: ({ spec }) => groupKey(spec.forProvider),
      describeTarget: ({ spec: { forProvider } }) =>
        `rule group ${JSON.stringify(forProvider.groupName)} of namespace ${JSON.stringify(forProvider.namespace)}`,
      check: (input, bytes) => checker.run('checkRuleGroup', input, bytes),
      open: async (context, connection) =>
        new GroupTarget(context, connection, reverts, routingOf(connection.session), series),
      ownStatus: ruleGroupStatus,
      unobservedStatus: (resource) => unobservedSeriesStatus(resource, manager.flags.seriesCheck),
    },
  );
  return controller;
}
