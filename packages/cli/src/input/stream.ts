import { isNull, readYaml, YamlError, type YamlNode } from '@crossplane-cortex/formats';
import { MAX_FILE_BYTES } from './source.ts';

const MAX_NODES = 2_000_000;
const MAX_DEPTH = 100;
/** What aliases may make of a document's length, so that many small ones cannot add up to a bomb. */
const NODES_PER_CHARACTER = 10;
const TEXT_PER_CHARACTER = 100;

const DOCUMENT_START = /^(?:%(?:YAML|TAG) .*\r?\n){0,20}---(?=\s|$)/gm;
const ESCAPE = /\\u(d[89ab][\da-f]{2})\\u(d[c-f][\da-f]{2})|\\./gi;

/** One document of a file. The offsets of its nodes count from its own start. */
export interface Section {
  readonly start: number;
  readonly text: string;
  readonly node: YamlNode;
}

/** The documents that have content. Throws YamlError, with an offset in the whole text. */
export function readSections(text: string): Section[] {
  const starts = [0, ...[...text.matchAll(DOCUMENT_START)].map(({ index }) => index)];
  return starts
    .flatMap((start, at) => [...readPiece(text.slice(start, starts[at + 1]), start)])
    .filter(({ node }) => !isNull(node));
}

/** kubectl also takes JSON objects one after another, as jq prints them. */
function* readPiece(piece: string, pieceStart: number): Generator<Section> {
  const readable = /^\s*[{[]\s*["{]/.test(piece) ? joinSurrogates(piece) : piece;
  for (let at = 0; ; ) {
    const start = pieceStart + at;
    const { root, restOffset } = readOne(readable.slice(at), start);
    const end = restOffset === undefined ? undefined : at + restOffset;
    yield { start, text: piece.slice(at, end), node: root };
    if (end === undefined) return;
    if (end === at || !/^\s*\{/.test(piece.slice(end))) {
      const message = 'this is outside the document above; indent it alike, or put --- before it';
      throw new YamlError(`not valid YAML: ${message}`, pieceStart + end);
    }
    at = end;
  }
}

function readOne(text: string, start: number): ReturnType<typeof readYaml> {
  const size = text.length + 100;
  try {
    return readYaml(text, {
      maxCharacters: Math.min(MAX_FILE_BYTES, TEXT_PER_CHARACTER * size),
      maxNodes: Math.min(MAX_NODES, NODES_PER_CHARACTER * size),
      maxDepth: MAX_DEPTH,
    });
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    throw new YamlError(error.message, start + error.offset, error.code);
  }
}

/** JSON spells an emoji as two escapes, which Go's YAML refuses. An escaped break keeps the length. */
function joinSurrogates(json: string): string {
  return json.replace(ESCAPE, (written, high?: string, low?: string) => {
    if (!high || !low) return written;
    const character = String.fromCharCode(Number.parseInt(high, 16), Number.parseInt(low, 16));
    return `\\\n\\U${character.codePointAt(0)?.toString(16).padStart(8, '0')}`;
  });
}
