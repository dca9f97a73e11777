import { createHash } from 'node:crypto';
import { renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { eventually } from '../../eventually.ts';
import { send } from '../../http/send.ts';
import type { Flags } from '../real.ts';
import type { Replica } from './replica.ts';

/** By their names in Cortex's `limits` block, such as `ruler_max_rules_per_rule_group`. */
export type TenantLimits = Readonly<Record<string, number | string>>;

/** Cortex's runtime config, which overrides limits for each tenant while Cortex runs. */
export class RuntimeConfig {
  readonly #path: string;
  readonly #overrides = new Map<string, TenantLimits>();
  #hash = '';

  constructor(folder: string) {
    this.#path = join(folder, 'runtime-config.yaml');
    this.#write();
  }

  get flags(): Flags {
    return {
      'runtime-config.filesystem.dir': dirname(this.#path),
      'runtime-config.file': basename(this.#path),
      'runtime-config.reload-period': '250ms',
    };
  }

  /** Replaces a tenant's overrides, and waits until each running reader has loaded them. */
  async set(tenant: string, limits: TenantLimits, readers: readonly Replica[]): Promise<void> {
    this.#overrides.set(tenant, limits);
    this.#write();
    await Promise.all(readers.map((reader) => eventually(() => this.#expectLoaded(reader))));
  }

  #write(): void {
    const text = JSON.stringify({ overrides: Object.fromEntries(this.#overrides) });
    // Cortex must never read half a file.
    writeFileSync(`${this.#path}.new`, text);
    renameSync(`${this.#path}.new`, this.#path);
    this.#hash = createHash('sha256').update(text).digest('hex');
  }

  async #expectLoaded(reader: Replica): Promise<void> {
    if (!reader.isRunning) return;
    const { body } = await send(reader.url, '/metrics');
    if (body.includes(`cortex_runtime_config_hash{sha256="${this.#hash}"}`)) return;
    throw new Error(`${reader.url} has not loaded ${this.#path}. Check the limits' names.`);
  }
}
