import { KeyedMutex } from '@crossplane-cortex/provider-runtime';
import { type Tenant, tenantKey } from '@crossplane-cortex/settings';

/**
 * Two host names for one Cortex are two keys in the queue, and so two writers of one document. One
 * could bring back a part that the other has just removed. So an update locks every address that
 * is known to lead to its document. Equal tenant IDs in different Cortexes share no lock.
 */
export class AddressLocks {
  readonly #mutex = new KeyedMutex();

  /** Reads under the locks, again if `addressesIn` then finds more of them, and works on that. */
  async run<Value>(
    known: readonly Tenant[],
    read: () => Promise<Value>,
    addressesIn: (value: Value) => readonly Tenant[],
    work: (value: Value) => Promise<void>,
  ): Promise<void> {
    const held = new Set(known.map(tenantKey));
    // In one order, so that no two updates wait for each other.
    const more = await this.#holding([...held].sort(), async () => {
      const value = await read();
      const found = addressesIn(value).filter((each) => !held.has(tenantKey(each)));
      if (found.length === 0) await work(value);
      return found;
    });
    if (more.length > 0) await this.run([...known, ...more], read, addressesIn, work);
  }

  #holding<Result>(
    [key, ...rest]: readonly string[],
    work: () => Promise<Result>,
  ): Promise<Result> {
    return key === undefined ? work() : this.#mutex.run(key, () => this.#holding(rest, work));
  }
}
