import type { Steps } from '../steps.ts';
import { DEFAULT_MAX_DEPTH } from './builder.ts';
import type { YamlNode } from './node.ts';
import { readYaml, YamlError, type YamlLimits } from './read.ts';
import { writeYamlInSteps } from './write.ts';

const PIECE_CHARACTERS = 32 * 1024;
const LEADING_COMMENTS = /^(?:#[^\n\r\u0085\u2028\u2029]*\n)*/;

/**
 * Reads what `writeYaml` wrote, a piece at a time. That text has each scalar on one line, so its
 * indentation alone shows where it can be cut. Undefined for any other text, and for one at its
 * limits: only `readYaml` can judge those. The nodes' offsets mean nothing.
 */
export function* readWrittenYaml(
  source: string,
  limits: YamlLimits,
  pieceCharacters = PIECE_CHARACTERS,
): Steps<YamlNode | undefined> {
  if (source.length > limits.maxCharacters) return undefined;
  const text = source.replace(LEADING_COMMENTS, '');
  try {
    const root = yield* new PieceReader(limits, pieceCharacters).readBlock(text, 0);
    // This proves that every cut was right.
    return (yield* writeYamlInSteps(root)) === text ? root : undefined;
  } catch (error) {
    if (error instanceof YamlError) return undefined;
    throw error;
  }
}

class PieceReader {
  readonly #maxDepth: number;
  readonly #pieceCharacters: number;
  #nodesLeft: number;

  constructor({ maxNodes, maxDepth = DEFAULT_MAX_DEPTH }: YamlLimits, pieceCharacters: number) {
    this.#maxDepth = maxDepth;
    this.#pieceCharacters = pieceCharacters;
    this.#nodesLeft = maxNodes;
  }

  /** A block is the lines of one list or map, which stands `depth` levels down. */
  *readBlock(block: string, depth: number): Steps<YamlNode> {
    const nodes: YamlNode[] = [];
    for (const piece of cutBlock(block, depth, this.#pieceCharacters)) {
      const isLarge = piece.length > this.#pieceCharacters && depth < this.#maxDepth;
      nodes.push(isLarge ? yield* this.#readMember(piece, depth) : this.#read(piece, depth));
      yield;
    }
    return nodes[0]?.kind === 'list'
      ? { kind: 'list', items: nodes.flatMap((node) => (node.kind === 'list' ? node.items : [])) }
      : {
          kind: 'map',
          entries: nodes.flatMap((node) => (node.kind === 'map' ? node.entries : [])),
        };
  }

  /** One item or entry. Its value is cut further, if that is a block. */
  *#readMember(member: string, depth: number): Steps<YamlNode> {
    const indent = '  '.repeat(depth);
    if (member.indexOf('\n') === member.length - 1) return this.#read(member, depth);
    if (member.startsWith(`${indent}- `)) {
      const block = `${indent}  ${member.slice(indent.length + 2)}`;
      return { kind: 'list', items: [yield* this.readBlock(block, depth + 1)] };
    }
    const keyEnd = member.indexOf(`\n${indent}  `);
    if (keyEnd < 0) return this.#read(member, depth);
    // An empty map holds the value's place, since a merge key may not stand alone.
    const head = this.#read(`${member.slice(0, keyEnd)} {}`, depth);
    const value = yield* this.readBlock(member.slice(keyEnd + 1), depth + 1);
    const entries = head.kind === 'map' ? head.entries : [];
    return { kind: 'map', entries: entries.map(({ key }) => ({ key, value })) };
  }

  #read(piece: string, depth: number): YamlNode {
    const { root, nodes } = readYaml(piece, {
      maxCharacters: piece.length,
      maxNodes: this.#nodesLeft,
      maxDepth: this.#maxDepth - depth,
    });
    // The lists above a piece are not read, and count all the same.
    this.#nodesLeft -= nodes + depth;
    return root;
  }
}

/** Cuts between a block's items or entries. A piece that is longer than `length` has only one. */
function* cutBlock(block: string, depth: number, length: number): Generator<string> {
  // The colon of a long key has a line of its own.
  const memberEnds = new RegExp(`\\n(?= {${2 * depth}}(?! |:[ \\n])|$)`, 'g');
  let [start, end] = [0, 0];
  for (const { index } of block.matchAll(memberEnds)) {
    if (end > start && index + 1 - start > length) {
      yield block.slice(start, end);
      start = end;
    }
    end = index + 1;
  }
  yield block.slice(start);
}
