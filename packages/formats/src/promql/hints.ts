import { didYouMean } from '../suggest.ts';
import { AGGREGATORS, FUNCTIONS } from './functions.ts';
import type { Content } from './nesting.ts';
import { excerpt, type Token } from './token.ts';

type Hints = readonly (readonly [start: RegExp, message: string])[];

const ANYWHERE: Hints = [
  [/^["']/, 'unclosed string; add the closing quote on the same line'],
  [/^`/, 'unclosed string; add the closing backtick'],
  [/^[‘’‚“”„«»]/, 'typographic quote; use a straight one, " or \''],
  [/^[‐‑–—−]/, 'typographic dash; use a plain -'],
  [/^\$/, 'unexpected $; a rule cannot use dashboard or template variables, so write the value'],
];

const IN_MATCHERS: Hints = [
  [/^==/, 'a label matcher takes =, not =='],
  [/^~/, 'unexpected ~; a regular expression is matched with =~ or !~'],
  [
    /^\d/,
    'unexpected digit; a label value needs quotes, and a label name cannot start with a digit',
  ],
  [
    /^[<>:!]/,
    'a label matcher takes =, !=, =~ or !~, then a quoted value; or a } is missing before this',
  ],
  [
    /^[-./]/,
    'a label value, or a name with this character, needs quotes; or a } is missing before this',
  ],
];

const IN_EXPRESSION: Hints = [
  [/^[=!]~/, '=~ and !~ match labels, so they belong inside { }'],
  [/^=>/, 'unexpected =>; write >='],
  [/^=</, 'unexpected =<; write <='],
  [/^=/, 'unexpected =; compare values with ==, and match labels inside { }'],
  [/^&/, 'unexpected &; write and'],
  [/^\|/, 'unexpected |; write or'],
  [/^!/, 'unexpected !; write != or unless'],
  [/^\./, 'unexpected dot; a name with dots needs quotes, as in {"http.requests"}'],
];

/** Explains text at whose start no token can be read. */
export function describeStrayText(text: string, content: Content): string {
  const hints = [...ANYWHERE, ...(content === 'matchers' ? IN_MATCHERS : IN_EXPRESSION)];
  const hint = hints.find(([start]) => start.test(text));
  if (hint) return hint[1];
  const [character = ''] = text;
  if (/[\p{C}\p{Z}]/u.test(character)) {
    const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    return `invisible character U+${code}; remove it, or use a plain space`;
  }
  return `unexpected ${character}${content === 'matchers' ? ' inside { }; is a } or a quote missing?' : ''}`;
}

const WORDS_AFTER_OPERAND = ['and', 'or', 'unless', 'offset', 'by', 'without'];

/** Explains why the grammar cannot take the token at `index`, which may be past the last. */
export function describeUnexpected(tokens: readonly Token[], index: number): string {
  const token = tokens[index];
  const previous = tokens[index - 1];
  const what = token ? excerpt(token.text) : 'end of the expression';
  const advice =
    (token && adviceOnToken(token, tokens, index)) ??
    (previous && adviceAfter(previous, token)) ??
    (token ? adviceOnWord(token) : '');
  return `unexpected ${what}${advice}`;
}

function adviceOnToken(
  { kind, text }: Token,
  tokens: readonly Token[],
  index: number,
): string | undefined {
  const previous = tokens[index - 1];
  if (text === '{' && previous?.text === '{')
    return '; templates are not expanded in an expression';
  if (/^(anchored|smoothed)$/i.test(text)) return '; no supported Cortex enables this modifier';
  if (kind !== 'keyword') return undefined;
  if (text === 'by' || text === 'without') {
    const owner = callBefore(tokens, index);
    const suggestion = owner && !FUNCTIONS.has(owner) ? didYouMean(owner, AGGREGATORS.keys()) : '';
    return `; only an aggregation such as sum takes it, and only once${suggestion}`;
  }
  if (text === 'offset') return undefined;
  if (text.startsWith('group_')) return '; it goes after on(...) or ignoring(...)';
  return '; it is a reserved word that goes after an operator, in the order bool, on or ignoring, group_left or group_right';
}

/** The name in `name by` or `name(...) by`. */
function callBefore(tokens: readonly Token[], index: number): string | undefined {
  let depth = 0;
  for (const { text } of tokens.slice(0, index).reverse()) {
    if (text === ')') depth += 1;
    else if (text === '(') depth -= 1;
    else if (depth === 0) return text;
  }
  return undefined;
}

function adviceAfter({ kind, text }: Token, next: Token | undefined): string | undefined {
  if (kind === 'matchOperator') return '; a label value must be a quoted string';
  if (kind === 'operator' || kind === 'sign') return `; ${text} needs a value on its right`;
  if (kind === 'label')
    return `; after the label ${excerpt(text)} comes =, !=, =~ or !~ in a selector, and a comma in a list`;
  if (kind === 'string' && next?.kind === 'label') return '; put a comma between matchers';
  if (kind === 'metric' && AGGREGATORS.has(text.toLowerCase()) && next) {
    return `; write ${text}(...) or ${text} by (...) (...)`;
  }
  if (text === '[' || (kind === 'keyword' && text === 'offset'))
    return '; expected a duration, such as 5m';
  if (text === '@') return '; @ takes a Unix time, start() or end()';
  if (text === ',' && next?.text === ')') return '; remove the comma before it';
  if (kind === 'keyword' && text !== 'bool') return `; ${text} needs parentheses after it`;
  return undefined;
}

function adviceOnWord({ kind, text }: Token): string {
  if (kind === 'operator') return `; ${text} needs a value on its left`;
  if (kind === 'punctuation' && text !== '(' && text !== '{') return '';
  const suggestion =
    kind === 'metric' || kind === 'function' ? didYouMean(text, WORDS_AFTER_OPERAND) : '';
  return suggestion || '; is an operator, a comma or a bracket missing before it?';
}
