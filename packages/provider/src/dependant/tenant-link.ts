import { isDeepStrictEqual } from 'node:util';
import {
  type Index,
  type KubeObject,
  keyOf,
  ReconcileError,
  type Subscriber,
  UNAVAILABLE,
} from '@crossplane-cortex/provider-runtime';
import type { Caches, TenantConfig } from '../caches.ts';
import type { Connection, Connections } from '../connection/connections.ts';
import { SetupError } from '../connection/error.ts';
import { hasWritten, noteOrphaned } from './claim.ts';
import type { Dependant, DependantPass } from './types.ts';

export function tenantConfigKeyOf({ metadata, spec }: Dependant): string | undefined {
  const name = spec.forProvider.tenantConfigRef?.name;
  return name && keyOf({ namespace: metadata.namespace, name });
}

/** Leads from a RuleGroup or AlertmanagerConfig to its TenantConfig, and on to Cortex. */
export class TenantLink {
  readonly #caches: Caches;
  readonly #connections: Connections;
  readonly #inNamespace: Index<TenantConfig>;

  constructor(caches: Caches, connections: Connections) {
    this.#caches = caches;
    this.#connections = connections;
    this.#inNamespace = caches.tenantConfigs.index(
      ({ metadata }) => metadata.namespace,
      (tenantConfig) => JSON.stringify([tenantConfig.metadata.labels, controllerOf(tenantConfig)]),
    );
  }

  /** Saves the choice, so that relabelling can never move a resource to another tenant. */
  async resolveSelector(pass: DependantPass): Promise<void> {
    const { metadata, spec } = pass.resource;
    const { tenantConfigRef, tenantConfigSelector: selector } = spec.forProvider;
    if (tenantConfigRef || !selector) return;

    const owner = controllerOf(pass.resource);
    const names = (await this.#inNamespace(metadata.namespace ?? '', pass.subscriber))
      .filter((each) => !selector.matchControllerRef || (owner && controllerOf(each) === owner))
      .filter(({ metadata: { labels } }) =>
        Object.entries(selector.matchLabels ?? {}).every(([key, value]) => labels?.[key] === value),
      )
      .map((each) => each.metadata.name)
      .sort();
    const [name] = names;
    if (name && names.length === 1) {
      return pass.patch({ spec: { forProvider: { tenantConfigRef: { name } } } });
    }
    const matched = name
      ? `${names.length} TenantConfigs (${names.slice(0, 5).join(', ')})`
      : 'no TenantConfig';
    throw new ReconcileError(
      `spec.forProvider.tenantConfigSelector matches ${matched} in this namespace; it must match exactly one`,
      { retry: 'onChange' },
    );
  }

  /** Undefined for a resource being deleted that has nothing in Cortex, or may no longer touch it. */
  async connect(pass: DependantPass): Promise<Connection | undefined> {
    const { resource, subscriber } = pass;
    const isDeleting = Boolean(resource.metadata.deletionTimestamp);
    const { claim } = pass.atProvider;
    // It is set again if this pass, too, gets as far as a conflict.
    pass.report({ waitingFor: undefined });
    if (isDeleting && !hasWritten(pass.atProvider)) return undefined;

    pass.addLogFields({ tenantConfig: resource.spec.forProvider.tenantConfigRef?.name });
    try {
      const tenantConfig = await this.tenantConfigOf(resource, subscriber);
      const connection = isDeleting
        ? await this.#connections.openToDelete(tenantConfig, subscriber)
        : await this.#connections.open(tenantConfig, subscriber);
      pass.addLogFields({ tenantID: connection.plan.tenantId, endpoint: connection.plan.endpoint });
      return connection;
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      if (isDeleting && error.isDenial) {
        noteOrphaned(pass, error.message);
        return undefined;
      }
      const { problem: reason, message } = error;
      pass.setCondition({ type: 'TenantReachable', status: 'False', reason, message });
      if (!claim) pass.setCondition(UNAVAILABLE);
      throw error;
    }
  }

  async tenantConfigOf(
    { metadata, spec }: Dependant,
    subscriber: Subscriber,
  ): Promise<TenantConfig> {
    const name = spec.forProvider.tenantConfigRef?.name ?? '';
    const found = await this.#caches.tenantConfigs.get(
      { namespace: metadata.namespace, name },
      subscriber,
    );
    if (!found) {
      throw new SetupError(
        'TenantConfigNotFound',
        `spec.forProvider.tenantConfigRef: TenantConfig ${name} does not exist in this namespace; create it`,
      );
    }
    const expected = found.spec.providerConfigRef;
    const isAtOdds = spec.providerConfigRef && !isDeepStrictEqual(spec.providerConfigRef, expected);
    if (!isAtOdds || metadata.deletionTimestamp) return found;
    throw new SetupError(
      'InvalidSettings',
      `spec.providerConfigRef: TenantConfig ${name} uses ${expected.kind} ${expected.name}; name the same, or remove the field`,
    );
  }
}

function controllerOf({ metadata }: KubeObject): string | undefined {
  return metadata.ownerReferences?.find(({ controller }) => controller)?.uid;
}
