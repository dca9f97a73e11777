import type { TenantConfigSpec } from '@crossplane-cortex/api';
import { keyOf, type ManagedKind, UNAVAILABLE } from '@crossplane-cortex/provider-runtime';
import type { Caches, TenantObservation } from '../caches.ts';
import type { Connection, Connections } from '../connection/connections.ts';
import { SetupError } from '../connection/error.ts';
import { tenantConfigKeyOf } from '../dependant/tenant-link.ts';
import { probe, type TenantPass } from './probe.ts';
import { CONNECTION_VERIFIED, judgeTls } from './verdict.ts';

export function manageTenantConfigs(
  caches: Caches,
  connections: Connections,
): ManagedKind<TenantConfigSpec, TenantObservation> {
  const dependants = [caches.ruleGroups, caches.alertmanagerConfigs].map((informer) => ({
    kind: informer.type.kind,
    of: informer.index(tenantConfigKeyOf),
  }));

  async function open(pass: TenantPass): Promise<Connection> {
    try {
      return await connections.open(pass.resource, pass.subscriber);
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      const { problem: reason, message } = error;
      pass.report({ connectionStatus: 'Unknown' });
      pass.setCondition({ type: CONNECTION_VERIFIED, status: 'False', reason, message });
      pass.setCondition(UNAVAILABLE);
      throw error;
    }
  }

  return {
    laneOf: ({ metadata }) => keyOf(metadata),

    // Dependants need it to clean up in Cortex, and Kubernetes deletes an XR's children in no order.
    deletionBlocker: async ({ resource, subscriber }) => {
      for (const { kind, of } of dependants) {
        const names = (await of(keyOf(resource.metadata), subscriber)).map(
          (each) => each.metadata.name,
        );
        // The last by name, so that the message seldom changes while many are deleted in order.
        if (names.length > 0)
          return `Waiting for the resources that use it, such as ${kind} ${names.sort().at(-1)}`;
      }
      return undefined;
    },

    // It owns nothing in Cortex, so there is no external resource to hand to the loop.
    connect: async (pass) => {
      if (pass.resource.metadata.deletionTimestamp) return undefined;
      const { tenantId } = pass.resource.spec.forProvider;
      pass.addLogFields({ tenantID: tenantId });
      pass.report({ tenantId });
      await pass.hold(tenantId);

      const { plan, session } = await open(pass);
      pass.addLogFields({ endpoint: plan.endpoint });
      pass.report({ endpoint: plan.endpoint, authMethod: plan.authMethod });
      pass.setCondition(judgeTls(plan));
      await probe(pass, session);
      return undefined;
    },
  };
}
