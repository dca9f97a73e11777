import type { Measured, Properties, TreeBuilder } from './builder.ts';
import type { Cursor } from './cursor.ts';
import { syntaxError } from './error.ts';
import type { InlineParser } from './inline.ts';
import { scanBlockScalar } from './scalars.ts';

/** What holds the node that is being read. */
interface Parent {
  readonly indent: number;
  /** A map's value may be a list at the map's own indentation. */
  readonly isMap?: boolean;
  /** An empty value has no place of its own, so it borrows its key's. */
  readonly offset: number;
}

/** Reads the nodes that indentation delimits. */
export class BlockParser {
  readonly #cursor: Cursor;
  readonly #builder: TreeBuilder;
  readonly #inline: InlineParser;

  constructor(cursor: Cursor, builder: TreeBuilder, inline: InlineParser) {
    this.#cursor = cursor;
    this.#builder = builder;
    this.#inline = inline;
  }

  node(parent: Parent, above: Properties = {}): Measured {
    const cursor = this.#cursor;
    cursor.skipToToken();
    if (!this.#belongsTo(parent)) return this.#inline.empty(parent.offset, above);
    const { offset: start, column, mayStartEntry } = cursor;
    if (cursor.atIndicator('-') || cursor.atIndicator('?')) {
      if (!mayStartEntry) throw syntaxError('start a list on its own line, or quote this', start);
      return cursor.peek() === '-' ? this.#list(parent, above) : this.#map(start, column, above);
    }
    const own = this.#inline.properties(false);
    if (cursor.lineStart > start || this.#atBlockScalar()) {
      const properties = combine(above, own, start);
      if (cursor.lineStart > start) return this.node(parent, properties);
      return this.#builder.scalar(scanBlockScalar(cursor, parent.indent), properties);
    }
    const isAlias = cursor.peek() === '*';
    const content = this.#inline.content(own, parent.indent, false);
    if (this.#atColonOf(start, mayStartEntry)) return this.#map(start, column, above, content);
    if (!above.anchor && !above.tag) return content;
    if (isAlias) throw syntaxError('an alias takes no anchor or tag', start);
    combine(above, own, start);
    return this.#builder.adopt(content, above);
  }

  #belongsTo({ indent, isMap }: Parent): boolean {
    const cursor = this.#cursor;
    if (cursor.atDocumentEnd()) return false;
    if (cursor.column !== indent) return cursor.column > indent;
    return this.#atBlockScalar() || (isMap === true && cursor.atIndicator('-'));
  }

  #atBlockScalar(): boolean {
    const character = this.#cursor.peek();
    return character === '|' || character === '>';
  }

  #atColonOf(start: number, mayBeKey: boolean): boolean {
    const cursor = this.#cursor;
    cursor.skipToToken();
    if (!cursor.atIndicator(':') || cursor.mayStartEntry) return false;
    if (mayBeKey && this.#inline.fitsKey(start)) return true;
    const fix = "check this line's indentation and the line above, or quote the value";
    throw syntaxError(`a colon cannot start a value here; ${fix}`, cursor.offset);
  }

  #list(parent: Parent, properties: Properties): Measured {
    const cursor = this.#cursor;
    const indent = cursor.column;
    return this.#builder.collection('list', cursor.offset, properties, () => {
      const items: Measured[] = [];
      do {
        items.push(this.#afterIndicator({ indent, offset: cursor.offset }, true));
      } while (this.#continuesAt(indent) && cursor.atIndicator('-'));
      if (indent > parent.indent && this.#continuesAt(indent)) {
        throw syntaxError("expected a list's next -; check the indentation", cursor.offset);
      }
      return items;
    });
  }

  #map(start: number, indent: number, properties: Properties, firstKey?: Measured): Measured {
    return this.#builder.collection('map', start, properties, () => {
      const children = firstKey ? [firstKey, this.#value(indent, start)] : this.#entry(indent);
      while (this.#continuesAt(indent)) children.push(...this.#entry(indent));
      return children;
    });
  }

  #entry(indent: number): Measured[] {
    const cursor = this.#cursor;
    const start = cursor.offset;
    if (cursor.atIndicator('?')) {
      const parent = { indent, isMap: true, offset: start };
      const key = this.#afterIndicator(parent, true);
      const hasValue = this.#continuesAt(indent) && cursor.atIndicator(':');
      return [key, hasValue ? this.#afterIndicator(parent, true) : this.#inline.empty(start)];
    }
    if (cursor.atIndicator('-')) {
      throw syntaxError('expected a key, not a list entry; check the indentation', start);
    }
    const key = this.#inline.content(this.#inline.properties(false), indent, false);
    cursor.skipToToken();
    if (!cursor.atIndicator(':') || !this.#inline.fitsKey(start)) {
      throw syntaxError('expected a key, then a colon and a space', start);
    }
    return [key, this.#value(indent, start)];
  }

  #value(indent: number, offset: number): Measured {
    return this.#afterIndicator({ indent, isMap: true, offset }, false);
  }

  #afterIndicator(parent: Parent, mayStartEntry: boolean): Measured {
    this.#cursor.offset++;
    this.#cursor.mayStartEntry = mayStartEntry;
    return this.node(parent);
  }

  /** Whether the collection at `indent` has another entry. */
  #continuesAt(indent: number): boolean {
    const cursor = this.#cursor;
    cursor.skipToToken();
    if (cursor.atDocumentEnd() || cursor.column < indent) return false;
    if (!cursor.mayStartEntry) {
      throw syntaxError('text follows a complete value; put all of it in quotes', cursor.offset);
    }
    if (cursor.column === indent) return true;
    throw syntaxError('this line is indented like none above it; align it', cursor.offset);
  }
}

function combine(above: Properties, own: Properties, offset: number): Properties {
  if ((above.anchor && own.anchor) || (above.tag && own.tag)) {
    throw syntaxError('a value takes one anchor and one tag', offset);
  }
  return { ...above, ...own };
}
