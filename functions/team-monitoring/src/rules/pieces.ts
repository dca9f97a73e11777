/** Splits PromQL into strings, comments and the rest, so that each can be treated as what it is. */
export function piecesOf(expr: string): string[] {
  return expr.match(/"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|`[^`]*`?|#[^\r\n]*|[^"'`#]+/g) ?? [];
}

export function isCode(piece: string): boolean {
  return !/^["'`#]/.test(piece);
}
