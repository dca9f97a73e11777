import type { ProviderConfigRef } from '@crossplane-cortex/api';
import type { CortexClientOptions } from '@crossplane-cortex/cortex-client';
import { type Index, keyOf, type Subscriber } from '@crossplane-cortex/provider-runtime';
import type { Caches, ProviderConfig, TenantConfig } from '../caches.ts';
import { clientOptionsOf } from './client-options.ts';
import { SetupError } from './error.ts';
import { hostOf, isBoundBy, requireGrants } from './grants.ts';
import { type ConnectionPlan, planConnection } from './plan.ts';
import { readSecretValue } from './secret-value.ts';
import type { Session, Sessions } from './sessions.ts';

export interface Connection {
  readonly plan: ConnectionPlan;
  readonly session: Session;
}

interface Settings {
  readonly plan: ConnectionPlan;
  readonly options: CortexClientOptions;
  readonly configRef: ProviderConfigRef;
}

/** Turns a TenantConfig into a connection. Everything read on the way wakes the subscriber. */
export class Connections {
  readonly #caches: Caches;
  readonly #sessions: Sessions;
  readonly #restrictingAt: readonly Index<ProviderConfig>[];
  /** A namespace's Secrets are deleted before the resources that need them to clean up. */
  readonly #lastGood = new Map<string, Settings>();

  constructor(caches: Caches, sessions: Sessions) {
    this.#caches = caches;
    this.#sessions = sessions;
    this.#restrictingAt = (['endpoint', 'alertmanagerEndpoint'] as const).map((field) =>
      caches.clusterProviderConfigs.index(
        ({ spec }) => spec.tenants && hostOf(spec[field]),
        ({ spec }) => JSON.stringify([spec.tenants, spec[field]]),
      ),
    );
    caches.tenantConfigs.onChange((key, current) => {
      if (!current) this.#lastGood.delete(key);
    });
  }

  async open(tenantConfig: TenantConfig, subscriber: Subscriber): Promise<Connection> {
    const key = keyOf(tenantConfig.metadata);
    try {
      const settings = await this.settingsOf(tenantConfig, subscriber);
      const session = this.#sessions.use(settings.options, subscriber);
      this.#lastGood.set(key, settings);
      return { plan: settings.plan, session };
    } catch (error) {
      if (error instanceof SetupError && error.isDenial) this.#lastGood.delete(key);
      throw error;
    }
  }

  /** Falls back to the last good settings where a Secret or the provider config has gone. */
  async openToDelete(tenantConfig: TenantConfig, subscriber: Subscriber): Promise<Connection> {
    try {
      return await this.open(tenantConfig, subscriber);
    } catch (error) {
      const settings = this.#lastGood.get(keyOf(tenantConfig.metadata));
      if (!settings || !(error instanceof SetupError)) throw error;
      await this.#requireNoDenial(tenantConfig, settings, subscriber);
      return { plan: settings.plan, session: this.#sessions.use(settings.options, subscriber) };
    }
  }

  async settingsOf(tenantConfig: TenantConfig, subscriber: Subscriber): Promise<Settings> {
    const config = await this.#providerConfigOf(tenantConfig, subscriber);
    const plan = planConnection(tenantConfig, config);
    await this.#requireGrants(tenantConfig, plan, [config], subscriber);
    const options = await clientOptionsOf(
      plan,
      async (request) => (await readSecretValue(this.#caches.secrets, request, subscriber)).text,
    );
    return { plan, options, configRef: tenantConfig.spec.providerConfigRef };
  }

  /** What is gone may be done without, but a grant that was withdrawn meanwhile still counts. */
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
    const config = await this.#providerConfigOf(asBefore, subscriber).catch(unlessGone);
    await this.#requireGrants(tenantConfig, plan, config ? [config] : [], subscriber);
    for (const request of [...Object.values(plan.secrets), ...plan.headers.values()]) {
      if (typeof request === 'object')
        await readSecretValue(this.#caches.secrets, request, subscriber).catch(unlessGone);
    }
  }

  async #providerConfigOf(
    { metadata, spec }: TenantConfig,
    subscriber: Subscriber,
  ): Promise<ProviderConfig> {
    const { kind, name } = spec.providerConfigRef;
    const config =
      kind === 'ProviderConfig'
        ? await this.#caches.providerConfigs.get(
            { name, namespace: metadata.namespace },
            subscriber,
          )
        : await this.#caches.clusterProviderConfigs.get({ name }, subscriber);
    if (config) return config;
    throw new SetupError(
      'ProviderConfigNotFound',
      `TenantConfig ${metadata.name}, spec.providerConfigRef: ${kind} ${name} does not exist; create it (spec: {} is enough)`,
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
        restricting.push(...(await index(host ?? '', subscriber)));
    }
    const binding = [...named, ...restricting.filter((config) => isBoundBy(config, plan))];
    requireGrants(binding, metadata.namespace ?? '', plan.tenantId);
  }
}
