import { isMergeKey, type YamlEntry, type YamlNode } from '@crossplane-cortex/formats';

/** The entries in force for Prometheus's reader: a map's own win, then the first merged. */
export function prometheusEntries(node: YamlNode | undefined): readonly YamlEntry[] {
  if (node?.kind !== 'map') return [];
  if (!node.entries.some(({ key }) => isMergeKey(key))) return node.entries;
  const merged = node.entries
    .filter(({ key }) => isMergeKey(key))
    .flatMap(({ value }) => (value.kind === 'list' ? value.items : [value]))
    .flatMap(prometheusEntries);
  const entries = new Map<string, YamlEntry>();
  for (const entry of [...node.entries.filter(({ key }) => !isMergeKey(key)), ...merged]) {
    if (!entries.has(entry.key.text)) entries.set(entry.key.text, entry);
  }
  return [...entries.values()];
}
