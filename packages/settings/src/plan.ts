import type {
  AuthMethod,
  ConnectionFields,
  ProviderConfigSpec,
  SecretKeyRef,
} from '@crossplane-cortex/api';
// Not from the client's index: that loads an HTTP library, which would slow every start of `validate`.
import { normalizeEndpoint } from '@crossplane-cortex/cortex-client/endpoint';
import { CortexError } from '@crossplane-cortex/cortex-client/errors';
import { SetupError } from './error.ts';
import {
  type ConnectionSecret,
  describeConfig,
  type ProviderConfigManifest,
  type TenantConfigManifest,
} from './manifests.ts';

/** A TenantConfig and its provider config made into one, with no Secret read yet. */
export interface ConnectionPlan {
  readonly tenantId: string;
  readonly endpoint: string;
  readonly alertmanagerEndpoint: string;
  /** Where each API really is, for ownership and grants: the endpoint, with any unusual path. */
  readonly addresses: { readonly ruler: string; readonly alertmanager: string };
  readonly authMethod: AuthMethod;
  readonly policy: ProviderConfigSpec;
  readonly tls: Pick<Tls, 'insecureSkipVerify' | 'serverName' | 'pinnedPublicKeys'>;
  readonly secrets: Partial<
    Record<'token' | 'username' | 'password' | 'ca' | 'cert' | 'key', ConnectionSecret>
  >;
  /** By lower-case name. */
  readonly headers: ReadonlyMap<string, string | ConnectionSecret>;
}

type Tls = NonNullable<ConnectionFields['tlsConfig']>;

/** One of the two places that settings come from. */
interface Layer {
  readonly fields: ConnectionFields;
  request(field: string, ref: SecretKeyRef | undefined): ConnectionSecret | undefined;
}

/**
 * Where both say something, the TenantConfig's credentials win, and the provider config's endpoint,
 * trust and headers do. Throws SetupError where the two cannot be joined safely.
 */
export function planConnection(
  tenantConfig: TenantConfigManifest,
  config: ProviderConfigManifest,
): ConnectionPlan {
  const { forProvider } = tenantConfig.spec;
  const { name, namespace } = tenantConfig.metadata;
  const own = layerOf(
    'tenantConfig',
    forProvider,
    namespace,
    `TenantConfig ${name}, spec.forProvider`,
  );
  const central = layerOf(
    'providerConfig',
    config.spec,
    config.metadata.namespace,
    `${describeConfig(config)}, spec`,
  );
  const endpoint = chooseEndpoint(tenantConfig, config);
  const alertmanagerEndpoint = normalize(config.spec.alertmanagerEndpoint ?? endpoint);
  if (hasCredentials(config.spec)) refuseWeakerTrust(tenantConfig, config);

  const auth = methodOf(own.fields) ? own : central;
  const authMethod = methodOf(auth.fields) ?? 'none';
  const identity = own.fields.tlsConfig?.clientCertSecretRef ? own : central;
  const trust = central.fields.tlsConfig?.caBundleSecretRef ? central : own;
  const { insecureSkipVerify, serverName, pinnedPublicKeys } = {
    ...forProvider.tlsConfig,
    ...config.spec.tlsConfig,
  };
  const { bearerTokenSecretRef, basicAuth } = auth.fields;
  const { clientCertSecretRef, clientKeySecretRef } = identity.fields.tlsConfig ?? {};
  return {
    tenantId: forProvider.tenantId,
    endpoint,
    alertmanagerEndpoint,
    addresses: {
      ruler: addressOf(endpoint, config.spec.paths?.rules, '/api/v1/rules'),
      alertmanager: addressOf(
        alertmanagerEndpoint,
        config.spec.paths?.alertmanager,
        '/api/v1/alerts',
      ),
    },
    authMethod: authMethod === 'none' && clientCertSecretRef ? 'mtls' : authMethod,
    policy: config.spec,
    tls: { insecureSkipVerify, serverName, pinnedPublicKeys },
    secrets: {
      ...(authMethod === 'bearer' && {
        token: auth.request('bearerTokenSecretRef', bearerTokenSecretRef),
      }),
      ...(authMethod === 'basic' && {
        username: auth.request('basicAuth.usernameSecretRef', basicAuth?.usernameSecretRef),
        password: auth.request('basicAuth.passwordSecretRef', basicAuth?.passwordSecretRef),
      }),
      ca: trust.request('tlsConfig.caBundleSecretRef', trust.fields.tlsConfig?.caBundleSecretRef),
      cert: identity.request('tlsConfig.clientCertSecretRef', clientCertSecretRef),
      key: identity.request('tlsConfig.clientKeySecretRef', clientKeySecretRef),
    },
    headers: new Map([...headersOf(own), ...headersOf(central)]),
  };
}

