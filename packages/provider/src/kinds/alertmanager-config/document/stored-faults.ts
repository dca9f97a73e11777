import { type Subscriber, Topics } from '@crossplane-cortex/provider-runtime';
import { type Tenant, tenantKey } from '@crossplane-cortex/settings';

/** Whoever waits tries again each minute, and so renews it. Nothing else tells that a limit was raised. */
const LIFETIME_MS = 150_000;

/** Tells a resource that is in sync that its stored part is what holds up the tenant's writes. */
export class StoredFaults {
  readonly #byTenant = new Map<
    string,
    { readonly messages: ReadonlyMap<string, string>; readonly expiry: NodeJS.Timeout }
  >();
  readonly #changed = new Topics();

  /** `owner` is the resource's key. The subscriber is woken when the answer changes. */
  get(tenant: Tenant, owner: string, subscriber: Subscriber): string | undefined {
    this.#changed.subscribe(owner, subscriber);
    return this.#byTenant.get(tenantKey(tenant))?.messages.get(owner);
  }

  /** Replaces all of the tenant's messages, which go by owner. */
  set(tenant: Tenant, messages: ReadonlyMap<string, string>): void {
    const key = tenantKey(tenant);
    const before = this.#byTenant.get(key);
    clearTimeout(before?.expiry);
    this.#byTenant.delete(key);
    if (messages.size > 0) {
      const expiry = setTimeout(() => this.set(tenant, new Map()), LIFETIME_MS).unref();
      this.#byTenant.set(key, { messages, expiry });
    }
    for (const owner of new Set([...(before?.messages.keys() ?? []), ...messages.keys()])) {
      if (before?.messages.get(owner) !== messages.get(owner)) this.#changed.publish(owner);
    }
  }
}
