import type { CortexClient, Silence } from '@crossplane-cortex/cortex-client';
import { type Dispatcher, dispatcherOf, type Labels } from '@crossplane-cortex/formats';
import { assertConfigKept } from '../alerting/first-config.ts';
import type { Routing } from '../alerting/routing.ts';

/** All that decides what becomes of a drill. */
export interface Situation {
  /** The drill's own. */
  readonly id: string;
  readonly nowMs: number;
  /** Of the stored config, since that is what routes. */
  readonly routing: Routing;
  readonly dispatcher: Dispatcher;
  /** The active and pending ones. */
  readonly silences: readonly Silence[];
  readonly firing: readonly Labels[];
}

/** Taking `routing` shows that the tenant has a config, without which these calls may store one. */
export async function readSituation(
  client: CortexClient,
  routing: Routing,
  id: string,
): Promise<Situation> {
  const [alerts, silences] = await Promise.all([client.getAlerts(), client.getSilences()]);
  await assertConfigKept(client);
  return {
    id,
    nowMs: Date.now(),
    routing,
    dispatcher: dispatcherOf(routing.config),
    silences: silences.filter(({ state }) => state !== 'expired'),
    firing: alerts.map(({ labels }) => labels),
  };
}