function layerOf(
  source: ConnectionSecret['source'],
  fields: ConnectionFields,
  readerNamespace: string | undefined,
  origin: string,
): Layer {
  return {
    fields,
    request: (field, ref) => ref && { ref, source, readerNamespace, field: `${origin}.${field}` },
  };
}

function methodOf(fields: ConnectionFields): AuthMethod | undefined {
  if (fields.authMethod) return fields.authMethod;
  if (fields.bearerTokenSecretRef) return 'bearer';
  return fields.basicAuth && 'basic';
}

function* headersOf({ fields, request }: Layer): Generator<[string, string | ConnectionSecret]> {
  for (const [name, value] of Object.entries(fields.additionalHeaders ?? {})) {
    yield [name.toLowerCase(), value];
  }
  for (const [index, { name, secretKeyRef }] of (fields.secretHeaders ?? []).entries()) {
    const value = request(`secretHeaders[${index}].secretKeyRef`, secretKeyRef);
    if (value) yield [name.toLowerCase(), value];
  }
}

function hasCredentials(fields: ConnectionFields): boolean {
  const { bearerTokenSecretRef, basicAuth, secretHeaders, tlsConfig } = fields;
  return Boolean(
    bearerTokenSecretRef ?? basicAuth ?? secretHeaders ?? tlsConfig?.clientCertSecretRef,
  );
}

/** The endpoint as it is written. It says which Cortex is meant even where planning would fail. */
export function configuredEndpoint(
  tenantConfig: TenantConfigManifest,
  config: ProviderConfigManifest,
): string | undefined {
  return config.spec.endpoint ?? tenantConfig.spec.forProvider.endpoint;
}

function chooseEndpoint(
  tenantConfig: TenantConfigManifest,
  config: ProviderConfigManifest,
): string {
  const { metadata, spec } = tenantConfig;
  const [own, pinned] = [spec.forProvider.endpoint, config.spec.endpoint].map(
    (endpoint) => endpoint && normalize(endpoint),
  );
  const field = `TenantConfig ${metadata.name}, spec.forProvider.endpoint`;
  if (own && pinned && own !== pinned) {
    throw new SetupError(
      'InvalidSettings',
      `${field}: ${describeConfig(config)} pins the endpoint ${pinned}; remove this field, or name another provider config`,
    );
  }
  const endpoint = configuredEndpoint(tenantConfig, config);
  if (endpoint) return normalize(endpoint);
  throw new SetupError('InvalidSettings', `${field}: set it here or in ${describeConfig(config)}`);
}

/**
 * A team that could choose which server to trust could have the provider config's credentials sent
 * to a server of its own.
 */
function refuseWeakerTrust(
  { metadata, spec }: TenantConfigManifest,
  config: ProviderConfigManifest,
): void {
  const field = (['insecureSkipVerify', 'serverName', 'caBundleSecretRef'] as const).find(
    (name) => spec.forProvider.tlsConfig?.[name],
  );
  if (!field) return;
  throw new SetupError(
    'InvalidSettings',
    `TenantConfig ${metadata.name}, spec.forProvider.tlsConfig.${field}: ${describeConfig(config)} holds credentials, so only it may say which server to trust; set the field there`,
  );
}

function addressOf(endpoint: string, path: string | undefined, usualPath: string): string {
  const url = normalize(endpoint + (path ?? usualPath));
  return url.endsWith(usualPath) ? url.slice(0, -usualPath.length) : url;
}

function normalize(endpoint: string): string {
  try {
    return normalizeEndpoint(endpoint);
  } catch (error) {
    throw error instanceof CortexError ? new SetupError('InvalidSettings', error.message) : error;
  }
}
