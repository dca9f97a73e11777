import { randomUUID } from 'node:crypto';
import { lstat, rename, rm, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { describeError, Failure, systemErrorCode } from '../io.ts';

/** Always a new file, since an old one may be open to others or be a link to somewhere else. */
export async function writeSecretsFile(
  name: string,
  text: string,
  { cwd, mayReplace }: { cwd: string; mayReplace: boolean },
): Promise<void> {
  const path = resolve(cwd, name);
  const existing = await lstat(path).catch(() => undefined);
  if (existing && !existing.isFile()) {
    throw new Failure(`--secrets-file: ${name} is not a regular file; name another`);
  }
  const fresh = mayReplace ? `${path}.${randomUUID()}` : path;
  try {
    await writeFile(fresh, text, { flag: 'wx', mode: 0o600 });
    if (mayReplace) await rename(fresh, path);
  } catch (error) {
    if (systemErrorCode(error) === 'EEXIST') {
      throw new Failure(`--secrets-file: ${name} exists; name another, or give --force`);
    }
    await rm(fresh, { force: true }).catch(() => undefined);
    throw new Failure(`--secrets-file: cannot write ${name}: ${describeError(error)}`);
  }
}
