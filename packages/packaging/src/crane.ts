import { spawnSync } from 'node:child_process';

/** Returns what crane prints. It takes registry credentials from Docker's config. */
export function crane(...args: string[]): string {
  const { error, status, stdout, stderr } = spawnSync('crane', args, { encoding: 'utf8' });
  if (error) {
    throw new Error(
      `cannot run crane (${error.message}); install it from github.com/google/go-containerregistry or conda-forge`,
    );
  }
  if (status !== 0) throw new Error(`crane ${args[0]} failed: ${stderr.trim().split('\n').at(-1)}`);
  return stdout.trim();
}
