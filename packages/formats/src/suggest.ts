import { distance } from 'fastest-levenshtein';

const LONGEST_NAME = 100;

/** The known name that `written` most likely stands for, if any is close. */
export function nearestName(written: string, known: Iterable<string>): string | undefined {
  if (written.length > LONGEST_NAME) return undefined;
  const fold = (name: string): string => name.toLowerCase().replace(/[-_]/g, '');
  // Two edits, because swapped letters count as two.
  let best: { name?: string; edits: number } = {
    edits: Math.max(2, Math.floor(written.length / 4)) + 1,
  };
  for (const name of known) {
    if (name.length > LONGEST_NAME) continue;
    const edits = distance(fold(written), fold(name));
    if (edits < best.edits && edits < Math.max(written.length, name.length)) best = { name, edits };
  }
  return best.name;
}

/** `; did you mean rate?`, or nothing. For the end of a message. */
export function didYouMean(written: string, known: Iterable<string>): string {
  const name = nearestName(written, known);
  return name === undefined ? '' : `; did you mean ${name}?`;
}
