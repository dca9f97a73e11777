const BUCKETS = 2 ** 16;

/**
 * Each piece of a short `text`, of this length, that one of `sources` holds too. It passes over the
 * sources once, since they may be thousands, or megabytes long.
 */
export function sharedPieces(
  text: string,
  sources: readonly string[],
  length: number,
): [start: number, end: number][] {
  const bucketAt = (source: string, start: number): number => {
    let hash = 0;
    for (let at = start; at < start + length; at++) hash = (hash * 31 + source.charCodeAt(at)) | 0;
    return hash & (BUCKETS - 1);
  };
  const starts = Array.from({ length: Math.max(0, text.length - length + 1) }, (_, at) => at);
  const unseen = new Set(starts.map((start) => text.slice(start, start + length)));
  // How many unseen pieces each bucket has, which rules most places out without making a string.
  const counts = new Uint16Array(BUCKETS);
  const count = (bucket: number, step: number): void => {
    counts[bucket] = (counts[bucket] ?? 0) + step;
  };
  for (const piece of unseen) count(bucketAt(piece, 0), 1);
  for (const source of sources) {
    for (let start = 0; start + length <= source.length; start++) {
      const bucket = bucketAt(source, start);
      if (counts[bucket] && unseen.delete(source.slice(start, start + length))) count(bucket, -1);
    }
  }
  return starts
    .filter((start) => !unseen.has(text.slice(start, start + length)))
    .map((start) => [start, start + length]);
}
