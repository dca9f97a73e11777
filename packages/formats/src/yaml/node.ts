/**
 * YAML as written, not as values. No JavaScript schema resolves scalars as Go does, so `0123`,
 * `on` and long numbers survive only if their text and quoting are left alone. Aliases are
 * expanded. Merge keys stay in the tree, and the helpers here see through them.
 */
export type YamlNode = YamlScalar | YamlList | YamlMap;

export interface YamlScalar {
  readonly kind: 'scalar';
  readonly text: string;
  /** Written without quotes, so the reader may take it for a number, a boolean or null. */
  readonly plain: boolean;
  readonly tag?: string;
  /** Where the node starts in its source. Absent on nodes that we made. */
  readonly offset?: number;
}

interface YamlList {
  readonly kind: 'list';
  readonly items: readonly YamlNode[];
  readonly offset?: number;
}

export interface YamlMap {
  readonly kind: 'map';
  readonly entries: readonly YamlEntry[];
  readonly offset?: number;
}

export interface YamlEntry {
  readonly key: YamlScalar;
  readonly value: YamlNode;
}

export function quoted(text: string): YamlScalar {
  return { kind: 'scalar', text, plain: false };
}

export function plain(text: string): YamlScalar {
  return { kind: 'scalar', text, plain: true };
}

export function listOf(items: readonly YamlNode[]): YamlList {
  return { kind: 'list', items };
}

/** A map whose keys are our own field names. Fields without a value are left out. */
export function mapOf(fields: Readonly<Record<string, YamlNode | undefined>>): YamlMap {
  const entries = Object.entries(fields).flatMap(([key, value]) =>
    value ? [{ key: plain(key), value }] : [],
  );
  return { kind: 'map', entries };
}

export function isNull(node: YamlNode): boolean {
  if (node.kind !== 'scalar' || !node.plain || node.tag) return false;
  const { text } = node;
  return text === '' || text === '~' || text === 'null' || text === 'Null' || text === 'NULL';
}

export function isEmpty(node: YamlNode): boolean {
  return isNull(node) || (node.kind === 'list' && node.items.length === 0);
}

export function isMergeKey(key: YamlScalar): boolean {
  return key.text === '<<' && (key.tag ? key.tag === '!!merge' : key.plain);
}

/** The entries in force. Alertmanager's reader applies merges in place, so the last one wins. */
export function entriesOf(node: YamlNode | undefined): readonly YamlEntry[] {
  if (node?.kind !== 'map') return [];
  if (!hasMergeKey(node)) return node.entries;
  return [...new Map(writtenEntriesOf(node).map((entry) => [entry.key.text, entry])).values()];
}

/** Only a merge key can bring a key twice, and most maps have none. */
function hasMergeKey({ entries }: YamlMap): boolean {
  return entries.some(({ key }) => isMergeKey(key));
}

/** Each value that a field is given, through merge keys too, in the order in which Go reads them. */
export function everyValueOf(node: YamlNode | undefined, name: string): YamlNode[] {
  return writtenEntriesOf(node).flatMap(({ key, value }) => (key.text === name ? [value] : []));
}

/** Go applies each merge where it stands, so it reads overridden entries too. */
export function writtenEntriesOf(node: YamlNode | undefined): readonly YamlEntry[] {
  if (node?.kind !== 'map') return [];
  if (!hasMergeKey(node)) return node.entries;
  return node.entries.flatMap((entry) => {
    if (!isMergeKey(entry.key)) return [entry];
    const sources = entry.value.kind === 'list' ? entry.value.items.toReversed() : [entry.value];
    return sources.flatMap(writtenEntriesOf);
  });
}

/** A field's value, or undefined where it is absent or null. */
export function field(node: YamlNode | undefined, name: string): YamlNode | undefined {
  const value = entriesOf(node).find(({ key }) => key.text === name)?.value;
  return value && !isNull(value) ? value : undefined;
}

export function itemsOf(node: YamlNode | undefined): readonly YamlNode[] {
  return node?.kind === 'list' ? node.items : [];
}

export function textOf(node: YamlNode | undefined): string | undefined {
  return node?.kind === 'scalar' && !isNull(node) ? node.text : undefined;
}

/** A copy with its own merge keys resolved, and fields replaced, added or (undefined) removed. */
export function withFields(
  node: YamlNode | undefined,
  fields: Readonly<Record<string, YamlNode | undefined>>,
): YamlMap {
  const entries = new Map(entriesOf(node).map((entry) => [entry.key.text, entry]));
  for (const [name, value] of Object.entries(fields)) {
    if (value) entries.set(name, { key: plain(name), value });
    else entries.delete(name);
  }
  return { kind: 'map', entries: [...entries.values()] };
}

/** Changes a field wherever it is written, merged maps included, and nothing else. */
export function updateField(
  node: YamlNode,
  name: string,
  change: (value: YamlNode) => YamlNode,
): YamlNode {
  if (node.kind !== 'map') return node;
  const inMerged = (merged: YamlNode): YamlNode => updateField(merged, name, change);
  return mapValues(node, ({ key, value }) => {
    if (!isMergeKey(key)) return key.text === name ? change(value) : value;
    return value.kind === 'list' ? mapItems(value, inMerged) : inMerged(value);
  });
}

export function mapItems(node: YamlNode, change: (item: YamlNode) => YamlNode): YamlNode {
  if (node.kind !== 'list') return node;
  const items = mapSharing(node.items, change);
  return items === node.items ? node : { kind: 'list', items, offset: node.offset };
}

function mapValues(node: YamlMap, change: (entry: YamlEntry) => YamlNode): YamlMap {
  const entries = mapSharing(node.entries, (entry) => {
    const value = change(entry);
    return value === entry.value ? entry : { key: entry.key, value };
  });
  return entries === node.entries ? node : { kind: 'map', entries, offset: node.offset };
}

/** Gives the same array back if nothing changes, so that an edit copies only the path to it. */
function mapSharing<Item>(items: readonly Item[], change: (item: Item) => Item): readonly Item[] {
  let changed: Item[] | undefined;
  items.forEach((item, index) => {
    const result = change(item);
    if (result === item) return;
    changed ??= [...items];
    changed[index] = result;
  });
  return changed ?? items;
}

/** Changes every scalar that is a value. Keys stay as they are. */
export function mapScalars(node: YamlNode, change: (scalar: YamlScalar) => YamlScalar): YamlNode {
  switch (node.kind) {
    case 'scalar':
      return change(node);
    case 'list':
      return mapItems(node, (item) => mapScalars(item, change));
    case 'map':
      return mapValues(node, ({ value }) => mapScalars(value, change));
  }
}

/** Every scalar value, with the nearest key above it. */
export function scalarsOf(
  root: YamlNode | undefined,
): { key: YamlScalar | undefined; scalar: YamlScalar }[] {
  const found: { key: YamlScalar | undefined; scalar: YamlScalar }[] = [];
  const visit = (node: YamlNode | undefined, key: YamlScalar | undefined): void => {
    if (node?.kind === 'scalar') found.push({ key, scalar: node });
    else if (node?.kind === 'list') for (const item of node.items) visit(item, key);
    else for (const entry of entriesOf(node)) visit(entry.value, entry.key);
  };
  visit(root, undefined);
  return found;
}

/** Go reads a null key, however it is spelt, as the empty text. */
export function keyText(key: YamlScalar): string {
  return isNull(key) ? '' : key.text;
}
