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
  const lines: string[] = [];
  // `first` goes before the value's first line, and `indent` before each of its others.
  const write = (level: YamlLevel<Value>, first: string, indent: string): void => {
    const before = (index: number): string => (index === 0 ? first : indent);
    const deeper = `${indent}  `;
    if (level.kind === 'scalar') {
      level.lines.forEach((line, index) => {
        lines.push(index > 0 && line === '' ? line : before(index) + line);
      });
    } else if (isEmpty(level)) {
      lines.push(first + (level.kind === 'list' ? '[]' : '{}'));
    } else if (level.kind === 'list') {
      level.items.forEach((item, index) => {
        write(describe(item), `${before(index)}- `, deeper);
      });
    } else {
      level.entries.forEach(([key, value], index) => {
        const isLong = key.length > MAX_SIMPLE_KEY_LENGTH;
        if (isLong) lines.push(`${before(index)}? ${key}`);
        const label = isLong ? `${indent}:` : `${before(index)}${key}:`;
        const child = describe(value);
        const isNested = child.kind !== 'scalar' && !isEmpty(child);
        if (isNested) lines.push(label);
        write(child, isNested ? deeper : `${label} `, deeper);
      });
    }
  };
  write(describe(root), '', '');
  return `${lines.join('\n')}\n`;
}

function isEmpty(level: Exclude<YamlLevel<unknown>, { kind: 'scalar' }>): boolean {
  return (level.kind === 'list' ? level.items : level.entries).length === 0;
}
