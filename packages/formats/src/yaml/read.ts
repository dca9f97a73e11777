import {
  EVENT_ID,
  type Event,
  getScalarValue,
  type MappingEvent,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  type SequenceEvent,
  YAMLException,
} from 'js-yaml';
import { isMergeKey, type YamlEntry, type YamlNode } from './node.ts';

export interface YamlLimits {
  /** Of the source, and again of all scalars together once aliases are expanded. */
  readonly maxCharacters: number;
  /** Counted with aliases expanded. */
  readonly maxNodes: number;
}

const MAX_DEPTH = 100;

/** Its message never quotes a value, since the source may hold credentials. */
export class YamlError extends Error {
  override readonly name = 'YamlError';
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

/** Reads every document of a stream. Throws YamlError. */
export function readYaml(source: string, limits: YamlLimits): YamlNode[] {
  if (source.length > limits.maxCharacters) {
    throw new YamlError(`longer than ${limits.maxCharacters} characters; split it`, 0);
  }
  try {
    const events = parseEvents(source, { maxDepth: MAX_DEPTH });
    return new TreeBuilder(source, events, limits).documents();
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const reason = error.reason.replace(/\s*(".*"|: .*)/s, '');
    throw new YamlError(`not valid YAML: ${reason}`, error.mark?.position ?? 0);
  }
}

/** A node with what it costs to walk, so that an alias is charged without being walked. */
interface Measured {
  readonly node: YamlNode;
  readonly nodes: number;
  readonly characters: number;
  readonly depth: number;
}

class TreeBuilder {
  readonly #source: string;
  readonly #events: readonly Event[];
  readonly #limits: YamlLimits;
  readonly #anchors = new Map<string, Measured>();
  #next = 0;
  #lastOffset = 0;

  constructor(source: string, events: readonly Event[], limits: YamlLimits) {
    this.#source = source;
    this.#events = events;
    this.#limits = limits;
  }

  documents(): YamlNode[] {
    const documents: Measured[] = [];
    while (this.#events[this.#next++]?.type === EVENT_ID.DOCUMENT) {
      this.#anchors.clear();
      documents.push(...this.#children());
    }
    this.#measure({ kind: 'list', items: [], offset: 0 }, documents);
    return documents.map(({ node }) => node);
  }

  #children(): Measured[] {
    const children: Measured[] = [];
    for (;;) {
      const event = this.#events[this.#next++];
      if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) break;
      const anchor = event.anchorStart < 0 ? '' : this.#slice(event.anchorStart, event.anchorEnd);
      if (event.type === EVENT_ID.ALIAS) {
        children.push(this.#alias(anchor, event.anchorStart - 1));
        continue;
      }
      const child = event.type === EVENT_ID.SCALAR ? this.#scalar(event) : this.#collection(event);
      if (anchor) this.#anchors.set(anchor, child);
      children.push(child);
    }
    return children;
  }

  #alias(anchor: string, offset: number): Measured {
    const target = this.#anchors.get(anchor);
    if (target) return target;
    throw new YamlError(
      'this alias names no earlier anchor; quote text that starts with *',
      offset,
    );
  }

  #scalar(event: ScalarEvent): Measured {
    const text = getScalarValue(this.#source, event);
    // An empty value has no place of its own, so it borrows its key's.
    if (event.valueStart >= 0) this.#lastOffset = event.valueStart;
    const node: YamlNode = {
      kind: 'scalar',
      text,
      plain: event.style === SCALAR_STYLE.PLAIN,
      offset: this.#lastOffset,
      ...(event.tagStart >= 0 && { tag: this.#slice(event.tagStart, event.tagEnd) }),
    };
    return { node, nodes: 1, characters: text.length, depth: 0 };
  }

  #collection(event: SequenceEvent | MappingEvent): Measured {
    const children = this.#children();
    const items = children.map(({ node }) => node);
    const node: YamlNode =
      event.type === EVENT_ID.SEQUENCE
        ? { kind: 'list', items, offset: event.start }
        : { kind: 'map', entries: pairUp(items), offset: event.start };
    return this.#measure(node, children);
  }

  #measure(node: YamlNode, children: readonly Measured[]): Measured {
    let [nodes, characters, depth] = [1, 0, 0];
    for (const child of children) {
      nodes += child.nodes;
      characters += child.characters;
      depth = Math.max(depth, child.depth + 1);
    }
    const { maxNodes, maxCharacters } = this.#limits;
    if (nodes <= maxNodes && characters <= maxCharacters && depth <= MAX_DEPTH + 1) {
      return { node, nodes, characters, depth };
    }
    throw new YamlError(
      `with its aliases expanded, this passes the limit of ${maxNodes} nodes, ` +
        `${maxCharacters} characters or ${MAX_DEPTH} levels; use fewer aliases, or split it`,
      node.offset ?? 0,
    );
  }

  #slice(start: number, end: number): string {
    return this.#source.slice(start, end);
  }
}

function pairUp(items: readonly YamlNode[]): YamlEntry[] {
  const entries: YamlEntry[] = [];
  const seen = new Set<string>();
  for (let index = 0; index < items.length; index += 2) {
    const [key, value] = [items[index], items[index + 1]];
    if (key?.kind !== 'scalar' || !value) {
      throw new YamlError(
        'a key must be text; quote a value that starts with {{',
        key?.offset ?? 0,
      );
    }
    if (isMergeKey(key)) {
      const sources = value.kind === 'list' ? value.items : [value];
      if (sources.some(({ kind }) => kind !== 'map')) {
        throw new YamlError('<< takes a map or a list of maps', key.offset ?? 0);
      }
    } else if (seen.has(key.text)) {
      throw new YamlError('this key is set twice; join the two or remove one', key.offset ?? 0);
    }
    seen.add(key.text);
    entries.push({ key, value });
  }
  return entries;
}
