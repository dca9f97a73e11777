import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';
import { LRUCache } from 'lru-cache';

/**
 * What was read last stays unpacked, since a reconcile reads its own value several times. Each entry
 * is the function that drops that copy. The size is that of the JSON text.
 */
const unpacked = new LRUCache<object, () => void>({
  max: 32,
  maxSize: 8 * 2 ** 20,
  dispose: (drop) => drop(),
});

/** JSON data that is kept for long and seldom read, and so is kept compressed. */
export class Packed<Value extends object> {
  /** A string, since a small Buffer keeps the whole chunk that it was cut from. */
  readonly #deflated: string;
  #copy: Value | undefined;

  constructor(value: Value) {
    const json = JSON.stringify(value);
    this.#deflated = deflateRawSync(json, { level: constants.Z_BEST_SPEED }).toString('latin1');
  }

  /** Readers may share it, and must not change it. */
  get value(): Value {
    if (unpacked.get(this) && this.#copy) return this.#copy;
    const json = inflateRawSync(Buffer.from(this.#deflated, 'latin1')).toString();
    const value: Value = JSON.parse(json);
    const drop = (): void => {
      this.#copy = undefined;
    };
    unpacked.set(this, drop, { size: json.length });
    if (unpacked.has(this)) this.#copy = value;
    return value;
  }
}
