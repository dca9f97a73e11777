import type { CortexClientOptions } from '@crossplane-cortex/cortex-client';
import { normalizeAddress } from '../cortex/client.ts';
import { type Access, type ConnectionFlags, hasCredentials } from '../cortex/flags.ts';
import type { Catalogue } from '../input/catalogue.ts';
import { describeResource, fullName, type Resource } from '../input/resources.ts';
import { Failure } from '../io.ts';
import { type Declared, declaredBy } from './connection.ts';
import type { Subject } from './subjects.ts';

/** Resources that reach one tenant in one way. */
export interface Batch {
  /** Their TenantConfig, for messages. */
  readonly name: string;
  readonly declared?: Declared;
  readonly subjects: Subject[];
}

/** Leaves out the resources whose TenantConfig is among the invalid ones. */
export function batchesOf(
  subjects: readonly Subject[],
  catalogue: Catalogue,
  invalid: ReadonlySet<Resource>,
): Batch[] {
  const batches = new Map<Resource | string, Batch>();
  for (const subject of subjects) {
    const { resource, spec } = subject;
    const [config, other] = catalogue.tenantConfigs(resource, spec.forProvider);
    if (config && other) {
      const files = `${config.document.source.name} and ${other.document.source.name}`;
      throw new Failure(
        `${describeResource(resource)} fits TenantConfigs in ${files}; leave one out`,
      );
    }
    if (config && invalid.has(config)) continue;
    const { tenantConfigRef: ref, tenantConfigSelector: selector } = spec.forProvider;
    const wanted = ref?.name ?? JSON.stringify(selector?.matchLabels ?? {});
    const name = fullName(config?.metadata ?? { ...resource.metadata, name: wanted });
    const batch = batches.get(config ?? name) ?? {
      name: config?.composedBy ? describeResource(config.composedBy) : `TenantConfig ${name}`,
      declared: config && declaredBy(config, catalogue),
      subjects: [],
    };
    batches.set(config ?? name, batch);
    batch.subjects.push(subject);
  }
  return [...batches.values()];
}

/**
 * Drops the batches that belong elsewhere than the flags say, and throws Failure where that cannot
 * be told. A diff against the wrong tenant would look like a true one.
 */
export function chooseBatches(all: readonly Batch[], { id, address }: ConnectionFlags): Batch[] {
  const [unknown, otherUnknown] = all.filter(({ declared }) => !declared);
  if (unknown && otherUnknown) {
    throw new Failure(
      `${unknown.name} and ${otherUnknown.name} are not among the inputs, and may be different tenants; add them, or diff their resources apart`,
    );
  }
  if (unknown && !id) {
    throw new Failure(
      `${unknown.name} is not among the inputs; add it, or give --id and --address`,
    );
  }
  const ofTenant = all.filter(({ declared }) => !id || (declared?.tenantId ?? id) === id);
  const endpoints = new Set(ofTenant.flatMap(({ declared }) => declared?.endpoint ?? []));
  // With one Cortex in the manifests, --address is another way to it, such as a forwarded port.
  if (!address || endpoints.size <= 1) return ofTenant;
  const endpoint = normalizeAddress(address);
  if (endpoints.has(endpoint)) {
    return ofTenant.filter(({ declared }) => (declared?.endpoint ?? endpoint) === endpoint);
  }
  throw new Failure(
    `the manifests name ${[...endpoints].join(' and ')}, and --address is none of them; diff them apart`,
  );
}

export function clientOptionsOf(
  { name, declared }: Batch,
  flags: ConnectionFlags,
  tenantId: string,
  access: Access,
): CortexClientOptions {
  const endpoint = flags.address ? normalizeAddress(flags.address) : declared?.endpoint;
  if (!endpoint) {
    throw new Failure(
      `no address is known for ${name}; give --address, or add its provider config`,
    );
  }
  // Whoever can edit a manifest must not get to choose where the caller's credentials go.
  if (hasCredentials(flags) && !flags.address) {
    throw new Failure(
      `credentials from flags or CORTEX_* variables go only to --address; give --address ${endpoint}`,
    );
  }
  const isAsDeclared = endpoint === declared?.endpoint;
  const { ca, cert, key } = access.tls ?? {};
  const tls = hasCredentials(flags) ? {} : declared?.tls;
  return {
    ...declared,
    tenantId,
    endpoint,
    alertmanagerEndpoint:
      isAsDeclared && !hasCredentials(flags) ? declared.alertmanagerEndpoint : undefined,
    auth: access.auth ?? declared?.auth,
    paths: { ...declared?.paths, ...access.paths },
    tls: endpoint.startsWith('https:')
      ? { ...tls, ca: ca ?? tls?.ca, ...(cert && { cert, key }) }
      : access.tls,
  };
}
