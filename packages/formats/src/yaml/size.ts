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

/** About what `writeYaml` would make of a tree that stands `depth` levels down. */
export function writtenSize(root: YamlNode, depth = 0): YamlSize {
  let [nodes, characters] = [0, 0];
  const visit = (node: YamlNode, level: number): void => {
    nodes += 1;
    if (node.kind === 'scalar') {
      characters += toInlineYaml(node.text).length + (node.tag?.length ?? 0) + PUNCTUATION;
    } else if (node.kind === 'list') {
      characters += node.items.length * level * INDENT + PUNCTUATION;
      for (const item of node.items) visit(item, level + 1);
    } else {
      characters += node.entries.length * level * INDENT + PUNCTUATION;
      for (const { key, value } of node.entries) {
        visit(key, level);
        visit(value, level + 1);
      }
    }
  };
  visit(root, depth);
  return { nodes, characters };
}
