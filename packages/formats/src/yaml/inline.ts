import type { Measured, Properties, TreeBuilder } from './builder.ts';
import type { Cursor } from './cursor.ts';
import { syntaxError } from './error.ts';
import { scanPlain, scanQuoted } from './scalars.ts';

/** Go looks no further for the colon after a key. */
const MAX_KEY_LENGTH = 1024;

const ANCHOR_NAME = /[\w-]+(?=[\s\u0085?:,\]}%@`]|$)/y;
const TAG = /!<[\w;/?:@&=+$,.!~*'()[\]%-]+>|![\w;/?:@&=+$,.!~*'()[\]%-]*/y;
const STANDARD_TAG = /^!<tag:yaml\.org,2002:(\w+)>$/;

/** Reads the nodes that indentation does not delimit: aliases, most scalars, and brackets. */
export class InlineParser {
  readonly #cursor: Cursor;
  readonly #builder: TreeBuilder;
  readonly #tagPrefixes: ReadonlyMap<string, string>;

  constructor(cursor: Cursor, builder: TreeBuilder, tagPrefixes: ReadonlyMap<string, string>) {
    this.#cursor = cursor;
    this.#builder = builder;
    this.#tagPrefixes = tagPrefixes;
  }

  /** Outside brackets it stops at the end of the line, since a key may follow with its own. */
  properties(inFlow: boolean): Properties {
    const cursor = this.#cursor;
    const { lineStart } = cursor;
    let properties: Properties = {};
    while (inFlow || cursor.lineStart === lineStart) {
      if (cursor.peek() === '&' && !properties.anchor) {
        properties = { ...properties, anchor: this.#builder.anchor(this.#anchorName()) };
      } else if (cursor.peek() === '!' && !properties.tag) {
        properties = { ...properties, tag: this.#tag() };
      } else break;
      cursor.mayStartEntry = false;
      cursor.skipToToken(inFlow);
    }
    return properties;
  }

  content(properties: Properties, indent: number, inFlow: boolean): Measured {
    const cursor = this.#cursor;
    const [first, start] = [cursor.peek(), cursor.offset];
    const hasProperties = Boolean(properties.anchor ?? properties.tag);
    if (first === '[' || first === '{') return this.#brackets(properties, indent);
    if (first === '"' || first === "'") return this.#builder.scalar(scanQuoted(cursor), properties);
    if (first === '*' && !hasProperties) {
      cursor.mayStartEntry = false;
      return this.#builder.alias(this.#anchorName(), start);
    }
    if (this.#startsPlain(inFlow)) {
      return this.#builder.scalar(scanPlain(cursor, indent, inFlow), properties);
    }
    if (hasProperties) return this.empty(start, properties);
    if (cursor.atDocumentEnd()) throw syntaxError('a [ or { is never closed', start);
    throw syntaxError('a value cannot start with this character; put the value in quotes', start);
  }

  empty(offset: number, properties: Properties = {}): Measured {
    return this.#builder.scalar({ text: '', plain: true, start: offset, end: offset }, properties);
  }

  /** Whether what began at `start` is short enough, and on one line, to be a key. */
  fitsKey(start: number): boolean {
    return this.#cursor.lineStart <= start && this.#cursor.offset - start <= MAX_KEY_LENGTH;
  }

  #startsPlain(inFlow: boolean): boolean {
    const cursor = this.#cursor;
    const first = cursor.peek();
    if (cursor.atDocumentEnd()) return false;
    if (first === '-') return !cursor.isSeparator(1);
    if (first === '?' || first === ':') return !inFlow && !cursor.isSeparator(1);
    return !',]}&*!|>%@`'.includes(first);
  }

  #brackets(properties: Properties, indent: number): Measured {
    const cursor = this.#cursor;
    const start = cursor.offset;
    const [kind, closer] =
      cursor.peek() === '[' ? (['list', ']'] as const) : (['map', '}'] as const);
    return this.#builder.collection(kind, start, properties, () => {
      const children: Measured[] = [];
      do {
        this.#advance();
        if (cursor.peek() === closer) break;
        children.push(...this.#entry(kind, indent));
      } while (cursor.peek() === ',');
      if (cursor.atDocumentEnd()) throw syntaxError('this bracket is never closed', start);
      if (cursor.peek() !== closer) {
        const fix = 'inside brackets, quote a value that holds any of ? [ ] { } or a colon';
        throw syntaxError(`expected a comma or ${closer}; ${fix}`, cursor.offset);
      }
      cursor.offset++;
      cursor.mayStartEntry = false;
      return children;
    });
  }

  #entry(kind: 'list' | 'map', indent: number): Measured[] {
    const cursor = this.#cursor;
    const start = cursor.offset;
    const isExplicit = cursor.peek() === '?';
    if (isExplicit) this.#advance();
    const key = isExplicit ? this.#optionalNode(indent) : this.#node(indent);
    const hasValue = cursor.peek() === ':' && (isExplicit || this.fitsKey(start));
    if (kind === 'list' && !hasValue && !isExplicit) return [key];
    const pair = (): Measured[] => {
      if (!hasValue) return [key, this.empty(start)];
      this.#advance();
      return [key, this.#optionalNode(indent)];
    };
    return kind === 'map' ? pair() : [this.#builder.collection('map', start, {}, pair)];
  }

  #optionalNode(indent: number): Measured {
    const isAbsent = /[,:\]}]/.test(this.#cursor.peek());
    return isAbsent ? this.empty(this.#cursor.offset) : this.#node(indent);
  }

  #node(indent: number): Measured {
    const node = this.content(this.properties(true), indent, true);
    this.#cursor.skipToToken(true);
    return node;
  }

  #advance(): void {
    this.#cursor.offset++;
    this.#cursor.skipToToken(true);
  }

  #anchorName(): string {
    const start = this.#cursor.offset++;
    const name = this.#cursor.take(ANCHOR_NAME);
    if (name) return name;
    const fix = 'quote text that starts with * or &';
    throw syntaxError(`an anchor's name takes letters, digits, - and _; ${fix}`, start);
  }

  #tag(): string {
    const start = this.#cursor.offset;
    const tag = this.#cursor.take(TAG);
    const handle = /^!(?:[\w-]*!)?/.exec(tag)?.[0] ?? '!';
    const prefix = tag.startsWith('!<') ? undefined : this.#tagPrefixes.get(handle);
    const isKnown = handle === '!' || (tag !== handle && (handle === '!!' || prefix !== undefined));
    if (!isKnown || !this.#cursor.isSeparator(0) || /%(?![\da-f]{2})/i.test(tag)) {
      throw syntaxError('this is no tag; quote text that starts with !', start);
    }
    const full = prefix === undefined ? tag : `!<${prefix}${tag.slice(handle.length)}>`;
    return full.replace(STANDARD_TAG, '!!$1');
  }
}
