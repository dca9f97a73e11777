/** Go's reader looks no further than 1,024 characters for the colon after a key. */
const MAX_SIMPLE_KEY_LENGTH = 1000;

/** One level of a value, with its scalars and keys already spelt as YAML. */
export type YamlLevel<Value> =
  /** More than one line is a block scalar, of which the first is the header. */
  | { readonly kind: 'scalar'; readonly lines: readonly string[] }
  | { readonly kind: 'list'; readonly items: readonly Value[] }
  | { readonly kind: 'map'; readonly entries: readonly (readonly [key: string, value: Value])[] };

/** Lays a tree out as block YAML that Go reads. How scalars are quoted is left to `describe`. */
export function layOutYaml<Value>(
  root: Value,
  describe: (value: Value) => YamlLevel<Value>,
): string {
  const toLines = (level: YamlLevel<Value>): readonly string[] => {
    if (level.kind === 'scalar') return level.lines;
    if (isEmpty(level)) return [level.kind === 'list' ? '[]' : '{}'];
    if (level.kind === 'list') {
      return level.items.flatMap((item) => startAfter('-', toLines(describe(item))));
    }
    return level.entries.flatMap(([key, value]) => {
      const [above, label] =
        key.length > MAX_SIMPLE_KEY_LENGTH ? [[`? ${key}`], ':'] : [[], `${key}:`];
      const child = describe(value);
      const lines = toLines(child);
      const isNested = child.kind !== 'scalar' && !isEmpty(child);
      return [...above, ...(isNested ? [label, ...lines.map(indent)] : startAfter(label, lines))];
    });
  };
  return `${toLines(describe(root)).join('\n')}\n`;
}

function isEmpty(level: Exclude<YamlLevel<unknown>, { kind: 'scalar' }>): boolean {
  return (level.kind === 'list' ? level.items : level.entries).length === 0;
}

function startAfter(label: string, lines: readonly string[]): string[] {
  return lines.map((line, index) => (index === 0 ? `${label} ${line}` : indent(line)));
}

function indent(line: string): string {
  return line && `  ${line}`;
}
