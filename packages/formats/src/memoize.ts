const MAX_TEXTS = 500;
const MAX_TEXT_LENGTH = 1000;

/** Keeps the results for the latest short texts. Callers get the same object for the same text. */
export function memoizeByText<Result extends object>(
  read: (text: string) => Result,
): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    if (text.length > MAX_TEXT_LENGTH) return read(text);
    const known = results.get(text);
    if (known) return known;
    // The text may be a slice, which would keep a whole resource in memory.
    const copy = structuredClone(text);
    const result = read(copy);
    if (results.size >= MAX_TEXTS) results.clear();
    results.set(copy, result);
    return result;
  };
}
