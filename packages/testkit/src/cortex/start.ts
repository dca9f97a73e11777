import { resolve } from 'node:path';
import { findExecutable, isExecutable } from '../system/processes.ts';
import type { Cortex, CortexProfile } from './profiles.ts';
import { startRealCortex } from './real.ts';

const configured = process.env.CORTEX_BIN;
const binary = configured
  ? (findExecutable(configured, process.env.PATH) ?? resolve(configured))
  : findExecutable('cortex', process.env.PATH);

/** Whether `startCortex` runs the real program. A wrong CORTEX_BIN fails tests, not skips them. */
export const hasRealCortex: boolean = binary !== undefined;

export interface CortexOptions {
  profile?: CortexProfile;
}

/** Starts the Cortex that CORTEX_BIN or PATH has. */
export async function startCortex({ profile = 'plain' }: CortexOptions = {}): Promise<Cortex> {
  if (binary === undefined) throw new Error('Set CORTEX_BIN to a Cortex binary.');
  if (!isExecutable(binary)) {
    throw new Error(`CORTEX_BIN is ${configured}, which is not an executable. Fix or unset it.`);
  }
  return startRealCortex(binary, profile);
}
