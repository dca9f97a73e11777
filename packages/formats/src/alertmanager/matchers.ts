import { regexProblem } from '../regex.ts';

type MatchOperator = '=' | '!=' | '=~' | '!~';

export interface Matcher {
  readonly name: string;
  readonly operator: MatchOperator;
  readonly value: string;
}

/** The problem never quotes the text. */
type ParsedMatchers = Matcher[] | { readonly problem: string };

const OPERATORS: readonly MatchOperator[] = ['=~', '!~', '!=', '='];

const CLASSIC_START = /^[\t\n\f\r ]*([a-zA-Z_:][\w:]*)[\t\n\f\r ]*(=~|!~|!=|=)[\t\n\f\r ]*/;
const UTF8_TOKEN = /=~|!~|!=|"(?:[^"\\]|\\.)*"?|[^\p{White_Space}{}!=~,\\"'`]+|\P{White_Space}/gsu;
const GO_ESCAPE = /\\(?:[abfnrtv\\"]|[0-3][0-7]{2}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})/g;

/**
 * Reads one entry of a `matchers` list, which may hold several matchers. Cortex uses the classic
 * syntax, and only with `-name-validation-scheme=utf8` the UTF-8 one; this takes either.
 */
export function parseMatchers(text: string): ParsedMatchers {
  const classic = parseClassicMatchers(text);
  if (Array.isArray(classic)) return classic;
  const utf8 = parseUtf8Matchers(text);
  return utf8 ? withValidRegexes(utf8) : classic;
}

/** The regular expressions that `parseMatchers` may parse. This parses none of them. */
export function matcherPatterns(text: string): string[] {
  if (!text.includes('~')) return [];
  const patternsOf = (matchers: ParsedMatchers = []): string[] =>
    Array.isArray(matchers)
      ? matchers.filter(({ operator }) => operator.endsWith('~')).map(({ value }) => value)
      : [];
  const classic = patternsOf(readClassicMatchers(text));
  const known = new Set(classic);
  // The two syntaxes differ in their escapes, so each may read another pattern.
  const utf8 = patternsOf(parseUtf8Matchers(text));
  return [...classic, ...utf8.filter((pattern) => !known.has(pattern))];
}

export function parseClassicMatchers(text: string): ParsedMatchers {
  const matchers = readClassicMatchers(text);
  return Array.isArray(matchers) ? withValidRegexes(matchers) : matchers;
}

function readClassicMatchers(text: string): ParsedMatchers {
  const matchers: Matcher[] = [];
  for (const piece of splitAtCommas(text.replace(/^\{/, '').replace(/\}$/, ''))) {
    const [start, name, written] = CLASSIC_START.exec(piece) ?? [];
    const operator = OPERATORS.find((known) => known === written);
    if (!start || !name || !operator) {
      return {
        problem: 'a matcher is a label name, one of = != =~ !~, and a value, as in team="a"',
      };
    }
    const value = unquoteClassic(withoutFinalSpace(piece.slice(start.length)));
    if (value === undefined) {
      return { problem: 'a double quote is out of place; close the value, or write \\" inside it' };
    }
    matchers.push({ name, operator, value });
  }
  return matchers;
}

/** Alertmanager compiles the pattern inside a group, which changes what `)` and `\Q` do. */
export function anchoredRegexProblem(pattern: string): string | undefined {
  const problem = regexProblem(/\)|\\Q/.test(pattern) ? `^(?:${pattern})$` : pattern);
  return problem && `not a valid regular expression: ${problem}`;
}

function withValidRegexes(matchers: Matcher[]): ParsedMatchers {
  for (const { operator, value } of matchers) {
    const problem = operator.endsWith('~') && anchoredRegexProblem(value);
    if (problem) return { problem };
  }
  return matchers;
}

function splitAtCommas(text: string): string[] {
  const pieces: string[] = [];
  let [start, isQuoted, isEscaped] = [0, false, false];
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === ',' && !isQuoted) {
      pieces.push(text.slice(start, index));
      start = index + 1;
      continue;
    }
    if (character === '"' && !isEscaped) isQuoted = !isQuoted;
    if (character !== ',') isEscaped = character === '\\' && !isEscaped;
  }
  const last = text.slice(start).trim();
  return last ? [...pieces, last] : pieces;
}

function withoutFinalSpace(text: string): string {
  let end = text.length;
  while (/[\t\n\f\r ]/.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

function unquoteClassic(written: string): string | undefined {
  const isQuoted = written.startsWith('"');
  const bare = written.replace(/\\./gs, '__');
  if (isQuoted ? bare.indexOf('"', 1) !== bare.length - 1 : bare.includes('"')) return undefined;
  return (isQuoted ? written.slice(1, -1) : written).replace(/\\([n"\\])/g, (_, letter: string) =>
    letter === 'n' ? '\n' : letter,
  );
}

function parseUtf8Matchers(text: string): Matcher[] | undefined {
  const all = text.match(UTF8_TOKEN) ?? [];
  const tokens = all[0] === '{' && all.at(-1) === '}' ? all.slice(1, -1) : all;
  const matchers: Matcher[] = [];
  for (let index = 0; index < tokens.length; index += 4) {
    const [name, value] = [unquoteUtf8(tokens[index]), unquoteUtf8(tokens[index + 2])];
    const operator = OPERATORS.find((known) => known === tokens[index + 1]);
    const isSeparated = (tokens[index + 3] ?? ',') === ',';
    if (name === undefined || value === undefined || !operator || !isSeparated) return undefined;
    matchers.push({ name, operator, value });
  }
  return matchers;
}

function unquoteUtf8(token: string | undefined): string | undefined {
  if (token === undefined || /^(?:[{}!=~,\\'`]|"$)/.test(token)) return undefined;
  if (!token.startsWith('"')) return token;
  if (!token.endsWith('"')) return undefined;
  const inner = token.slice(1, -1);
  if (/[\\\n]/.test(inner.replace(GO_ESCAPE, ''))) return undefined;
  try {
    // Escapes may spell single bytes, which must add up to UTF-8.
    return decodeURIComponent(inner.replaceAll('%', '%25').replace(GO_ESCAPE, percentEncode));
  } catch {
    return undefined;
  }
}

function percentEncode(sequence: string): string {
  const [letter, digits] = [sequence.charAt(1), sequence.slice(2)];
  if (letter === 'x') return `%${digits}`;
  if (/\d/.test(letter)) {
    return `%${Number.parseInt(letter + digits, 8)
      .toString(16)
      .padStart(2, '0')}`;
  }
  if (digits) return encodeURIComponent(String.fromCodePoint(Number.parseInt(digits, 16)));
  return '\u0007\b\f\n\r\t\v\\"'.charAt('abfnrtv\\"'.indexOf(letter));
}
