import { didYouMean } from '../suggest.ts';
import { holdsOneCharacter, isNumber, unquote } from './constants.ts';
import { type Cursor, quoted, shortened, TemplateSyntaxError, unexpected } from './cursor.ts';
import type { Token } from './lexer.ts';
import type { Scope } from './scope.ts';
import type { Command, Operand, Pipeline } from './tree.ts';

/** What the parser leaves for the caller to judge. */
export interface Uses {
  readonly functions: Token[];
  readonly elseWiths: Token[];
}

export interface Reader {
  readonly cursor: Cursor;
  readonly scope: Scope<true>;
  readonly uses: Uses;
  /** The variables that are set before the text starts. */
  readonly presets: readonly string[];
  /** Collects the tree's `unsettled`. */
  readonly unsettled: Set<string>;
}

const KEYWORDS = new Set('block break continue define else end if range template with'.split(' '));
const CONSTANT_KINDS = new Set(['dot', 'number', 'string', 'character']);
const CONSTANT_WORDS = new Set(['true', 'false', 'nil']);

/** Reads declarations and commands, and the `}}` or `)` after them. `owner` is a keyword or bracket. */
export function readPipeline(reader: Reader, owner: Token): Pipeline {
  const { cursor } = reader;
  const { variables, assigns } = readDeclarations(reader, owner);
  if (assigns || owner.text === '(') for (const { text } of variables) reader.unsettled.add(text);
  const commands: Command[] = [];
  while (!endsPipeline(cursor.peek())) commands.push(readCommand(reader, commands.length > 0));
  const end = cursor.next();
  if (owner.text === '(' && end.kind === 'close') {
    throw new TemplateSyntaxError(owner.offset, 'this ( is never closed; add ) before }}');
  }
  if (owner.text !== '(' && end.kind !== 'close') throw unexpected(end, 'remove it');
  if (commands.length === 0) {
    const message = `${owner.text.trim()} needs a value; add one, such as ., before ${end.text}`;
    throw new TemplateSyntaxError(end.offset, message);
  }
  return { variables, assigns, commands };
}

export function readString(token: Token): string {
  const result = unquote(token.text);
  if ('value' in result) return result.value;
  const message = 'this backslash starts no valid escape; double it, or quote with `backticks`';
  throw new TemplateSyntaxError(token.offset + result.badEscapeAt, message);
}

/** For an operand that is given arguments, and can take none. */
export function notAFunction({ text }: Token, isPipedInto: boolean): string {
  const advice = isPipedInto ? 'name a function after |' : 'put a function first, or | after it';
  return `${quoted(text)} is not a function, so it takes no argument; ${advice}`;
}

function readDeclarations({ cursor, scope }: Reader, owner: Token): Omit<Pipeline, 'commands'> {
  const variables: Token[] = [];
  while (cursor.peek().kind === 'variable') {
    const sign = cursor.peek(1).text;
    if (sign !== ':=' && sign !== '=' && sign !== ',') break;
    const variable = cursor.next();
    const signToken = cursor.next();
    if (sign === '=' && cursor.peek().text === '=') throw unexpected(signToken, 'remove it');
    variables.push(variable);
    scope.declare(variable.text, true);
    if (sign !== ',') return { variables, assigns: sign === '=' };
    if (owner.text !== 'range' || variables.length > 1 || cursor.peek().kind !== 'variable') {
      const advice =
        'separate arguments with spaces; only range sets two, as in range $k, $v := .Map';
      throw new TemplateSyntaxError(signToken.offset, `unexpected "," after a variable; ${advice}`);
    }
  }
  return { variables, assigns: false };
}

function readCommand(reader: Reader, isPipedInto: boolean): Command {
  const { cursor } = reader;
  const command: [Operand, ...Operand[]] = [readOperand(reader)];
  while (!endsPipeline(cursor.peek()) && !cursor.accept('|')) {
    if (!cursor.peek().spaced) throw unexpected(cursor.peek(), 'put a space or | before it');
    command.push(readOperand(reader));
  }
  const [{ head }] = command;
  if (isPipedInto && isConstant(head)) {
    throw new TemplateSyntaxError(head.offset, notAFunction(head, true));
  }
  return command;
}

function readOperand(reader: Reader): Operand {
  const { cursor } = reader;
  const term = readTerm(reader, cursor.next());
  const { head } = term;
  const fields: Token[] = [];
  while (cursor.peek().kind === 'field' && !cursor.peek().spaced) {
    const field = cursor.next();
    if (isConstant(head)) throw unexpected(field, `${quoted(head.text)} cannot take a field`);
    fields.push(field);
  }
  return fields.length > 0 ? { fields, ...term } : term;
}

function readTerm(reader: Reader, head: Token): Operand {
  const { kind, text } = head;
  if (kind === 'variable') {
    checkVariable(reader, head);
  } else if (kind === 'word' && !KEYWORDS.has(text)) {
    if (!CONSTANT_WORDS.has(text)) reader.uses.functions.push(head);
  } else if (kind === 'word') {
    throw unexpected(head, `give ${text} an action of its own, as in {{ ${text} …`);
  } else if (text === '(') {
    return { head, pipeline: reader.cursor.nested(head, () => readPipeline(reader, head)) };
  } else if (kind === 'symbol') {
    throw unexpected(head, 'remove it, or put it inside a "string"');
  } else {
    checkConstant(head);
  }
  return { head };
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
  const named = [...scope.variables.keys()].filter((name) => name !== '$');
  const advice = presets.includes(text)
    ? '; define and block see no outer variable, so pass it as the argument, which is . inside'
    : didYouMean(text, named) || '; declare it with := before this, in an enclosing block';
  throw new TemplateSyntaxError(offset, `the variable ${shortened(text)} is not defined${advice}`);
}

export function isConstant({ kind, text }: Token): boolean {
  return CONSTANT_KINDS.has(kind) || CONSTANT_WORDS.has(text);
}

function endsPipeline({ kind, text }: Token): boolean {
  return kind === 'close' || text === ')';
}
