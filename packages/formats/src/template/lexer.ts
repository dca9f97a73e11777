type TokenKind =
  | 'text'
  | 'comment'
  | 'open'
  | 'close'
  | 'word'
  | 'field'
  | 'dot'
  | 'variable'
  | 'number'
  | 'string'
  | 'character'
  | 'symbol'
  /** A quote that is never closed. Nothing after it can be read. */
  | 'unterminated';

export interface Token {
  readonly kind: TokenKind;
  readonly text: string;
  readonly offset: number;
  /** White space separates it from the token before, inside an action. */
  readonly spaced: boolean;
}

const NAME = String.raw`[\p{L}\p{Nd}_]`;
const NUMERAL =
  String.raw`(?:0[xX][\da-fA-F_]*(?:\.[\da-fA-F_]*)?(?:[pP][+-]?[\d_]*)?` +
  String.raw`|[\d_]*(?:\.[\d_]*)?(?:[eE][+-]?[\d_]*)?)${NAME}*`;

const NUMBER = new RegExp(`[+-]?${NUMERAL}(?:[+-]${NUMERAL})?`, 'uy');
const NAME_REST = new RegExp(`${NAME}*`, 'uy');
const QUOTED = new Map([
  ['"', /"[^"\\\n]*(?:\\[^\n][^"\\\n]*)*"/y],
  ["'", /'[^'\\\n]*(?:\\[^\n][^'\\\n]*)*'/y],
  ['`', /`[^`]*`/y],
]);

/**
 * Cuts a Go template into tokens. It refuses nothing, so that names can be found in broken text:
 * judging is left to the parser. A comment that is not well formed comes out as an action.
 * It stops at about `limit` tokens.
 */
export function tokenize(text: string, limit = Number.POSITIVE_INFINITY): Token[] {
  const tokens: Token[] = [];
  const endOfComment = commentFinder(text);
  let offset = 0;
  const take = (kind: TokenKind, end: number): void => {
    tokens.push({ kind, text: text.slice(offset, end), offset, spaced: false });
    offset = end;
  };
  while (offset < text.length && tokens.length < limit) {
    const start = text.indexOf('{{', offset);
    if (start !== offset) take('text', start < 0 ? text.length : start);
    if (start < 0) break;
    const inside = start + (text[start + 2] === '-' && isSpace(text[start + 3]) ? 4 : 2);
    const commentEnd = text.startsWith('/*', inside) ? endOfComment(inside + 2) : undefined;
    take(commentEnd === undefined ? 'open' : 'comment', commentEnd ?? inside);
    if (commentEnd === undefined) offset = readAction(text, inside, tokens, limit);
  }
  return tokens;
}

/** Remembers the last search, so that many unclosed comments cost one pass over the text. */
function commentFinder(text: string): (from: number) => number | undefined {
  let found = 0;
  return (from) => {
    if (found >= 0 && found < from) found = text.indexOf('*/', from);
    if (found < 0) return undefined;
    const after = found + 2;
    if (text.startsWith('}}', after)) return after + 2;
    return isSpace(text[after]) && text.startsWith('-}}', after + 1) ? after + 4 : undefined;
  };
}

/** Adds the tokens of one action, and returns where the text goes on. */
function readAction(text: string, start: number, tokens: Token[], limit: number): number {
  for (let end = start; ; ) {
    let offset = end;
    while (isSpace(text[offset])) offset += 1;
    if (offset >= text.length || tokens.length >= limit) return text.length;
    const spaced = offset > end;
    const [kind, tokenEnd] = readToken(text, offset, spaced);
    end = tokenEnd;
    tokens.push({ kind, text: text.slice(offset, end), offset, spaced });
    if (kind === 'close') return end;
    if (kind === 'unterminated') return text.length;
  }
}

function readToken(text: string, offset: number, spaced: boolean): [TokenKind, number] {
  if (text.startsWith('}}', offset)) return ['close', offset + 2];
  if (spaced && text.startsWith('-}}', offset)) return ['close', offset + 3];
  const first = text.charAt(offset);
  if (first === '$') return ['variable', endOfMatch(NAME_REST, text, offset + 1)];
  if (first === '.' && !isDigit(text.charAt(offset + 1))) {
    const end = endOfMatch(NAME_REST, text, offset + 1);
    return [end > offset + 1 ? 'field' : 'dot', end];
  }
  if (isDigit(first) || '.+-'.includes(first)) return ['number', endOfMatch(NUMBER, text, offset)];
  const quoted = QUOTED.get(first);
  if (quoted) {
    const end = endOfMatch(quoted, text, offset);
    if (end === offset) return ['unterminated', offset + 1];
    return [first === "'" ? 'character' : 'string', end];
  }
  const end = endOfMatch(NAME_REST, text, offset);
  if (end > offset) return ['word', end];
  const isPair = text.startsWith(':=', offset) || (text.codePointAt(offset) ?? 0) > 0xffff;
  return ['symbol', offset + (isPair ? 2 : 1)];
}

function endOfMatch(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : offset;
}

function isSpace(character: string | undefined): boolean {
  return character === ' ' || character === '\n' || character === '\t' || character === '\r';
}

function isDigit(character: string): boolean {
  return character >= '0' && character <= '9';
}
