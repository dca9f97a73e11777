// The linter finds cycles between files, and ignores types. This finds them between folders too, so
// that each folder can be read knowing only those that it imports.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { parseSync } from '@swc/core';

const root = fileURLToPath(new URL('..', import.meta.url));

/** The text of each file, by its path below a package's `src`. */
type Sources = Record<string, string>;

function readSources(folder: string): Sources {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith('.ts'));
  return Object.fromEntries(
    paths.map((path) => [path.replaceAll(sep, '/'), readFileSync(join(folder, path), 'utf8')]),
  );
}

/** Every module that a syntax tree names: in imports, exports, `import()` calls and types. */
function* specifiersIn(node): Generator<string> {
  if (typeof node !== 'object' || node === null) return;
  const named = [
    node.source,
    node.type === 'TsImportType' && node.argument,
    node.callee?.type === 'Import' && node.arguments[0].expression,
  ].find((each) => each?.type === 'StringLiteral');
  if (named) yield named.value;
  for (const child of Object.values(node)) yield* specifiersIn(child);
}

/** The file or folder that holds `path` and stands beside the one that holds `other`. */
function siblingHolding(path: string, other: string): string {
  const [steps, otherSteps] = [path.split('/'), other.split('/')];
  const depth = steps.findIndex((step, index) => step !== otherSteps[index]);
  return steps.slice(0, depth + 1).join('/');
}

/** The imports that form cycles among the files and folders of any one folder. */
function findCycles(sources: Sources): string[] {
  const imports = Object.entries(sources).flatMap(([file, text]) =>
    [...specifiersIn(parseSync(text, { syntax: 'typescript' }))]
      .filter((specifier) => specifier.startsWith('.'))
      .map((specifier) => posix.join(posix.dirname(file), specifier))
      .map((target) => ({
        from: siblingHolding(file, target),
        to: siblingHolding(target, file),
        description: `${file} imports ${target}`,
      })),
  );
  const reachableFrom = (start: string) => {
    const reached = new Set([start]);
    for (const each of reached)
      for (const { from, to } of imports) if (from === each) reached.add(to);
    return reached;
  };
  return imports
    .filter(({ from, to }) => reachableFrom(to).has(from))
    .map(({ description }) => description)
    .sort();
}

const packages = ['packages', 'functions']
  .flatMap((parent) => readdirSync(join(root, parent)).map((name) => `${parent}/${name}`))
  .filter((folder) => existsSync(join(root, folder, 'src')));

test.each(packages)('imports run one way inside %s', (folder) => {
  const sources = readSources(join(root, folder, 'src'));
  expect(Object.keys(sources)).not.toEqual([]);
  expect(findCycles(sources)).toEqual([]);
});

test.each([
  "import { x } from '../a/two.ts';",
  "import type { X } from '../a/two.ts';",
  "export * from '../a/two.ts';",
  "export type { X } from '../a/two.ts';",
  "type X = import('../a/two.ts').X;",
  "const load = () => import('../a/two.ts');",
])('two folders are found to form a cycle, though no files do, through: %s', (statement) => {
  expect(findCycles({ 'a/one.ts': "import '../b/one.ts';", 'b/two.ts': statement })).toEqual([
    'a/one.ts imports b/one.ts',
    'b/two.ts imports a/two.ts',
  ]);
});

test('a longer cycle is found at a deeper level, without the imports that only lead to it', () => {
  expect(
    findCycles({
      'main.ts': "import './top/a/one.ts';",
      'top/a/one.ts': "import '../b/deep/one.ts'; import '../leaf.ts';",
      'top/b/two.ts': "import '../file.ts';",
      'top/file.ts': "import './a/two.ts';",
    }),
  ).toEqual([
    'top/a/one.ts imports top/b/deep/one.ts',
    'top/b/two.ts imports top/file.ts',
    'top/file.ts imports top/a/two.ts',
  ]);
});

test('neither a shared dependency nor a comment makes a cycle', () => {
  expect(
    findCycles({
      'main.ts': "import './a/one.ts'; import './b/one.ts';",
      'a/one.ts': "import '../b/one.ts'; import '../text.ts';",
      'b/one.ts': "import '../text.ts'; // import '../a/one.ts';",
    }),
  ).toEqual([]);
});
