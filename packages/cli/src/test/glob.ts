import { lstat, readdir } from 'node:fs/promises';
import { isAbsolute, join, normalize, parse, resolve, sep } from 'node:path';
import { compareText, matchesGlob } from '@crossplane-cortex/formats';

/** The paths that Go's filepath.Glob gives. They start from `folder` if the pattern does. */
export async function glob(pattern: string, folder: string): Promise<string[]> {
  if (pattern === '') return [];
  const clean = normalize(pattern);
  const { root } = parse(clean);
  let paths = [root];
  for (const part of clean.slice(root.length).split(sep)) {
    const found = await Promise.all(
      paths.map(async (path) => {
        const names = await namesMatching(part, resolve(folder, path));
        return names.map((name) => join(path, name));
      }),
    );
    paths = found.flat();
  }
  return paths;
}

async function namesMatching(part: string, folder: string): Promise<string[]> {
  if (!/[\\*?[]/.test(part)) {
    const stats = await lstat(join(folder, part)).catch(() => undefined);
    return stats ? [part] : [];
  }
  const names = await readdir(folder).catch(() => []);
  return names.filter((name) => matchesGlob(part, name)).sort(compareText);
}

/** The pattern that matches only this path. */
export function escapeGlob(path: string): string {
  return (sep === '/' ? path.replaceAll('\\', '\\\\') : path).replace(/[*?[]/g, '[$&]');
}

/** The same pattern for a reader that starts elsewhere. */
export function absoluteGlob(pattern: string, folder: string): string {
  return pattern === '' || isAbsolute(pattern) ? pattern : join(escapeGlob(folder), pattern);
}
