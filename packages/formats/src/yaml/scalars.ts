import { type Cursor, isBlank, isBreak, TAB_IN_INDENT } from './cursor.ts';
import { syntaxError } from './error.ts';

export interface ScalarToken {
  readonly text: string;
  readonly plain: boolean;
  readonly start: number;
  readonly end: number;
}

/** Within a line, a plain scalar ends at a key's colon or a comment, and in brackets at more. */
const PLAIN_END = /(?=[\n\r\u0085\u2028\u2029]|:(?![^ \t\n\r\u0085\u2028\u2029])|[ \t]#|$)/g;
const PLAIN_END_IN_FLOW = new RegExp(String.raw`${PLAIN_END.source}|(?=[,?[\]{}])`, 'g');
/** Text that stands for itself, up to a quote, an escape or the white space at a line's end. */
const QUOTED_RUN = /[^'"\\\n\r\u0085\u2028\u2029]*[^'"\\ \t\n\r\u0085\u2028\u2029]|['"\\]/y;
const BLOCK_HEADER = /[|>](?:[+-][1-9]?|[1-9][+-]?)?/y;
const CODE_POINT = /x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}/y;

const ESCAPE_LETTERS = '0abt\tnvfre "\'\\N_LP';
const ESCAPED = '\0\u0007\b\t\t\n\v\f\r\u001b "\'\\\u0085\u00a0\u2028\u2029';

/** Further lines belong to it if they are indented more than `indent`, and always in brackets. */
export function scanPlain(cursor: Cursor, indent: number, inFlow: boolean): ScalarToken {
  const start = cursor.offset;
  let text = '';
  let gap = '';
  let end = start;
  while (!cursor.atDocumentEnd() && cursor.peek() !== '#') {
    const from = cursor.offset;
    cursor.skipTo(inFlow ? PLAIN_END_IN_FLOW : PLAIN_END);
    if (cursor.offset === from) break;
    while (isBlank(cursor.peek(-1))) cursor.offset--;
    end = cursor.offset;
    text += gap + cursor.source.slice(from, end);
    gap = scanGap(cursor, indent);
    if (!inFlow && cursor.column <= indent) break;
  }
  cursor.mayStartEntry = cursor.lineStart > end;
  return { text, plain: true, start, end };
}

/** What the white space between two words stands for. */
function scanGap(cursor: Cursor, indent: number): string {
  const start = cursor.offset;
  while (isBlank(cursor.peek())) cursor.offset++;
  const first = cursor.takeBreak();
  if (!first) return cursor.source.slice(start, cursor.offset);
  const further = scanFurtherBreaks(cursor, indent);
  return first === '\n' ? further || ' ' : first + further;
}

function scanFurtherBreaks(cursor: Cursor, indent: number): string {
  let breaks = '';
  for (;;) {
    cursor.skipSpaces();
    if (cursor.peek() === '\t' && cursor.column <= indent) {
      throw syntaxError(TAB_IN_INDENT, cursor.offset);
    }
    if (isBlank(cursor.peek())) cursor.offset++;
    else if (isBreak(cursor.peek())) breaks += cursor.takeBreak();
    else return breaks;
  }
}

/** Unlike YAML 1.2, Go lets the further lines have any indentation. */
export function scanQuoted(cursor: Cursor): ScalarToken {
  const start = cursor.offset;
  const quote = cursor.peek();
  cursor.offset++;
  let text = '';
  for (;;) {
    text += scanGap(cursor, -1);
    if (cursor.atDocumentEnd()) throw syntaxError('this quote is never closed', start);
    const run = cursor.take(QUOTED_RUN);
    if (run === "'" && quote === "'" && cursor.peek() === "'") cursor.offset++;
    else if (run === quote) break;
    text += run === '\\' && quote === '"' ? scanEscape(cursor) : run;
  }
  cursor.mayStartEntry = false;
  return { text, plain: false, start, end: cursor.offset };
}

function scanEscape(cursor: Cursor): string {
  const start = cursor.offset - 1;
  if (cursor.takeBreak()) return scanFurtherBreaks(cursor, -1);
  const simple = cursor.peek() && ESCAPED[ESCAPE_LETTERS.indexOf(cursor.peek())];
  if (simple) {
    cursor.offset++;
    return simple;
  }
  const code = Number.parseInt(cursor.take(CODE_POINT).slice(1), 16);
  if (code < 0xd800 || (code > 0xdfff && code <= 0x10ffff)) return String.fromCodePoint(code);
  throw syntaxError('unknown escape; double the backslash, or use single quotes', start);
}

export function scanBlockScalar(cursor: Cursor, parentIndent: number): ScalarToken {
  const start = cursor.offset;
  const header = cursor.take(BLOCK_HEADER);
  let end = cursor.offset;
  if (!/^[ \t]*(#|$)/.test(cursor.takeRestOfLine())) {
    throw syntaxError('the text after | or > starts on the next line; or quote the value', start);
  }
  cursor.takeBreak();
  const step = Number(/\d/.exec(header)?.[0] ?? 0);
  const opening = scanEmptyLines(cursor, step ? Math.max(parentIndent, 0) + step : Infinity);
  const indent = step
    ? Math.max(parentIndent, 0) + step
    : Math.max(opening.deepest, parentIndent + 1, 1);

  let [text, lineBreak, emptyLines, wasIndented] = ['', '', opening.breaks, false];
  while (cursor.column === indent && cursor.peek() !== '') {
    const isIndented = isBlank(cursor.peek());
    const folds = header.startsWith('>') && lineBreak === '\n' && !wasIndented && !isIndented;
    text += (folds ? emptyLines || ' ' : lineBreak + emptyLines) + cursor.takeRestOfLine();
    [end, wasIndented, lineBreak] = [cursor.offset, isIndented, cursor.takeBreak()];
    emptyLines = scanEmptyLines(cursor, indent).breaks;
  }
  if (!header.includes('-')) text += lineBreak;
  if (header.includes('+')) text += emptyLines;
  cursor.mayStartEntry = true;
  return { text, plain: false, start, end };
}

function scanEmptyLines(cursor: Cursor, indent: number): { breaks: string; deepest: number } {
  let [breaks, deepest] = ['', 0];
  for (;;) {
    while (cursor.column < indent && cursor.peek() === ' ') cursor.offset++;
    deepest = Math.max(deepest, cursor.column);
    if (cursor.peek() === '\t' && cursor.column < indent) {
      throw syntaxError(TAB_IN_INDENT, cursor.offset);
    }
    const lineBreak = cursor.takeBreak();
    if (!lineBreak) return { breaks, deepest };
    breaks += lineBreak;
  }
}
