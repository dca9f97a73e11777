import { scalarsOf, type YamlNode } from '../yaml/node.ts';
import type { YamlLimits } from '../yaml/read.ts';
import { type AlertmanagerSource, readConfig } from './config.ts';
import type { Content } from './fragment.ts';
import type { Header, PartRecord } from './header.ts';
import { countLines, passagesOf } from './lines.ts';
import { variablesIn } from './variables.ts';

export interface DocumentSize {
  readonly characters: number;
  readonly nodes: number;
}

/** What `splitDocument` parses. A merged document is the sum of many sources. */
export const READ_LIMITS: YamlLimits = { maxCharacters: 32 * 1024 * 1024, maxNodes: 2_000_000 };

/** What a document may grow to. It is far below what can be read, since each write is read back. */
export const GROWTH_LIMITS: YamlLimits = { maxCharacters: 8 * 1024 * 1024, maxNodes: 500_000 };

export function isWithin({ characters, nodes }: DocumentSize, limits: YamlLimits): boolean {
  return characters <= limits.maxCharacters && nodes <= limits.maxNodes;
}

/** About the size of the content once it is written, escapes aside. Stops at `READ_LIMITS`. */
export function writtenSize({ config, templateFiles }: Content): DocumentSize {
  const size = { characters: 0, nodes: 0 };
  const add = (node: YamlNode, indent: number): void => {
    size.nodes++;
    if (node.kind === 'scalar') size.characters += indent + node.text.length + 3;
    else if (!isWithin(size, READ_LIMITS)) return;
    else if (node.kind === 'list') for (const item of node.items) add(item, indent + 2);
    else {
      for (const { key, value } of node.entries) {
        add(key, indent);
        add(value, value.kind === 'scalar' ? 0 : indent + 2);
      }
    }
  };
  add(config, 0);
  for (const text of Object.entries(templateFiles).flat()) size.characters += text.length;
  return size;
}

/** How many characters filling the variables would add. One large value can be used many times. */
export function lengthOfValues(
  source: AlertmanagerSource,
  values: ReadonlyMap<string, string>,
): number {
  if (values.size === 0) return 0;
  return [...scalarsOf(readConfig(source.alertmanagerConfig))]
    .flatMap(({ scalar }) => variablesIn(scalar.text))
    .reduce((sum, name) => sum + (values.get(name)?.length ?? 0), 0);
}

/**
 * For a document that is past `READ_LIMITS`: its text without its largest parts, as many as it
 * takes to bring it within `GROWTH_LIMITS`.
 */
export function withoutLargestParts(
  config: string,
  header: Header,
): { config: string; leftOut: ReadonlySet<PartRecord> } {
  const passages = passagesOf(config, header);
  // A part's share of the limits. A line holds two nodes or so.
  const shares = new Map<PartRecord, number>();
  for (const { text, part } of passages) {
    const share = Math.max(
      text.length / GROWTH_LIMITS.maxCharacters,
      (2 * countLines(text)) / GROWTH_LIMITS.maxNodes,
    );
    if (part) shares.set(part, (shares.get(part) ?? 0) + share);
  }
  const leftOut = new Set<PartRecord>();
  let total = 0;
  for (const [part, share] of [...shares].sort(([, left], [, right]) => left - right)) {
    total += share;
    if (total > 1) leftOut.add(part);
  }
  const kept = passages.filter(({ part }) => !part || !leftOut.has(part));
  return { config: kept.map(({ text }) => text).join(''), leftOut };
}
