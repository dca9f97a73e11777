import { didYouMean } from '../suggest.ts';
import { holdsOneCharacter, isNumber, unquote } from './constants.ts';
import { type Cursor, quoted, shortened, TemplateSyntaxError, unexpected } from './cursor.ts';
import type { Token } from './lexer.ts';
import type { Scope } from './scope.ts';

interface InvalidCommand {
  readonly offset: number;
  readonly message: string;
}

/** What the parser leaves for the caller to judge. */
export interface Uses {
  readonly functions: Token[];
  /** Fields that are read from the template's own data. */
  readonly dataFields: Token[];
  readonly elseWiths: Token[];
  /** Go parses these, and fails when it gets to run them. */
  readonly failures: InvalidCommand[];
}

export interface Reader {
  readonly cursor: Cursor;
  readonly scope: Scope;
  readonly uses: Uses;
  /** The variables that are set before the text starts. */
  readonly presets: readonly string[];
}

interface Operand {
  readonly head: Token;
  readonly hasFields: boolean;
}

const KEYWORDS = new Set('block break continue define else end if range template with'.split(' '));
const CONSTANT_KINDS = new Set(['dot', 'number', 'string', 'character']);
const CONSTANT_WORDS = new Set(['true', 'false', 'nil']);

/** Reads declarations and commands, and the `}}` or `)` after them. `owner` is a keyword or bracket. */
export function readPipeline(reader: Reader, owner: Token): void {
  const { cursor } = reader;
  readDeclarations(reader, owner);
  let stages = 0;
  while (!endsPipeline(cursor.peek())) readCommand(reader, stages++ > 0);
  const end = cursor.next();
  if (owner.text === '(' && end.kind === 'close') {
    throw new TemplateSyntaxError(owner.offset, 'this ( is never closed; add ) before }}');
  }
  if (owner.text !== '(' && end.kind !== 'close') throw unexpected(end, 'remove it');
  if (stages === 0) {
    const message = `${owner.text.trim()} needs a value; add one, such as ., before ${end.text}`;
    throw new TemplateSyntaxError(end.offset, message);
  }
}

export function readString(token: Token): string {
  const result = unquote(token.text);
  if ('value' in result) return result.value;
  const message = 'this backslash starts no valid escape; double it, or quote with `backticks`';
  throw new TemplateSyntaxError(token.offset + result.badEscapeAt, message);
}

function readDeclarations({ cursor, scope, uses }: Reader, owner: Token): void {
  for (let count = 1; cursor.peek().kind === 'variable'; count += 1) {
    const sign = cursor.peek(1).text;
    if (sign !== ':=' && sign !== '=' && sign !== ',') return;
    const { text: name, offset } = cursor.next();
    const signToken = cursor.next();
    if (sign === '=' && cursor.peek().text === '=') throw unexpected(signToken, 'remove it');
    if (sign === '=' && !scope.variables.has(name)) {
      uses.failures.push({ offset, message: `${shortened(name)} is not declared; use := for =` });
    }
    scope.declare(name);
    if (sign !== ',') return;
    if (owner.text !== 'range' || count > 1 || cursor.peek().kind !== 'variable') {
      const advice =
        'separate arguments with spaces; only range sets two, as in range $k, $v := .Map';
      throw new TemplateSyntaxError(signToken.offset, `unexpected "," after a variable; ${advice}`);
    }
  }
}

function readCommand(reader: Reader, isPipedInto: boolean): void {
  const { cursor, uses } = reader;
  const { head, hasFields } = readOperand(reader);
  let hasArguments = false;
  while (!endsPipeline(cursor.peek()) && !cursor.accept('|')) {
    if (!cursor.peek().spaced) throw unexpected(cursor.peek(), 'put a space or | before it');
    readOperand(reader);
    hasArguments = true;
  }
  const isValue =
    isConstant(head) || (!hasFields && (head.kind === 'variable' || head.text === '('));
  if (isValue && (isPipedInto || hasArguments)) {
    const advice = isPipedInto ? 'name a function after |' : 'put a function first, or | after it';
    const message = `${quoted(head.text)} is not a function, so it takes no argument; ${advice}`;
    if (isPipedInto && isConstant(head)) throw new TemplateSyntaxError(head.offset, message);
    uses.failures.push({ offset: head.offset, message });
  } else if (head.text === 'nil') {
    uses.failures.push({ offset: head.offset, message: 'nil is not a command; write "" instead' });
  }
}

function readOperand(reader: Reader): Operand {
  const { cursor, scope, uses } = reader;
  const head = cursor.next();
  readTerm(reader, head);
  if (head.kind === 'field' && scope.dotIsData) uses.dataFields.push(head);
  let hasFields = false;
  while (cursor.peek().kind === 'field' && !cursor.peek().spaced) {
    const field = cursor.next();
    if (isConstant(head)) throw unexpected(field, `${quoted(head.text)} cannot take a field`);
    if (!hasFields && head.text === '$' && scope.dollarIsData) uses.dataFields.push(field);
    hasFields = true;
  }
  return { head, hasFields };
}

function readTerm(reader: Reader, token: Token): void {
  const { kind, text } = token;
  if (kind === 'variable') {
    checkVariable(reader, token);
  } else if (kind === 'word' && !KEYWORDS.has(text)) {
    if (!CONSTANT_WORDS.has(text)) reader.uses.functions.push(token);
  } else if (kind === 'word') {
    throw unexpected(token, `give ${text} an action of its own, as in {{ ${text} …`);
  } else if (text === '(') {
    reader.cursor.nested(token, () => readPipeline(reader, token));
  } else if (kind === 'symbol') {
    throw unexpected(token, 'remove it, or put it inside a "string"');
  } else {
    checkConstant(token);
  }
}

function checkConstant(token: Token): void {
  const { kind, text, offset } = token;
  if (kind === 'character' && !holdsOneCharacter(text)) {
    const message = 'single quotes hold exactly one character; put text in "double quotes"';
    throw new TemplateSyntaxError(offset, message);
  }
  if (kind === 'character' || kind === 'string') readString(token);
  if (kind !== 'number' || isNumber(text)) return;
  if (!/\d/.test(text)) throw unexpected(token, 'remove it');
  const message = `${quoted(text)} is not a number that fits in 64 bits; correct it, or quote it`;
  throw new TemplateSyntaxError(offset, message);
}

function checkVariable({ scope, presets }: Reader, { text, offset }: Token): void {
  if (scope.variables.has(text)) return;
  const named = [...scope.variables].filter((name) => name !== '$');
  const advice = presets.includes(text)
    ? '; define and block see no outer variable, so pass it as the argument, which is . inside'
    : didYouMean(text, named) || '; declare it with := before this, in an enclosing block';
  throw new TemplateSyntaxError(offset, `the variable ${shortened(text)} is not defined${advice}`);
}

function isConstant({ kind, text }: Token): boolean {
  return CONSTANT_KINDS.has(kind) || CONSTANT_WORDS.has(text);
}

function endsPipeline({ kind, text }: Token): boolean {
  return kind === 'close' || text === ')';
}
