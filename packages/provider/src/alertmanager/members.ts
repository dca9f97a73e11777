import { setTimeout as sleep } from 'node:timers/promises';
import { checkAlertmanagerConfigSpec } from '@crossplane-cortex/api';
import { type Part, scopeKey } from '@crossplane-cortex/formats';
import { type Index, may, NO_SUBSCRIBER, type Secrets } from '@crossplane-cortex/provider-runtime';
import type { AlertmanagerConfig, Caches } from '../caches.ts';
import type { Connections } from '../connection/connections.ts';
import { SetupError } from '../connection/error.ts';
import { owns, type Tenant, tenantKeyOf } from '../dependant/claim.ts';
import type { TenantLink } from '../dependant/tenant-link.ts';
import { blockingFindings } from '../dependant/validation.ts';
import { renderResource } from './render.ts';

const NEW = 'new';

/** A newcomer whose own connection hangs must not hold up the other teams for longer. */
const LONGEST_WAIT_MS = 10_000;
const RECHECK_MS = 50;

export function placeOf({ spec }: AlertmanagerConfig): string {
  return scopeKey(spec.forProvider.scope);
}

/** Knows which resources have a part in a tenant's document, so that no write leaves one out. */
export class Members {
  readonly #secrets: Secrets;
  readonly #link: TenantLink;
  readonly #connections: Connections;
  readonly #byTenant: Index<AlertmanagerConfig>;

  constructor(
    { alertmanagerConfigs, secrets }: Caches,
    link: TenantLink,
    connections: Connections,
  ) {
    this.#secrets = secrets;
    this.#link = link;
    this.#connections = connections;
    this.#byTenant = alertmanagerConfigs.index(({ metadata, status }) => {
      const claim = status?.atProvider?.claim;
      if (claim) return tenantKeyOf(claim);
      return status?.observedGeneration === undefined && !metadata.deletionTimestamp
        ? NEW
        : undefined;
    });
  }

  /** Waits until each resource that is new to the tenant has joined it, or has been told why not. */
  async gather(tenant: Tenant): Promise<void> {
    const deadline = Date.now() + LONGEST_WAIT_MS;
    while (Date.now() < deadline && (await this.#hasNewcomer(tenant))) await sleep(RECHECK_MS);
  }

  /** The parts that members would create in their own passes, apart from those at `present`. */
  async missingParts(tenant: Tenant, present: ReadonlySet<string>): Promise<Part[]> {
    const members = await this.#byTenant(tenantKeyOf(tenant), NO_SUBSCRIBER);
    const absent = members.filter((member) => !present.has(placeOf(member)));
    return (await Promise.all(absent.map((member) => this.#partOf(member, tenant)))).flatMap(
      (part) => part ?? [],
    );
  }

  async #hasNewcomer(tenant: Tenant): Promise<boolean> {
    for (const newcomer of await this.#byTenant(NEW, NO_SUBSCRIBER)) {
      // Until its selector is resolved, it may lead anywhere.
      if (!newcomer.spec.forProvider.tenantConfigRef || (await this.#leadsTo(newcomer, tenant)))
        return true;
    }
    return false;
  }

  async #partOf(member: AlertmanagerConfig, tenant: Tenant): Promise<Part | undefined> {
    const isEntitled = owns(member.status?.atProvider?.claim, tenant) && may(member, 'Create');
    if (!isEntitled || member.metadata.deletionTimestamp || !(await this.#leadsTo(member, tenant)))
      return undefined;
    if (blockingFindings(member, checkAlertmanagerConfigSpec(member.spec)).length > 0)
      return undefined;
    return (await unlessUnready(() => renderResource(member, this.#secrets, NO_SUBSCRIBER)))?.part;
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
