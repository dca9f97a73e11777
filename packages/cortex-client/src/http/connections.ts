import type { Pool } from 'undici';
import { createPool, type PoolOptions, type PoolSize } from './pool.ts';

// Long enough to last from one poll to the next, and short of Cortex's own two minutes.
const IDLE_MS = 90_000;

const OWN: PoolSize = { connections: 32, idleMs: IDLE_MS };
const SHARED: PoolSize = { connections: 16, idleMs: IDLE_MS };
const OVERFLOW: PoolSize = { ...OWN, idleMs: 1000 };

interface SharedPool {
  readonly pool: Pool;
  clients: number;
  requests: number;
}

const sharedPools = new Map<string, SharedPool>();

/**
 * One client's connections to one origin. Clients with the same `shareKey` use one small pool, so
 * that idle connections do not grow with tenants. Nobody ever waits for that pool, since a tenant that
 * hangs may fill it: a request then takes a connection of its client's own, which is soon closed.
 */
export class Connections {
  readonly #own: Pool;
  readonly #join: (() => SharedPool) | undefined;
  readonly #shareKey: string | undefined;
  #shared: SharedPool | undefined;

  constructor(target: URL, settings: PoolOptions, shareKey: string | undefined) {
    this.#own = createPool(target, settings, shareKey === undefined ? OWN : OVERFLOW);
    this.#shareKey = shareKey;
    if (shareKey === undefined) return;
    this.#join = () => {
      const shared = sharedPools.get(shareKey) ?? {
        pool: createPool(target, settings, SHARED),
        clients: 0,
        requests: 0,
      };
      sharedPools.set(shareKey, shared);
      shared.clients++;
      return shared;
    };
  }

  /** `exchange` makes one request, and ends only when it has read the answer. */
  async use<Result>(exchange: (pool: Pool) => Promise<Result>): Promise<Result> {
    // Not in the constructor, since a client whose options are refused is never closed.
    this.#shared ??= this.#join?.();
    const shared = this.#shared;
    if (!shared || shared.requests >= SHARED.connections) return exchange(this.#own);
    shared.requests++;
    try {
      return await exchange(shared.pool);
    } finally {
      shared.requests--;
    }
  }

  async destroy(): Promise<void> {
    const shared = this.#shared;
    const isLast = shared !== undefined && --shared.clients === 0;
    if (isLast) sharedPools.delete(this.#shareKey ?? '');
    await Promise.all([this.#own.destroy(), isLast && shared.pool.destroy()]);
  }
}
