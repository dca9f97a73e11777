import { unquote } from './constants.ts';
import { type Token, tokenize } from './lexer.ts';

/** A template's name where a Go template defines or calls it. */
export interface TemplateName {
  /** A block both defines and calls. */
  readonly keyword: 'define' | 'block' | 'template';
  /** With its escapes resolved. */
  readonly name: string;
  /** Of the name's first character, inside its quotes. */
  readonly offset: number;
}

/** Reads as far as it can in broken text. */
export function namesIn(tokens: readonly Token[]): TemplateName[] {
  const names: TemplateName[] = [];
  tokens.forEach(({ kind, text, offset }, index) => {
    if (kind !== 'string' || tokens[index - 2]?.kind !== 'open') return;
    const keyword = tokens[index - 1]?.text;
    if (keyword !== 'define' && keyword !== 'block' && keyword !== 'template') return;
    const unquoted = unquote(text);
    const name = 'value' in unquoted ? unquoted.value : text.slice(1, -1);
    names.push({ keyword, name, offset: offset + 1 });
  });
  return names;
}

/** Puts `prefix` before each of `names` wherever the text defines or calls it. */
export function prefixTemplateNames(
  text: string,
  names: ReadonlySet<string>,
  prefix: string,
): string {
  if (names.size === 0) return text;
  const cuts = namesIn(tokenize(text))
    .filter(({ name }) => names.has(name))
    .map(({ offset }) => offset);
  return [0, ...cuts].map((start, index) => text.slice(start, cuts[index])).join(prefix);
}
