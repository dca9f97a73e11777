import { YamlError } from './error.ts';
import {
  isMergeKey,
  isNull,
  keyText,
  plain,
  type YamlEntry,
  type YamlNode,
  type YamlScalar,
} from './node.ts';
import type { ScalarToken } from './scalars.ts';

export interface YamlLimits {
  /** Of the source, and again of all scalars together once aliases are expanded. */
  readonly maxCharacters: number;
  /** Counted with aliases expanded. */
  readonly maxNodes: number;
  readonly maxDepth?: number;
}

/** Above a source's limit, because merging moves a fragment's route further down. */
export const DEFAULT_MAX_DEPTH = 110;

const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;

/** A node with what it costs to walk, so that an alias is charged without being walked. */
export interface Measured {
  readonly node: YamlNode;
  readonly nodes: number;
  readonly characters: number;
  readonly depth: number;
}

/** What may be written before a node. */
export interface Properties {
  readonly anchor?: Anchor;
  readonly tag?: string;
}

/** Empty while its node is being read, so that no node can contain itself. */
interface Anchor {
  target?: Measured;
}

/** Makes the nodes of one document, within limits. */
export class TreeBuilder {
  /** Every scalar so far, and where the spelling of each ends. */
  readonly #scalars: YamlScalar[] = [];
  readonly #ends: number[] = [];
  readonly #limits: Required<YamlLimits>;
  readonly #anchors = new Map<string, Anchor>();
  #open = 0;

  constructor(limits: YamlLimits) {
    this.#limits = { maxDepth: DEFAULT_MAX_DEPTH, ...limits };
  }

  ends(): Map<YamlScalar, number> {
    return new Map(this.#scalars.map((scalar, index) => [scalar, this.#ends[index] ?? 0]));
  }

  anchor(name: string): Anchor {
    const anchor = {};
    this.#anchors.set(name, anchor);
    return anchor;
  }

  alias(name: string, offset: number): Measured {
    const target = this.#anchors.get(name)?.target;
    if (target) return target;
    const message = 'this alias names no earlier anchor; quote text that starts with *';
    throw new YamlError(message, offset);
  }

  scalar(token: ScalarToken, { anchor, tag }: Properties): Measured {
    if (this.#scalars.length > this.#limits.maxNodes) throw this.#pastLimit(token.start);
    const written: YamlScalar = {
      kind: 'scalar',
      text: token.text,
      plain: token.plain,
      offset: token.start,
    };
    const node = tag ? withTag(written, tag) : written;
    this.#scalars.push(node);
    this.#ends.push(token.end);
    const measured = { node, nodes: 1, characters: node.text.length, depth: 0 };
    if (anchor) anchor.target = measured;
    return measured;
  }

  /** A map's children are its keys and values in turn. */
  collection(
    kind: 'list' | 'map',
    offset: number,
    { anchor }: Properties,
    readChildren: () => Measured[],
  ): Measured {
    const { maxNodes, maxCharacters, maxDepth } = this.#limits;
    if (++this.#open > maxDepth) throw this.#pastLimit(offset);
    const children = readChildren();
    this.#open--;
    let nodes = 1;
    let characters = 0;
    let depth = 1;
    for (const child of children) {
      nodes += child.nodes;
      characters += child.characters;
      depth = Math.max(depth, child.depth + 1);
    }
    if (nodes > maxNodes || characters > maxCharacters || depth > maxDepth) {
      throw this.#pastLimit(offset);
    }
    const node: YamlNode =
      kind === 'list'
        ? { kind, items: children.map(({ node }) => node), offset }
        : { kind, entries: pairUp(children), offset };
    const measured = { node, nodes, characters, depth };
    if (anchor) anchor.target = measured;
    return measured;
  }

  /** Gives a finished node the properties that stand on a line above it. */
  adopt(measured: Measured, properties: Properties): Measured {
    const { node } = measured;
    if (node.kind === 'scalar' && properties.tag) {
      const end = this.#ends[this.#scalars.lastIndexOf(node)] ?? 0;
      const token = { ...node, start: node.offset ?? 0, end };
      return this.scalar(token, properties);
    }
    if (properties.anchor) properties.anchor.target = measured;
    return measured;
  }

  #pastLimit(offset: number): YamlError {
    const { maxNodes, maxCharacters, maxDepth } = this.#limits;
    return new YamlError(
      `with its aliases expanded, this passes the limit of ${maxNodes} nodes, ` +
        `${maxCharacters} characters or ${maxDepth} levels; use fewer aliases, or split it`,
      offset,
      'limit-exceeded',
    );
  }
}

/** Applies the tags that change what a key or a name says, so that none can hide behind one. */
function withTag(scalar: YamlScalar, tag: string): YamlScalar {
  const { text, offset = 0 } = scalar;
  if (text === '<<' && tag === '!') return { ...scalar, plain: true };
  if (tag === '!!null' && isNull(plain(text))) return { ...scalar, text: '', plain: true };
  if (tag !== '!!binary') return { ...scalar, tag };
  const digits = text.replace(/[\r\n]/g, '');
  if (digits.length % 4 !== 0 || !BASE64.test(digits)) {
    throw new YamlError('!!binary takes base64', offset);
  }
  const bytes = Buffer.from(digits, 'base64');
  const isText = Buffer.from(bytes.toString()).equals(bytes);
  return isText ? { ...scalar, text: bytes.toString(), plain: false } : { ...scalar, tag };
}

function pairUp(children: readonly Measured[]): YamlEntry[] {
  const entries: YamlEntry[] = [];
  const seen = new Set<string>();
  for (let index = 0; index < children.length; index += 2) {
    const key = children[index]?.node;
    const value = children[index + 1]?.node;
    const offset = key?.offset ?? 0;
    if (key?.kind !== 'scalar' || !value) {
      throw new YamlError('a key must be text; quote a value that starts with {{', offset);
    }
    if (isMergeKey(key)) {
      const sources = value.kind === 'list' ? value.items : [value];
      if (sources.some(({ kind }) => kind !== 'map')) {
        throw new YamlError('<< takes a map or a list of maps', offset);
      }
    } else if (seen.has(keyText(key))) {
      throw new YamlError('this key is set twice; join the two or remove one', offset);
    } else {
      seen.add(keyText(key));
    }
    entries.push({ key, value });
  }
  return entries;
}
