import {
  type ConnectionFields,
  type ProviderConfigSpec,
  providerConfigKind,
  type SecretKeyRef,
  tenantConfigKind,
} from '@crossplane-cortex/api';
import type { CortexClientOptions } from '@crossplane-cortex/cortex-client';
import { parseDuration } from '@crossplane-cortex/formats';
import { normalizeAddress } from '../cortex/client.ts';
import type { Catalogue } from '../input/catalogue.ts';
import { describeResource, type Resource } from '../input/resources.ts';
import { Failure } from '../io.ts';

/** How the manifests say to reach a tenant, with the credentials that are among them. */
export interface Declared extends Omit<CortexClientOptions, 'endpoint'> {
  readonly endpoint?: string;
}

interface Layer {
  readonly fields: ConnectionFields;
  read(ref: SecretKeyRef | undefined): string | undefined;
}

/** As in the provider, the TenantConfig's credentials win, and the provider config's endpoint. */
export function declaredBy(tenantConfig: Resource, catalogue: Catalogue): Declared {
  const { forProvider, providerConfigRef } = tenantConfigKind.spec.parse(tenantConfig.spec);
  const [provider, other] = catalogue.providerConfigs(tenantConfig, providerConfigRef);
  if (other) throw new Failure(`${describeResource(other)} is defined twice; leave one out`);
  const parsed = providerConfigKind.spec.safeParse(provider?.spec ?? {});
  if (provider && !parsed.success) throw new Failure(`${describeResource(provider)} is invalid`);
  const policy: ProviderConfigSpec = parsed.data ?? {};

  const layer = (fields: ConnectionFields, user: Resource): Layer => ({
    fields,
    read: (ref) => ref && catalogue.secretValue(user, ref),
  });
  const own = layer(forProvider, tenantConfig);
  const central = layer(policy, provider ?? tenantConfig);
  const { authMethod, bearerTokenSecretRef, basicAuth } = forProvider;
  const endpoint = policy.endpoint ?? forProvider.endpoint;
  return {
    tenantId: forProvider.tenantId,
    endpoint: endpoint && normalizeAddress(endpoint),
    alertmanagerEndpoint: policy.alertmanagerEndpoint,
    paths: policy.paths,
    timeoutMs: parseDuration(policy.requestTimeout ?? ''),
    auth: authOf(authMethod || bearerTokenSecretRef || basicAuth ? own : central),
    tls: tlsOf(own, central),
    headers: Object.fromEntries([...headersOf(own), ...headersOf(central)]),
  };
}

function authOf({ fields, read }: Layer): Declared['auth'] {
  const method = fields.authMethod ?? (fields.bearerTokenSecretRef ? 'bearer' : 'basic');
  const token = read(fields.bearerTokenSecretRef);
  if (method === 'bearer' && token) return { type: 'bearer', token };
  const username = read(fields.basicAuth?.usernameSecretRef);
  const password = read(fields.basicAuth?.passwordSecretRef);
  const isBasic = method === 'basic' && username !== undefined && password !== undefined;
  return isBasic ? { type: 'basic', username, password } : undefined;
}

function tlsOf(own: Layer, central: Layer): Declared['tls'] {
  const identity = own.fields.tlsConfig?.clientCertSecretRef ? own : central;
  const trust = central.fields.tlsConfig?.caBundleSecretRef ? central : own;
  const settings = { ...own.fields.tlsConfig, ...central.fields.tlsConfig };
  const cert = identity.read(identity.fields.tlsConfig?.clientCertSecretRef);
  const key = identity.read(identity.fields.tlsConfig?.clientKeySecretRef);
  return {
    insecureSkipVerify: settings.insecureSkipVerify,
    serverName: settings.serverName,
    pinnedPublicKeys: settings.pinnedPublicKeys,
    ca: trust.read(trust.fields.tlsConfig?.caBundleSecretRef),
    ...(cert && key && { cert, key }),
  };
}

function* headersOf({ fields, read }: Layer): Generator<[string, string]> {
  for (const [name, value] of Object.entries(fields.additionalHeaders ?? {})) {
    yield [name.toLowerCase(), value];
  }
  for (const { name, secretKeyRef } of fields.secretHeaders ?? []) {
    const value = read(secretKeyRef);
    if (value !== undefined) yield [name.toLowerCase(), value];
  }
}
