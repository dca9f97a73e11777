import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

// Searched for, because this code runs from src/ under jest and from dist/ once bundled.
function findRoot(folder: string): string {
  if (existsSync(join(folder, 'pnpm-workspace.yaml'))) return folder;
  if (dirname(folder) === folder) throw new Error('The testkit must run inside the repository');
  return findRoot(dirname(folder));
}

/** The absolute form of a path that is relative to the repository's root. */
export function repositoryPath(...segments: string[]): string {
  return resolve(findRoot(dirname(fileURLToPath(import.meta.url))), ...segments);
}
