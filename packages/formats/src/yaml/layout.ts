import { finish, type Steps } from '../steps.ts';

/** Go's reader looks no further than 1,024 characters for the colon after a key. */
const MAX_SIMPLE_KEY_LENGTH = 1000;

const LINES_PER_STEP = 2000;

/** One level of a value, with its scalars and keys already spelt as YAML. */
export type YamlLevel<Value> =
  /** More than one line is a block scalar, of which the first is the header. */
  | { readonly kind: 'scalar'; readonly lines: readonly string[] }
  | { readonly kind: 'list'; readonly items: readonly Value[] }
  | { readonly kind: 'map'; readonly entries: readonly (readonly [key: string, value: Value])[] };

type Describe<Value> = (value: Value) => YamlLevel<Value>;

/** A value to be written. `first` goes before its first line, and `indent` before each other. */
interface Placed<Value> {
  readonly level: YamlLevel<Value>;
  readonly first: string;
  readonly indent: string;
}

/** Lays a tree out as block YAML that Go reads. How scalars are quoted is left to `describe`. */
export function layOutYaml<Value>(root: Value, describe: Describe<Value>): string {
  return finish(layOutInSteps(root, describe));
}

export function* layOutInSteps<Value>(root: Value, describe: Describe<Value>): Steps<string> {
  const lines: string[] = [];
  const open = [layOutLevel({ level: describe(root), first: '', indent: '' }, describe)];
  for (let innermost = open.at(-1); innermost; innermost = open.at(-1)) {
    const { done, value } = innermost.next();
    if (done) open.pop();
    else if (typeof value !== 'string') open.push(layOutLevel(value, describe));
    else if (lines.push(value) % LINES_PER_STEP === 0) yield;
  }
  return `${lines.join('\n')}\n`;
}

/** The level's own lines, with the values that go between them. */
function* layOutLevel<Value>(
  { level, first, indent }: Placed<Value>,
  describe: Describe<Value>,
): Generator<string | Placed<Value>, undefined> {
  const before = (index: number): string => (index === 0 ? first : indent);
  const deeper = `${indent}  `;
  if (level.kind === 'scalar') {
    for (const [index, line] of level.lines.entries()) {
      yield index > 0 && line === '' ? line : before(index) + line;
    }
  } else if (isEmpty(level)) {
    yield first + (level.kind === 'list' ? '[]' : '{}');
  } else if (level.kind === 'list') {
    for (const [index, item] of level.items.entries()) {
      yield { level: describe(item), first: `${before(index)}- `, indent: deeper };
    }
  } else {
    for (const [index, [key, value]] of level.entries.entries()) {
      const isLong = key.length > MAX_SIMPLE_KEY_LENGTH;
      if (isLong) yield `${before(index)}? ${key}`;
      const label = isLong ? `${indent}:` : `${before(index)}${key}:`;
      const child = describe(value);
      const isNested = child.kind !== 'scalar' && !isEmpty(child);
      if (isNested) yield label;
      yield { level: child, first: isNested ? deeper : `${label} `, indent: deeper };
    }
  }
}

function isEmpty(level: Exclude<YamlLevel<unknown>, { kind: 'scalar' }>): boolean {
  return (level.kind === 'list' ? level.items : level.entries).length === 0;
}
