import { BlockParser } from './block.ts';
import { TreeBuilder, type YamlLimits } from './builder.ts';
import { Cursor } from './cursor.ts';
import { syntaxError, YamlError } from './error.ts';
import { InlineParser } from './inline.ts';
import { isNull, type YamlNode, type YamlScalar } from './node.ts';

export { YamlError, type YamlLimits };

export interface YamlDocument {
  readonly root: YamlNode;
  /** How many it has, with aliases expanded. */
  readonly nodes: number;
  /** Where each scalar's spelling ends in the source. */
  readonly ends: ReadonlyMap<YamlScalar, number>;
  /** Empty documents stand before this one. Go would read the first of them instead. */
  readonly followsEmpty: boolean;
  /** Where more content starts, which Go never reads. */
  readonly restOffset?: number;
}

const UNPRINTABLE = /[^\t\n\r -~\u0085\u00a0-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;
const DIRECTIVE =
  /^%(?:YAML[ \t]+0?1\.0?1|TAG[ \t]+(!(?:[\w-]*!)?)[ \t]+((?:[\w;/?:@&=+$,.!~*'()[\]-]|%[\da-fA-F]{2})+))[ \t]*(?:#.*)?$/;
const NO_CONTENT = /^(?:(?:---|\.\.\.)(?!\S))?\s*(?:#.*)?$/;

/**
 * Reads the first document that has content, with the syntax of Go's yaml.v2. JavaScript's
 * libraries follow YAML 1.2, which is stricter about the indentation of quotes and brackets and
 * laxer about tabs, anchors and `?`. Throws YamlError.
 */
export function readYaml(source: string, limits: YamlLimits): YamlDocument {
  if (source.length > limits.maxCharacters) {
    throw new YamlError(
      `longer than ${limits.maxCharacters} characters; split it`,
      0,
      'limit-exceeded',
    );
  }
  const cursor = new Cursor(source);
  const start = cursor.offset;
  for (let followsEmpty = false; ; followsEmpty = true) {
    const builder = new TreeBuilder(limits);
    const inline = new InlineParser(cursor, builder, readPreamble(cursor));
    const parser = new BlockParser(cursor, builder, inline);
    const { node: root, nodes } = parser.node({ indent: -1, offset: cursor.offset });
    if (isNull(root) && skipToNextDocument(cursor)) continue;

    const unprintable = source.slice(start, cursor.offset).search(UNPRINTABLE);
    if (unprintable >= 0) {
      throw syntaxError('this is a control character; remove or escape it', start + unprintable);
    }
    let ends: YamlDocument['ends'] | undefined;
    return {
      root,
      nodes,
      // Few readers ask, and a large file has too many scalars to index for nothing.
      get ends(): YamlDocument['ends'] {
        ends ??= builder.ends();
        return ends;
      },
      followsEmpty,
      restOffset: findRest(cursor),
    };
  }
}

/** Moves past directives and `---`, and returns the prefixes that they give to tag handles. */
function readPreamble(cursor: Cursor): Map<string, string> {
  const prefixes = new Map<string, string>();
  let lastDirective: number | undefined;
  for (cursor.skipToToken(); cursor.column === 0 && cursor.peek() === '%'; cursor.skipToToken()) {
    lastDirective = cursor.offset;
    const match = DIRECTIVE.exec(cursor.takeRestOfLine());
    if (!match) throw syntaxError('only %YAML 1.1 and %TAG are known; remove this', lastDirective);
    if (match[1] && match[2]) prefixes.set(match[1], match[2]);
  }
  if (cursor.atMarker('---')) {
    cursor.offset += 3;
    cursor.mayStartEntry = false;
  } else if (lastDirective !== undefined) {
    throw syntaxError('a line with --- must follow this directive', lastDirective);
  }
  return prefixes;
}

function skipToNextDocument(cursor: Cursor): boolean {
  for (cursor.skipToToken(); cursor.atMarker('...'); cursor.skipToToken()) cursor.offset += 3;
  return cursor.atMarker('---');
}

function findRest(cursor: Cursor): number | undefined {
  do {
    const { offset } = cursor;
    if (!NO_CONTENT.test(cursor.takeRestOfLine())) return offset;
  } while (cursor.takeBreak());
  return undefined;
}
