import { join } from 'node:path';
import { outputOf, readManifests } from '@crossplane-cortex/testkit';
import { loadAll } from 'js-yaml';
import { CortexTenant } from '../support/cortex-tenant.ts';
import { API_VERSION, untilCondition } from '../support/team.ts';
import type { World } from '../support/world.ts';
import { subfolders } from './records.ts';
import { notificationRoutes } from './routes.ts';
import { programsOf } from './surface.ts';

/** The path of a checkout's Composition for the XR in a folder. */
export function compositionFor(example: string, checkout: string) {
  const [{ kind }] = readManifests(join(example, 'xr.yaml'));
  return subfolders(join(checkout, 'compositions'))
    .map((name) => join(checkout, 'compositions', name, 'composition.yaml'))
    .find((path) => readManifests(path)[0].spec.compositeTypeRef.kind === kind);
}

/** Renders the XR in a folder, has the provider store its routing, and returns all that must last. */
export async function renderExample(
  world: World,
  checkout: string,
  example: string,
  composition: string,
) {
  const cli = programsOf(checkout)['crossplane-cortex'];
  const args = [cli, 'render', join(example, 'xr.yaml'), composition];
  const children = loadAll(await outputOf(process.execPath, args)).filter(
    ({ apiVersion }) => apiVersion === API_VERSION,
  );
  return {
    children: Object.fromEntries(
      children.map((child) => [`${child.kind} ${child.metadata.name}`, namesIn(child)]),
    ),
    notifications: notificationRoutes(await mergedConfig(world, example, children)),
  };
}

function namesIn({ metadata, spec: { forProvider } }) {
  const { tenantId, namespace, groupName, scope, rules } = forProvider;
  const named = (field: string) =>
    rules && [...new Set(rules.flatMap((rule) => rule[field] ?? []))];
  return {
    // Crossplane deletes a child whose key changes.
    key: metadata.annotations['crossplane.io/composition-resource-name'],
    target: { tenantId, namespace, groupName, scope },
    series: named('record'),
    alerts: named('alert'),
  };
}

async function mergedConfig({ kube, cortex }: World, example: string, children) {
  const setup = readManifests(join(example, 'setup.yaml'));
  for (const each of setup.filter(({ apiVersion }) => apiVersion === 'v1')) await kube.apply(each);
  await kube.apply({
    apiVersion: API_VERSION,
    kind: 'ClusterProviderConfig',
    metadata: { name: 'default' },
    spec: { endpoint: cortex.url },
  });
  // The XR is not in the cluster, so the garbage collector would delete what it owns.
  const applying = children
    .filter(({ kind }) => kind !== 'RuleGroup')
    .map(({ metadata: { ownerReferences: _, ...metadata }, ...child }) =>
      kube.apply({ ...child, metadata }),
    );
  for (const child of await Promise.all(applying))
    await untilCondition(kube, child, 'Synced', { status: 'True' });
  const { tenantId } = children.find(({ kind }) => kind === 'TenantConfig').spec.forProvider;
  return (await new CortexTenant(cortex.url, tenantId).alertmanager()).config;
}
