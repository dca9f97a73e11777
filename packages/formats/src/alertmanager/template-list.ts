import { compareText } from '../text.ts';

/** Whether Go's filepath.Match would match. A malformed pattern matches nothing. */
export function matchesGlob(pattern: string, name: string): boolean {
  const characters = [...name];
  // The set of positions reached, so that no pattern can make this backtrack.
  let reached = [0];
  for (const [token] of pattern.matchAll(/\\.|\[\^?(?:\\.|[^\]\\[])+\]|./gsu)) {
    const [first] = reached;
    if (first === undefined) return false;
    reached =
      token === '*'
        ? Array.from({ length: characters.length - first + 1 }, (_, step) => first + step)
        : reached.filter((at) => matchesOne(token, characters[at])).map((at) => at + 1);
  }
  return reached.includes(characters.length);
}

function matchesOne(token: string, character: string | undefined): boolean {
  if (character === undefined || token === '[' || token === '\\') return false;
  if (token === '?') return true;
  if (!token.startsWith('[')) return character === token.replace(/^\\/, '');
  const negated = token.startsWith('[^');
  const ranges = token.slice(negated ? 2 : 1, -1).matchAll(/\\?(.)(?:-\\?(.))?/gsu);
  const inside = [...ranges].some(
    ([, low = '', high = low]) => low <= character && character <= high,
  );
  return inside !== negated;
}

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
  return [...listed, ...unlistedFiles(patterns, fileNames)].filter(
    (name, index, all) => all.lastIndexOf(name) === index,
  );
}
