import { providerConfigKind, type SecretKeyRef, tenantConfigKind } from '@crossplane-cortex/api';
import type { Access } from '../cortex/flags.ts';
import { type Destination, type Imported, manifestOf, secretsOf } from './manifests.ts';

/** A TenantConfig that connects as the flags do. */
export function importTenant(
  tenantId: string,
  endpoint: string | undefined,
  { auth, tls, paths }: Access,
  to: Destination,
): Imported {
  const name = `${to.tenantConfig}-connection`;
  const values = new Map<string, string>();
  const refer = (key: string, value: string | undefined): SecretKeyRef | undefined => {
    if (value === undefined) return undefined;
    values.set(key, value);
    return { name, key };
  };
  const forProvider = {
    tenantId,
    endpoint,
    authMethod: auth?.type,
    ...(auth?.type === 'bearer' && { bearerTokenSecretRef: refer('token', auth.token) }),
    ...(auth?.type === 'basic' && {
      basicAuth: {
        usernameSecretRef: refer('username', auth.username),
        passwordSecretRef: refer('password', auth.password),
      },
    }),
    ...((tls?.ca ?? tls?.cert) !== undefined && {
      tlsConfig: {
        caBundleSecretRef: refer('ca.crt', tls?.ca),
        clientCertSecretRef: refer('tls.crt', tls?.cert),
        clientKeySecretRef: refer('tls.key', tls?.key),
      },
    }),
  };
  // Only a provider config can hold a path.
  const providerConfigRef = paths && { kind: providerConfigKind.kind, name: to.tenantConfig };
  const rules = paths?.rules?.replace(/^\/?/, '/');
  return {
    manifests: [
      ...(paths ? [manifestOf(providerConfigKind, to.tenantConfig, to, { paths: { rules } })] : []),
      manifestOf(tenantConfigKind, to.tenantConfig, to, { forProvider, providerConfigRef }),
    ],
    secrets: secretsOf(name, to, values),
    warnings: [],
  };
}
