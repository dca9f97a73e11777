import type { ProviderConfigRef } from '@crossplane-cortex/api';
import type { CortexClientOptions } from '@crossplane-cortex/cortex-client';
import { type Index, keyOf, type Subscriber } from '@crossplane-cortex/provider-runtime';
import {
  type ConnectionPlan,
  clientOptionsOf,
  hostOf,
  isBoundBy,
  planConnection,
  requireGrants,
  SetupError,
} from '@crossplane-cortex/settings';
import type { Session } from '../session/session.ts';
import type { Sessions } from '../session/sessions.ts';
import type { Configs, ProviderConfig, TenantConfig } from './configs.ts';
import { laneOf } from './lane.ts';
import { readSecretValue } from './secret-value.ts';

interface OpenSession {
  readonly plan: ConnectionPlan;
  readonly session: Session;
}

export interface Connection extends OpenSession {
  /** A config, a Secret or a grant has changed since it was made, so it may no longer be allowed. */
  isOutdated(): boolean;
  /** For the reconcile's own calls. See `ConnectionWatch`. */
  readonly signal: AbortSignal;
}

interface Settings {
  readonly plan: ConnectionPlan;
  readonly options: CortexClientOptions;
  readonly configRef: ProviderConfigRef;
}

/**
 * Turns a TenantConfig into a connection, or throws SetupError. Grants are checked at every call,
 * and every config and Secret that is read on the way wakes the subscriber when it changes.
 */
export class Connections {
  readonly #configs: Configs;
  readonly #sessions: Sessions;
  /** The ClusterProviderConfigs that have grants, by the host of each of their two endpoints. */
  readonly #restrictingAt: readonly Index<ProviderConfig>[];
  /**
   * By TenantConfig, the settings that were last resolved. When a namespace is deleted, its Secrets
   * go before the resources that need them to clean up in Cortex.
   */
  readonly #lastGood = new Map<string, Settings>();

  constructor(configs: Configs, sessions: Sessions) {
    this.#configs = configs;
    this.#sessions = sessions;
    this.#restrictingAt = (['endpoint', 'alertmanagerEndpoint'] as const).map((field) =>
      configs.clusterProviderConfigs.index(
        ({ spec }) => spec.tenants && hostOf(spec[field]),
        ({ spec }) => JSON.stringify([spec.tenants, spec[field]]),
      ),
    );
    configs.tenantConfigs.onChange((key, current) => {
      if (!current) this.#lastGood.delete(key);
    });
  }

  laneOf(tenantConfig: TenantConfig): string {
    const { kind, name } = tenantConfig.spec.providerConfigRef;
    const { providerConfigs, clusterProviderConfigs } = this.#configs;
    const config =
      kind === 'ProviderConfig'
        ? providerConfigs.peek(keyOf({ name, namespace: tenantConfig.metadata.namespace }))
        : clusterProviderConfigs.peek(keyOf({ name }));
    return laneOf(tenantConfig, config);
  }

  async open(tenantConfig: TenantConfig, subscriber: Subscriber): Promise<OpenSession> {
    const key = keyOf(tenantConfig.metadata);
    try {
      const settings = await this.#resolve(tenantConfig, subscriber);
      const session = this.#sessions.use(settings.options, subscriber);
      this.#lastGood.set(key, settings);
      return { plan: settings.plan, session };
    } catch (error) {
      if (error instanceof SetupError && error.isDenial) this.#lastGood.delete(key);
      throw error;
    }
  }

  /** Falls back to the last good settings where a Secret or the provider config has gone. */
  async openToDelete(tenantConfig: TenantConfig, subscriber: Subscriber): Promise<OpenSession> {
    try {
      return await this.open(tenantConfig, subscriber);
    } catch (error) {
      const settings = this.#lastGood.get(keyOf(tenantConfig.metadata));
      if (!settings || !(error instanceof SetupError)) throw error;
      await this.#requireNoDenial(tenantConfig, settings, subscriber);
      return { plan: settings.plan, session: this.#sessions.use(settings.options, subscriber) };
    }
  }

  async #resolve(tenantConfig: TenantConfig, subscriber: Subscriber): Promise<Settings> {
    const config = await this.#findProviderConfig(tenantConfig, subscriber);
    const plan = planConnection(tenantConfig, config);
    await this.#requireGrants(tenantConfig, plan, [config], subscriber);
    const options = await clientOptionsOf(
      plan,
      async (request) => (await readSecretValue(this.#configs.secrets, request, subscriber)).text,
    );
    return { plan, options, configRef: tenantConfig.spec.providerConfigRef };
  }

  /** Remembered settings may outlive a config or a Secret, but not a grant that has been withdrawn. */
  async #requireNoDenial(
    tenantConfig: TenantConfig,
    { plan, configRef }: Settings,
    subscriber: Subscriber,
  ): Promise<void> {
    const unlessGone = (error: unknown): undefined => {
      if (error instanceof SetupError && !error.isDenial) return undefined;
      throw error;
    };
    const asBefore = {
      ...tenantConfig,
      spec: { ...tenantConfig.spec, providerConfigRef: configRef },
    };
    const config = await this.#findProviderConfig(asBefore, subscriber).catch(unlessGone);
    await this.#requireGrants(tenantConfig, plan, config ? [config] : [], subscriber);
    for (const request of [...Object.values(plan.secrets), ...plan.headers.values()]) {
      if (typeof request === 'object')
        await readSecretValue(this.#configs.secrets, request, subscriber).catch(unlessGone);
    }
  }

  async #findProviderConfig(
    { metadata, spec }: TenantConfig,
    subscriber: Subscriber,
  ): Promise<ProviderConfig> {
    const { kind, name } = spec.providerConfigRef;
    const config =
      kind === 'ProviderConfig'
        ? await this.#configs.providerConfigs.get(
            { name, namespace: metadata.namespace },
            subscriber,
          )
        : await this.#configs.clusterProviderConfigs.get({ name }, subscriber);
    if (config) return config;
    const advice = spec.forProvider.endpoint
      ? 'create it, or restore it with its credentials and spec.tenants: an empty spec allows any tenant'
      : 'create or restore it with spec.endpoint, its credentials and spec.tenants';
    throw new SetupError(
      'ProviderConfigNotFound',
      `TenantConfig ${metadata.name}, spec.providerConfigRef: ${kind} ${name} does not exist; ${advice}`,
    );
  }

  async #requireGrants(
    { metadata }: TenantConfig,
    plan: ConnectionPlan,
    named: readonly ProviderConfig[],
    subscriber: Subscriber,
  ): Promise<void> {
    const restricting: ProviderConfig[] = [];
    for (const host of new Set([plan.endpoint, plan.alertmanagerEndpoint].map(hostOf))) {
      for (const index of this.#restrictingAt)
        restricting.push(...(await index.get(host ?? '', subscriber)));
    }
    const binding = [...named, ...restricting.filter((config) => isBoundBy(config, plan))];
    requireGrants(binding, metadata.namespace ?? '', plan.tenantId);
  }
}
