import { ANNOTATIONS } from '@crossplane-cortex/api';
import {
  conditionOf,
  type Informer,
  keyOf,
  NO_SUBSCRIBER,
  type ReconcileContext,
  type Report,
  wakeAfter,
} from '@crossplane-cortex/provider-runtime';
import { SetupError } from '@crossplane-cortex/settings';
import type { TenantConfig } from '../../connection/configs.ts';
import type { Connections } from '../../connection/connections.ts';
import { causeOfFailure, failSetup } from '../../connection/failure.ts';
import { laneOf } from '../../connection/lane.ts';
import type { Manager } from '../../manager.ts';
import type { Session } from '../../session/session.ts';
import type { TargetController } from '../../target/manage.ts';
import { connectionVerifiedCondition } from './conditions.ts';
import { type ProbedFeeds, probe } from './probe.ts';
import {
  type ConnectionTest,
  differsFromStatus,
  nextHeartbeatInMs,
  type TenantObservation,
  tenantConfigStatus,
} from './status.ts';

type Context = ReconcileContext<TenantConfig>;

interface TenantConfigServices {
  readonly informer: Informer<TenantConfig>;
  readonly connections: Connections;
  /** The kinds whose resources use a TenantConfig. */
  readonly dependants: readonly TargetController[];
  readonly feeds: ProbedFeeds;
}

/** A TenantConfig owns nothing in Cortex. It only reports on its connection, so it has no target. */
export function manageTenantConfigs(manager: Manager, services: TenantConfigServices): void {
  manager.control(services.informer, {
    laneOf,
    synchronize: (context) => synchronize(context, services),
    finalize: (context) => finalize(context, services),
  });
}

async function synchronize(
  context: Context,
  { connections, feeds }: TenantConfigServices,
): Promise<Report> {
  const { metadata, spec } = context.resource;
  const isAnnotated = metadata.annotations?.[ANNOTATIONS.testConnection] === 'true';
  let observation: TenantObservation | undefined;
  const outcome = await context.attempt(async () => {
    context.addLogFields({ tenantID: spec.forProvider.tenantId });
    await context.addFinalizer(spec.forProvider.tenantId);
    context.enter('connect');
    const { plan, session } = await connections
      .open(context.resource, context.subscriber)
      .catch(failSetup);
    context.addLogFields({ endpoint: plan.endpoint });
    const isTested = spec.connectionTest || isAnnotated;
    const test = isTested ? await testConnection(context, session, feeds, isAnnotated) : undefined;
    observation = { type: 'SetUp', plan, test };
    if (isAnnotated) {
      await context.patch({ metadata: { annotations: { [ANNOTATIONS.testConnection]: null } } });
    }
    return { type: 'Synced' };
  });
  const cause = causeOfFailure(outcome);
  if (cause instanceof SetupError) observation = { type: 'NotSetUp', error: cause };
  return { outcome, status: tenantConfigStatus(context.resource, observation) };
}

async function testConnection(
  context: Context,
  session: Session,
  feeds: ProbedFeeds,
  isAnnotated: boolean,
): Promise<ConnectionTest> {
  const { resource } = context;
  const isRequested = isAnnotated || context.isRequested;
  // A single test that was asked for must not start the tenant's polling.
  const subscriber = resource.spec.connectionTest ? context.subscriber : NO_SUBSCRIBER;
  const wasDisconnected = conditionOf(resource, 'ConnectionVerified')?.status === 'False';
  const result = await probe(session, feeds, { subscriber, isRequested, wasDisconnected });
  const isNews = isRequested || differsFromStatus(resource, result);
  const test = { probe: result, isNews, time: Date.now() };
  wakeAfter(nextHeartbeatInMs(resource, test), subscriber);
  if (isNews) announce(context, test);
  return test;
}

function announce(context: Context, test: ConnectionTest): void {
  const { status, reason, message = '' } = connectionVerifiedCondition(test.probe);
  if (status === 'True') {
    context.logger.debug({}, 'Connection test succeeded');
    context.recordEvent('Normal', 'ConnectionVerified', 'Cortex answered the connection test');
  } else {
    context.logger.info({ reason, error: message }, 'Connection test failed');
    context.recordEvent('Warning', 'ConnectionTestFailed', message);
  }
}

/** Kubernetes deletes an XR's children in no order, and the others need this one to clean up Cortex. */
async function finalize(
  { resource, subscriber }: Context,
  { dependants }: TenantConfigServices,
): Promise<Report> {
  for (const { kind, byTenantConfig } of dependants) {
    const users = await byTenantConfig.get(keyOf(resource.metadata), subscriber);
    // The last by name, so that the message seldom changes while many are deleted in order.
    const name = users
      .map(({ metadata }) => metadata.name)
      .sort()
      .at(-1);
    if (name === undefined) continue;
    const message = `Waiting for the resources that use it, such as ${kind} ${name}`;
    return { outcome: { type: 'DeletionBlocked', message } };
  }
  return { outcome: { type: 'Finalized' } };
}
