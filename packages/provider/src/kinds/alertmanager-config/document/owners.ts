import { type Part, type StoredDocument, scopeKey } from '@crossplane-cortex/formats';
import { type Index, type Informer, keyOf } from '@crossplane-cortex/provider-runtime';
import { partKey, type Tenant, tenantKey } from '@crossplane-cortex/settings';
import { claimedTenant, decodeOwnership, writableClaim } from '../../../ownership/state.ts';
import type { AlertmanagerConfig } from '../resource.ts';

/** What this cluster's claims say about a document. Paused and broken resources count too. */
export class Owners {
  readonly #informer: Pick<Informer<AlertmanagerConfig>, 'peek'>;
  readonly #byTenant: Index<AlertmanagerConfig>;
  readonly #cluster: string;

  constructor(informer: Pick<Informer<AlertmanagerConfig>, 'peek' | 'index'>, cluster: string) {
    this.#informer = informer;
    this.#cluster = cluster;
    this.#byTenant = informer.index((resource) => {
      const claim = writableClaim(decodeOwnership(resource));
      return claim && tenantKey(claim.tenant);
    });
  }

  /** Whether Cortex has ever held a part that is still claimed. */
  haveWritten(tenant: Tenant): boolean {
    return this.#in(tenant).some(({ status }) => status?.atProvider?.configHash);
  }

  /**
   * A document that has lost its header no longer names its cluster or its parts' owners. Claims in
   * the tenant stand in for both. Without any, it stays someone else's.
   */
  recognize(stored: StoredDocument | undefined, tenant: Tenant): StoredDocument | undefined {
    if (stored?.kind !== 'foreign' || !stored.recovered) return stored;
    const owners = new Map(
      this.#in(tenant).map(({ spec, metadata }) => [partKey(spec.forProvider), keyOf(metadata)]),
    );
    if (owners.size === 0) return stored;
    const { parts, global } = stored.recovered;
    return {
      kind: 'ours',
      intact: false,
      cluster: this.#cluster,
      global,
      parts: parts.map((part) => ({
        ...part,
        owner: owners.get(scopeKey(part.scope)) ?? part.owner,
      })),
    };
  }

  /** The addresses through which the owners of the document's parts reach it. */
  addressesOf(stored: StoredDocument | undefined, tenant: Tenant): Tenant[] {
    if (stored?.kind !== 'ours') return [];
    return stored.parts.flatMap((part) => this.addressOf(part, tenant) ?? []);
  }

  /** Undefined where the part's owner has gone, or has no claim under this tenant ID. */
  addressOf({ owner, scope }: Part, { tenantId }: Tenant): Tenant | undefined {
    const resource = this.#informer.peek(owner);
    if (!resource || partKey(resource.spec.forProvider) !== scopeKey(scope)) return undefined;
    const tenant = claimedTenant(decodeOwnership(resource));
    return tenant?.tenantId === tenantId ? tenant : undefined;
  }

  #in(tenant: Tenant): readonly AlertmanagerConfig[] {
    return this.#byTenant.peek(tenantKey(tenant));
  }
}
