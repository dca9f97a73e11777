import { setTimeout as sleep } from 'node:timers/promises';
import { checkAlertmanagerConfigSpec } from '@crossplane-cortex/api';
import { scopeKey } from '@crossplane-cortex/formats';
import {
  conditionOf,
  type Index,
  type Logger,
  may,
  NO_SUBSCRIBER,
  type Secrets,
} from '@crossplane-cortex/provider-runtime';
import type { AlertmanagerConfig, Caches } from '../caches.ts';
import type { Connections } from '../connection/connections.ts';
import { SetupError } from '../connection/error.ts';
import { owns, type Tenant, tenantKeyOf } from '../dependant/claim.ts';
import type { TenantLink } from '../dependant/tenant-link.ts';
import { blockingFindings } from '../dependant/validation.ts';
import { metrics } from '../metrics/metrics.ts';
import type { Change } from './changes.ts';
import { renderResource } from './render.ts';

export const REFUSED = 'Cortex refused the Alertmanager config';

/** A part that a write brings back for a resource that has not asked yet. */
interface Restoration extends Change {
  readonly resolve: () => void;
}

const NEW = 'new';
const UNCONNECTED = 'unconnected';

/** A newcomer whose own connection hangs must not hold up the other teams for longer. */
const LONGEST_WAIT_MS = 10_000;
const RECHECK_MS = 50;

export function placeOf({ spec }: AlertmanagerConfig): string {
  return scopeKey(spec.forProvider.scope);
}

/** The tenant that the resource has joined, or why it may yet join one. */
function standingOf(resource: AlertmanagerConfig): string | undefined {
  const { metadata, status } = resource;
  if (status?.atProvider?.claim) return tenantKeyOf(status.atProvider.claim);
  if (metadata.deletionTimestamp || !may(resource, 'Create')) return undefined;
  if (status?.observedGeneration === undefined) return NEW;
  return conditionOf(resource, 'TenantReachable')?.status === 'False' ? UNCONNECTED : undefined;
}

/** Knows which resources have a part in a tenant's document, so that no write leaves one out. */
export class Members {
  readonly #secrets: Secrets;
  readonly #logger: Logger;
  readonly #link: TenantLink;
  readonly #connections: Connections;
  readonly #byTenant: Index<AlertmanagerConfig>;

  constructor(
    { alertmanagerConfigs, secrets }: Caches,
    link: TenantLink,
    connections: Connections,
    logger: Logger,
  ) {
    this.#secrets = secrets;
    this.#link = link;
    this.#connections = connections;
    this.#logger = logger;
    this.#byTenant = alertmanagerConfigs.index(standingOf);
  }

  /** Waits until each resource that is new to the tenant has joined it, or has been told why not. */
  async gather(tenant: Tenant): Promise<void> {
    const members = await this.#byTenant(tenantKeyOf(tenant), NO_SUBSCRIBER);
    // Those that could not connect may never do so, and are worth the wait only before a first write.
    const awaited = members.some(({ status }) => status?.atProvider?.configHash)
      ? [NEW]
      : [NEW, UNCONNECTED];
    const deadline = Date.now() + LONGEST_WAIT_MS;
    while (Date.now() < deadline && (await this.#anyLeadsTo(awaited, tenant)))
      await sleep(RECHECK_MS);
  }

  /** The parts that members would create in their own passes, apart from those at `present`. */
  async missingParts(tenant: Tenant, present: ReadonlySet<string>): Promise<Restoration[]> {
    const members = await this.#byTenant(tenantKeyOf(tenant), NO_SUBSCRIBER);
    const absent = members.filter((member) => !present.has(placeOf(member)));
    return (await Promise.all(absent.map((member) => this.#restorationOf(member, tenant)))).flatMap(
      (each) => each ?? [],
    );
  }

  async #anyLeadsTo(standings: readonly string[], tenant: Tenant): Promise<boolean> {
    for (const standing of standings) {
      for (const resource of await this.#byTenant(standing, NO_SUBSCRIBER)) {
        // Until its selector is resolved, it may lead anywhere.
        if (!resource.spec.forProvider.tenantConfigRef) return true;
        // Another tenant's trouble with its Secret is no reason to fail this one's write.
        if (await this.#leadsTo(resource, tenant).catch(() => false)) return true;
      }
    }
    return false;
  }

  async #restorationOf(
    member: AlertmanagerConfig,
    tenant: Tenant,
  ): Promise<Restoration | undefined> {
    const { namespace, name, generation, deletionTimestamp } = member.metadata;
    const isEntitled = owns(member.status?.atProvider?.claim, tenant) && may(member, 'Create');
    // Its own pass tries again. Here it would only have every write refused first.
    const wasRefused = conditionOf(member, 'Synced')?.message?.includes(REFUSED);
    if (!isEntitled || deletionTimestamp || wasRefused || !(await this.#leadsTo(member, tenant)))
      return undefined;
    if (blockingFindings(member, checkAlertmanagerConfigSpec(member.spec)).length > 0)
      return undefined;
    const rendered = await unlessUnready(() =>
      renderResource(member, this.#secrets, NO_SUBSCRIBER),
    );
    if (!rendered) return undefined;

    const { part, hash: desiredHash } = rendered;
    const audit = {
      kind: 'AlertmanagerConfig',
      namespace,
      name,
      generation,
      tenantConfig: member.spec.forProvider.tenantConfigRef?.name,
      tenantID: tenant.tenantId,
      endpoint: tenant.endpoint,
      operation: 'create',
      desiredHash,
      previousHash: member.status?.atProvider?.configHash,
    };
    const resolve = (): void => {
      metrics.writes.inc({ kind: audit.kind, operation: audit.operation });
      this.#logger.info(audit, 'Changed Cortex');
    };
    return { scope: part.scope, part, resolve };
  }

  /** False also where a grant is missing. */
  async #leadsTo(resource: AlertmanagerConfig, tenant: Tenant): Promise<boolean> {
    const settings = await unlessUnready(async () =>
      this.#connections.settingsOf(
        await this.#link.tenantConfigOf(resource, NO_SUBSCRIBER),
        NO_SUBSCRIBER,
      ),
    );
    return (
      settings?.plan.addresses.alertmanager === tenant.endpoint &&
      settings.plan.tenantId === tenant.tenantId
    );
  }
}

/** The resource's own pass reports such a fault. */
async function unlessUnready<Result>(read: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof SetupError) return undefined;
    throw error;
  }
}
