import type { KubeObject } from '../kubernetes/manifests.ts';

const rbacGroup = 'rbac.authorization.k8s.io';
const AGGREGATED = { 'rbac.crossplane.io/aggregate-to-crossplane': 'true' };

export const coreAccount = { name: 'crossplane', namespace: 'crossplane-system' };

/**
 * The kinds that Crossplane's Helm chart lets its core manage. For any other it depends on roles
 * that are aggregated into its own, from its RBAC manager or from us.
 */
export function coreRbac(): KubeObject[] {
  const { name } = coreAccount;
  const apiVersion = `${rbacGroup}/v1`;
  const resources = {
    '': ['configmaps', 'events', 'secrets', 'serviceaccounts', 'services'],
    apps: ['deployments'],
    'admissionregistration.k8s.io': ['*'],
    'apiextensions.k8s.io': ['*'],
    'coordination.k8s.io': ['leases'],
    ...Object.fromEntries(
      ['apiextensions', 'ops', 'pkg', 'protection'].map((each) => [`${each}.crossplane.io`, ['*']]),
    ),
  };
  return [
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: coreAccount },
    {
      apiVersion,
      kind: 'ClusterRole',
      metadata: { name },
      aggregationRule: { clusterRoleSelectors: [{ matchLabels: AGGREGATED }] },
    },
    {
      apiVersion,
      kind: 'ClusterRole',
      metadata: { name: `${name}-base`, labels: AGGREGATED },
      rules: Object.entries(resources).map(([group, kinds]) => ({
        apiGroups: [group],
        resources: kinds,
        verbs: ['*'],
      })),
    },
    {
      apiVersion,
      kind: 'ClusterRoleBinding',
      metadata: { name },
      roleRef: { apiGroup: rbacGroup, kind: 'ClusterRole', name },
      subjects: [{ kind: 'ServiceAccount', ...coreAccount }],
    },
  ];
}
