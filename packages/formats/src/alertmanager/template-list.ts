import { matchesGlob } from '../glob.ts';
import { compareText } from '../text.ts';

/** A `templates:` entry that matches this one file. */
export function globFor(fileName: string): string {
  return fileName.replace(/[\\*?[]/g, '\\$&');
}

/** Cortex stores a file that `templates:` does not list, but never loads it. */
export function unlistedFiles(patterns: readonly string[], fileNames: readonly string[]): string[] {
  return fileNames
    .filter((name) => !patterns.some((pattern) => matchesGlob(pattern, name)))
    .sort(compareText);
}

/** The order in which Alertmanager loads the files. A later definition replaces an earlier one. */
export function loadOrder(patterns: readonly string[], fileNames: readonly string[]): string[] {
  const sorted = fileNames.toSorted(compareText);
  const listed = patterns.flatMap((pattern) => sorted.filter((name) => matchesGlob(pattern, name)));
  const lastFirst = new Set([...listed, ...unlistedFiles(patterns, fileNames)].reverse());
  return [...lastFirst].reverse();
}
