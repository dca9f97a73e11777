import { finish, type Steps } from '../steps.ts';
import type { YamlNode } from './node.ts';
import { toInlineYaml } from './write.ts';

export interface YamlSize {
  /** Keys, values, lists and maps. */
  readonly nodes: number;
  readonly characters: number;
}

/** A colon or a hyphen, and a space or a line break. */
const PUNCTUATION = 2;
const INDENT = 2;

const NODES_PER_STEP = 5000;

/** A longer text is measured once, however often its node stands in the tree. */
const SHORT_TEXT = 256;

/** About what `writeYaml` would make of a tree that stands `depth` levels down. */
export function writtenSize(root: YamlNode, depth = 0): YamlSize {
  return finish(writtenSizeInSteps(root, depth));
}

export function* writtenSizeInSteps(root: YamlNode, depth: number): Steps<YamlSize> {
  let [nodes, characters] = [0, 0];
  const lengths = new Map<YamlNode, number>();
  const unvisited: [YamlNode, number][] = [[root, depth]];
  for (let next = unvisited.pop(); next; next = unvisited.pop()) {
    const [node, level] = next;
    if (++nodes % NODES_PER_STEP === 0) yield;
    if (node.kind === 'scalar') {
      const length = lengths.get(node) ?? toInlineYaml(node.text).length;
      if (length > SHORT_TEXT) lengths.set(node, length);
      characters += length + (node.tag?.length ?? 0) + PUNCTUATION;
    } else if (node.kind === 'list') {
      characters += node.items.length * level * INDENT + PUNCTUATION;
      for (const item of node.items) unvisited.push([item, level + 1]);
    } else {
      characters += node.entries.length * level * INDENT + PUNCTUATION;
      for (const { key, value } of node.entries) unvisited.push([key, level], [value, level + 1]);
    }
  }
  return { nodes, characters };
}
