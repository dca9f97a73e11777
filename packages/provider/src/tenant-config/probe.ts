import { ANNOTATIONS, type TenantConfigSpec } from '@crossplane-cortex/api';
import {
  AVAILABLE,
  type Condition,
  conditionOf,
  NO_SUBSCRIBER,
  type Pass,
  type Subscriber,
  timestampOf,
  UNAVAILABLE,
} from '@crossplane-cortex/provider-runtime';
import type { TenantObservation } from '../caches.ts';
import type { Polled } from '../connection/polled.ts';
import type { Session } from '../connection/sessions.ts';
import { WHOLE } from '../connection/tenant-reads.ts';
import {
  CONNECTION_VERIFIED,
  judgeConnection,
  judgeFeatures,
  type ProbeErrors,
} from './verdict.ts';

export type TenantPass = Pass<TenantConfigSpec, TenantObservation>;

/** Each status write wakes the XR above, so the time moves seldom. */
const HEARTBEAT_MS = 30 * 60_000;

const NOT_TESTED: Condition = {
  type: CONNECTION_VERIFIED,
  status: 'Unknown',
  reason: 'TestDisabled',
};

/** Reports on the connection from the poll that the tenant has anyway. */
export async function probe(pass: TenantPass, session: Session): Promise<void> {
  const { metadata, spec } = pass.resource;
  const previous = conditionOf(pass.resource, CONNECTION_VERIFIED);
  const isEdited = previous?.observedGeneration !== metadata.generation;
  const isAnnotated = metadata.annotations?.[ANNOTATIONS.testConnection] === 'true';
  const isRequested = isAnnotated || pass.isRequested;
  if (!spec.connectionTest && !isAnnotated) return reportUntested(pass, isEdited);

  const subscriber = spec.connectionTest ? pass.subscriber : NO_SUBSCRIBER;
  const [ruler, alertmanager] = await Promise.all([
    errorOf(session.groups, subscriber, isRequested),
    errorOf(session.document, subscriber, isRequested),
  ]);
  const verified = judgeConnection({ ruler, alertmanager });
  const hasChanged = verified.status !== previous?.status || verified.reason !== previous.reason;
  const isConnected = verified.status === 'True';
  if (isConnected) {
    // An outage may have been an upgrade.
    const again = isRequested || previous?.status === 'False';
    pass.report({ cortexVersion: await session.version({ again }) });
  }

  pass.report({ connectionStatus: isConnected ? 'Connected' : 'Disconnected' });
  pass.setCondition(verified);
  pass.setCondition(judgeFeatures({ ruler, alertmanager }, pass.atProvider.cortexVersion));
  pass.setCondition(
    isConnected || !spec.connectionTest ? AVAILABLE : { ...UNAVAILABLE, message: verified.message },
  );
  keepTime(pass, subscriber, hasChanged || isRequested);
  if (hasChanged || isRequested) announce(pass, verified);
  if (isAnnotated)
    await pass.patch({ metadata: { annotations: { [ANNOTATIONS.testConnection]: null } } });
}

async function errorOf<Value>(
  polled: Polled<Value>,
  subscriber: Subscriber,
  isRequested: boolean,
): Promise<ProbeErrors['ruler']> {
  if (isRequested) await polled.poll();
  return (await polled.view(WHOLE, subscriber).polled())?.error;
}

function reportUntested(pass: TenantPass, isEdited: boolean): void {
  pass.setCondition(AVAILABLE);
  // The result of a requested test stands until the spec changes.
  if (!isEdited && pass.atProvider.connectionStatus !== 'Unknown') return;
  pass.report({ connectionStatus: 'Unknown' });
  pass.setCondition(NOT_TESTED);
  pass.removeCondition('Degraded');
}

function keepTime(pass: TenantPass, subscriber: Subscriber, mustMove: boolean): void {
  const age = Date.now() - Date.parse(pass.atProvider.lastConnectionTime ?? '');
  const isFresh = !mustMove && age >= 0 && age < HEARTBEAT_MS;
  if (!isFresh) pass.report({ lastConnectionTime: timestampOf(new Date()) });
  const timer = setTimeout(subscriber.wake, HEARTBEAT_MS - (isFresh ? age : 0));
  subscriber.retain(() => clearTimeout(timer));
}

function announce(pass: TenantPass, { status, reason, message = '' }: Condition): void {
  if (status === 'True') {
    pass.logger.debug({}, 'Connection test succeeded');
    pass.recordEvent('Normal', 'ConnectionVerified', 'Cortex answered the connection test');
  } else {
    pass.logger.info({ reason, error: message }, 'Connection test failed');
    pass.recordEvent('Warning', 'ConnectionTestFailed', message);
  }
}
