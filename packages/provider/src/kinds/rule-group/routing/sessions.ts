import { setTimeout as sleep } from 'node:timers/promises';
import { keyOf, type Logger, messageOf } from '@crossplane-cortex/provider-runtime';
import { checker } from '../../../checks/checker.ts';
import type { GroupsToRoute, RoutedCondition } from '../../../checks/routing.ts';
import { WHOLE_ANSWER } from '../../../session/feed.ts';
import { perSession, type Session } from '../../../session/session.ts';
import type { TargetController } from '../../../target/manage.ts';
import type { TenantLink } from '../../../target/tenant-link.ts';
import { documentFeed } from '../../alertmanager-config/document/feed.ts';
import type { ConfigState } from './patience.ts';
import { routesFrom } from './routes.ts';
import { TenantRouting } from './tenant.ts';

export type RoutingOf = (session: Session) => TenantRouting;

/** A batch that takes longer no longer holds up other tenants' batches. */
const LONGEST_TURN_MS = 500;

/** Gives each session its TenantRouting, which reads along with the poll of the tenant's document. */
export function createRouting(
  link: TenantLink,
  alertmanagerConfigs: TargetController,
  logger: Logger,
): RoutingOf {
  const { byTenantConfig, queue } = alertmanagerConfigs;
  const configsIn = (tenantId: string): ConfigState[] =>
    link
      .tenantConfigKeys(tenantId)
      .flatMap((key) => byTenantConfig.peek(key))
      .map(({ metadata, status }) => ({
        metadata,
        isPending:
          status?.observedGeneration !== metadata.generation || queue.isBusy(keyOf(metadata)),
      }));

  // Tenants take turns, so that the check of an edited spec waits for one batch and not for each tenant's.
  let lastTurn: Promise<unknown> = Promise.resolve();
  const judge = (batch: GroupsToRoute, bytes: number): Promise<RoutedCondition[]> => {
    const turn = lastTurn;
    const job = turn.then(() => checker.run('routeGroups', batch, bytes));
    const overdue = turn.then(() => sleep(LONGEST_TURN_MS, undefined, { ref: false }));
    lastTurn = Promise.race([Promise.allSettled([job]), overdue]);
    return job;
  };

  return perSession((session) => {
    const { tenantId } = session.clientOptions;
    const { feed, isPlaceholder } = documentFeed(session);
    const routing = new TenantRouting({
      routes: () =>
        routesFrom({
          reading: feed.peek(WHOLE_ANSWER),
          isPlaceholder: isPlaceholder(),
          isIdle: feed.isIdle,
        }),
      configs: () => configsIn(tenantId),
      judge,
      onError: (error) =>
        logger.error({ tenantID: tenantId, error: messageOf(error) }, 'Cannot check routes'),
    });
    feed.overhear(() => routing.noteNews());
    return routing;
  });
}
