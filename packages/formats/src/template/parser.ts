import { LIMITS } from '../limits.ts';
import { Cursor, quoted, TemplateSyntaxError, unexpected } from './cursor.ts';
import type { Token } from './lexer.ts';
import { type Reader, readPipeline, readString, type Uses } from './pipeline.ts';
import { Scope } from './scope.ts';
import type { Branch, Control, Definition, Statement, TemplateCall, Tree } from './tree.ts';

export interface ParsedTemplate extends Uses {
  /** Parsing stops here, so the uses are those before it. */
  readonly fault?: TemplateSyntaxError;
  /** Absent after a fault, and for a text so long that its tree would take too much memory. */
  readonly tree?: Tree;
}

interface BodyReader extends Reader {
  readonly definitions: Map<string, Definition>;
  readonly inRange: boolean;
  readonly keepsTree: boolean;
}

interface Body extends Definition {
  /** The `else` or `end` that stopped it, whose action is still open. */
  readonly stop?: Token;
}

const BLANK = /^\p{White_Space}*$/u;

/** Accepts what Go's text/template/parse accepts, leaving function names to the caller. */
export function parseTemplate(
  tokens: readonly Token[],
  presets: readonly string[],
): ParsedTemplate {
  const reader: BodyReader = {
    cursor: new Cursor(tokens),
    scope: scopeWith(presets),
    uses: { functions: [], elseWiths: [] },
    presets,
    unsettled: new Set(),
    definitions: new Map(),
    inRange: false,
    keepsTree: tokens.length <= LIMITS.templateTokens,
  };
  const { uses, definitions, unsettled, keepsTree } = reader;
  try {
    const { body, isBlank, stop } = readBody(reader, true);
    if (stop) throw unexpected(stop, 'no if, range or with is open here, so remove it');
    return keepsTree ? { tree: { body, isBlank, definitions, unsettled }, ...uses } : uses;
  } catch (error) {
    if (!(error instanceof TemplateSyntaxError)) throw error;
    return { ...uses, fault: error };
  }
}

function scopeWith(presets: readonly string[]): Scope<true> {
  return new Scope(['$', ...presets].map((name) => [name, true]));
}

function readBody(reader: BodyReader, isTopLevel: boolean): Body {
  const { cursor } = reader;
  const body: Statement[] = [];
  let isBlank = true;
  for (let token = cursor.nextOutside(); token; token = cursor.nextOutside()) {
    if (token.kind === 'text') isBlank &&= BLANK.test(token.text);
    if (token.kind !== 'open') continue;
    const first = cursor.peek();
    if (cursor.accept('end') || cursor.accept('else')) return { body, isBlank, stop: first };
    if (first.text === 'define' && !isTopLevel) {
      const message = 'define stands only at the top level; add the missing {{ end }}, or move it';
      throw new TemplateSyntaxError(first.offset, message);
    }
    const statement = readAction(reader, token);
    if (statement && reader.keepsTree) body.push(statement);
    if (statement) isBlank = false;
  }
  return { body, isBlank };
}

/** A `define` leaves no statement where it stands. */
function readAction(reader: BodyReader, open: Token): Statement | undefined {
  const { cursor, scope } = reader;
  const keyword = cursor.peek();
  switch (keyword.text) {
    case 'if':
    case 'range':
    case 'with':
      return cursor.nested(cursor.next(), () => scope.enclose(() => readControl(reader, keyword)));
    case 'define':
    case 'block':
      return cursor.nested(cursor.next(), () => readDefinition(reader, keyword));
    case 'template':
      return readCall(reader, cursor.next());
    case 'break':
    case 'continue':
      cursor.close(cursor.next().text);
      if (reader.inRange) return { kind: 'jump' };
      throw unexpected(keyword, 'it works only inside range, so remove it');
    default:
      return { kind: 'action', pipeline: readPipeline(reader, open) };
  }
}

/** A loop, so that a long chain of `else if` does not count as nesting. */
function readControl(reader: BodyReader, keyword: Token): Control {
  const { cursor, uses } = reader;
  const inner = keyword.text === 'range' ? { ...reader, inRange: true } : reader;
  const branches: Branch[] = [];
  const readBranch = (): Token | undefined => {
    const pipeline = readPipeline(reader, keyword);
    const { body, stop } = readBody(inner, false);
    if (reader.keepsTree) branches.push({ pipeline, body });
    return stop;
  };
  let stop = readBranch();
  while (stop?.text === 'else' && keyword.text !== 'range' && cursor.accept(keyword.text)) {
    if (keyword.text === 'with') uses.elseWiths.push(stop);
    stop = readBranch();
  }
  const otherwise = stop?.text === 'else' ? readOtherwise(reader, keyword) : { body: [], stop };
  readEnd(cursor, keyword, otherwise.stop);
  return { kind: 'control', keyword, branches, otherwise: otherwise.body };
}

function readOtherwise(reader: BodyReader, keyword: Token): Body {
  const { text, offset } = reader.cursor.peek();
  if (text === 'if' || text === 'with') {
    const advice = `write {{ else }}{{ ${text} …}} and one more {{ end }}`;
    throw new TemplateSyntaxError(offset, `else ${text} cannot follow ${keyword.text}; ${advice}`);
  }
  reader.cursor.close('else');
  return readBody(reader, false);
}

function readCall(reader: BodyReader, keyword: Token): TemplateCall {
  const { cursor } = reader;
  const offset = cursor.peek().offset + 1;
  const name = readName(cursor, keyword);
  if (keyword.text === 'block' || cursor.peek().kind !== 'close') {
    return { kind: 'call', name, offset, pipeline: readPipeline(reader, keyword) };
  }
  cursor.next();
  return { kind: 'call', name, offset };
}

function readDefinition(reader: BodyReader, keyword: Token): TemplateCall | undefined {
  const { cursor, definitions } = reader;
  const { offset } = cursor.peek();
  const call = keyword.text === 'block' ? readCall(reader, keyword) : undefined;
  const name = call?.name ?? readName(cursor, keyword);
  if (!call) cursor.close('the name');
  const inner = { ...reader, scope: scopeWith([]), inRange: false };
  const { body, isBlank, stop } = readBody(inner, false);
  readEnd(cursor, keyword, stop);
  if (definitions.get(name)?.isBlank ?? true) {
    definitions.set(name, { body, isBlank });
  } else if (!isBlank) {
    const message = `the template ${quoted(name)} is defined twice; rename or remove one`;
    throw new TemplateSyntaxError(offset, message);
  }
  return call;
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
