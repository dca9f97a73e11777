import type { Cortex } from '../cortex/profiles.ts';
import { startCortex } from '../cortex/start.ts';
import { type ControlPlane, startControlPlane } from '../kubernetes/control-plane.ts';
import type { KubeObject } from '../kubernetes/manifests.ts';
import { type BenchGroup, groupsOf, inParallel, type Size } from './workload.ts';

export const API_VERSION = 'config.cortexmetrics.io/v1alpha1';
export const RULER_NAMESPACE = 'bench';

export interface Stage {
  readonly plane: ControlPlane;
  readonly cortex: Cortex;
  readonly size: Size;
  readonly groups: readonly BenchGroup[];
}

export function manifestOf({ tenant, name, interval, rules }: BenchGroup): KubeObject {
  const forProvider = {
    tenantConfigRef: { name: 'tenant' },
    namespace: RULER_NAMESPACE,
    groupName: name,
    interval,
    rules,
  };
  return {
    apiVersion: API_VERSION,
    kind: 'RuleGroup',
    metadata: { name, namespace: tenant },
    spec: { forProvider },
  };
}

/** Runs `measure` on a new cluster that holds the resources, beside a new and empty Cortex. */
export async function onStage<Result>(
  size: Size,
  measure: (stage: Stage) => Promise<Result>,
): Promise<Result> {
  const [plane, cortex] = await Promise.all([
    startControlPlane(),
    startCortex({ profile: 'unhurried' }),
  ]);
  try {
    const { kube } = plane;
    const groups = groupsOf(size);
    await plane.installCrds();
    await plane.providerKubeconfig();
    await kube.apply({
      apiVersion: API_VERSION,
      kind: 'ClusterProviderConfig',
      metadata: { name: 'default' },
      spec: { endpoint: cortex.url },
    });
    await inParallel([...new Set(groups.map(({ tenant }) => tenant))], async (tenantId) => {
      await kube.createNamespace(tenantId);
      const metadata = { name: 'tenant', namespace: tenantId };
      await kube.create({
        apiVersion: API_VERSION,
        kind: 'TenantConfig',
        metadata,
        spec: { forProvider: { tenantId } },
      });
    });
    await inParallel(groups, (group) => kube.create(manifestOf(group)));
    return await measure({ plane, cortex, size, groups });
  } finally {
    await Promise.all([plane.stop(), cortex.stop()]);
  }
}
