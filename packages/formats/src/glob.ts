/** Whether Go's filepath.Match would match. A malformed pattern matches nothing. */
export function matchesGlob(pattern: string, name: string): boolean {
  if (isLiteralGlob(pattern)) return pattern === name;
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

export function isLiteralGlob(pattern: string): boolean {
  return !/[\\*?[]/.test(pattern);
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
