import { planConnection, SetupError } from '../src/index.ts';

export const ENDPOINT = 'https://cortex.example';

export const ref = (key: string, namespace?: string) => ({ name: 's', key, namespace });

/** A ClusterProviderConfig, unless a namespace is given. */
export const providerConfig = (spec: object, namespace?: string) => ({
  metadata: { name: 'central', namespace },
  spec,
});

/** The plan for a TenantConfig of the namespace `team`. Its provider config pins ENDPOINT. */
export function plan(own: object = {}, central: object = {}, configNamespace?: string) {
  return planConnection(
    {
      metadata: { name: 'own', namespace: 'team' },
      spec: { forProvider: { tenantId: 'one', ...own } },
    },
    providerConfig({ endpoint: ENDPOINT, ...central }, configNamespace),
  );
}

export function refusalOf(work: () => unknown) {
  try {
    work();
    return undefined;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    return { reason: error.reason, isDenial: error.isDenial, message: error.message };
  }
}
