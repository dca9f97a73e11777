import { Cursor, quoted, TemplateSyntaxError, unexpected } from './cursor.ts';
import type { Token } from './lexer.ts';
import { type Reader, readPipeline, readString, type Uses } from './pipeline.ts';
import { Scope } from './scope.ts';

export interface ParsedTemplate extends Uses {
  /** Parsing stops here, so the uses are those before it. */
  readonly fault?: TemplateSyntaxError;
}

interface BodyReader extends Reader {
  /** The templates that have a body. Go lets a blank one be defined again. */
  readonly filled: Set<string>;
}

interface Body {
  readonly isBlank: boolean;
  /** The `else` or `end` that stopped it, whose action is still open. */
  readonly stop?: Token;
}

const BLANK = /^\p{White_Space}*$/u;

/** Accepts what Go's text/template/parse accepts, leaving function names to the caller. */
export function parseTemplate(
  tokens: readonly Token[],
  presets: readonly string[],
): ParsedTemplate {
  const uses: Uses = { functions: [], dataFields: [], elseWiths: [], failures: [] };
  const scope = new Scope(presets, true);
  try {
    const cursor = new Cursor(tokens);
    const { stop } = readBody({ cursor, scope, uses, presets, filled: new Set() }, true);
    if (stop) throw unexpected(stop, 'no if, range or with is open here, so remove it');
    return uses;
  } catch (error) {
    if (!(error instanceof TemplateSyntaxError)) throw error;
    return { ...uses, fault: error };
  }
}

function readBody(reader: BodyReader, isTopLevel: boolean): Body {
  const { cursor } = reader;
  let isBlank = true;
  for (let token = cursor.nextOutside(); token; token = cursor.nextOutside()) {
    if (token.kind === 'text') isBlank &&= BLANK.test(token.text);
    if (token.kind !== 'open') continue;
    const first = cursor.peek();
    if (cursor.accept('end') || cursor.accept('else')) return { isBlank, stop: first };
    if (first.text === 'define' && !isTopLevel) {
      const message = 'define stands only at the top level; add the missing {{ end }}, or move it';
      throw new TemplateSyntaxError(first.offset, message);
    }
    readAction(reader, token);
    isBlank = false;
  }
  return { isBlank };
}

function readAction(reader: BodyReader, open: Token): void {
  const { cursor, scope } = reader;
  const keyword = cursor.peek();
  switch (keyword.text) {
    case 'if':
    case 'range':
    case 'with':
      cursor.nested(cursor.next(), () => scope.enclose(() => readBranches(reader, keyword)));
      return;
    case 'define':
    case 'block':
      cursor.nested(cursor.next(), () => readDefinition(reader, keyword));
      return;
    case 'template':
      readName(cursor, cursor.next());
      if (cursor.peek().kind === 'close') cursor.next();
      else readPipeline(reader, keyword);
      return;
    case 'break':
    case 'continue':
      cursor.close(cursor.next().text);
      if (scope.inRange) return;
      throw unexpected(keyword, 'it works only inside range, so remove it');
    default:
      readPipeline(reader, open);
  }
}

/** A loop, so that a long chain of `else if` does not count as nesting. */
function readBranches(reader: BodyReader, keyword: Token): void {
  const { cursor, uses } = reader;
  let stop = readBranch(reader, keyword);
  while (stop?.text === 'else' && keyword.text !== 'range' && cursor.accept(keyword.text)) {
    if (keyword.text === 'with') uses.elseWiths.push(stop);
    stop = readBranch(reader, keyword);
  }
  if (stop?.text === 'else') {
    const { text, offset } = cursor.peek();
    if (text === 'if' || text === 'with') {
      const advice = `write {{ else }}{{ ${text} …}} and one more {{ end }}`;
      throw new TemplateSyntaxError(
        offset,
        `else ${text} cannot follow ${keyword.text}; ${advice}`,
      );
    }
    cursor.close('else');
    stop = readBody(reader, false).stop;
  }
  readEnd(cursor, keyword, stop);
}

function readBranch(reader: BodyReader, keyword: Token): Token | undefined {
  const { scope } = reader;
  const { dotIsData, inRange } = scope;
  const passesDotOn = reader.cursor.peek().kind === 'dot' && keyword.text === 'with';
  const keepsDot = keyword.text === 'if' || (passesDotOn && reader.cursor.peek(1).kind === 'close');
  readPipeline(reader, keyword);
  scope.dotIsData &&= keepsDot;
  scope.inRange ||= keyword.text === 'range';
  const { stop } = readBody(reader, false);
  scope.dotIsData = dotIsData;
  scope.inRange = inRange;
  return stop;
}

function readDefinition(reader: BodyReader, keyword: Token): void {
  const { cursor, filled } = reader;
  const { offset } = cursor.peek();
  const name = readName(cursor, keyword);
  if (keyword.text === 'block') readPipeline(reader, keyword);
  else cursor.close('the name');
  const { isBlank, stop } = readBody({ ...reader, scope: new Scope([], false) }, false);
  readEnd(cursor, keyword, stop);
  if (isBlank) return;
  if (filled.has(name)) {
    const message = `the template ${quoted(name)} is defined twice; rename or remove one`;
    throw new TemplateSyntaxError(offset, message);
  }
  filled.add(name);
}

function readName(cursor: Cursor, keyword: Token): string {
  const token = cursor.next();
  if (token.kind === 'string') return readString(token);
  const message = `${keyword.text} needs a name in double quotes, as in ${keyword.text} "name"`;
  throw new TemplateSyntaxError(token.offset, message);
}

function readEnd(cursor: Cursor, keyword: Token, stop: Token | undefined): void {
  if (stop === undefined) {
    const message = `this ${keyword.text} is never ended; add {{ end }}`;
    throw new TemplateSyntaxError(keyword.offset, message);
  }
  if (stop.text !== 'end') throw unexpected(stop, `close the open ${keyword.text} with {{ end }}`);
  cursor.close('end');
}
