import { describe, expect, test } from '@jest/globals';
import {
  canonicalContent,
  contentSizeInSteps,
  mergeContent,
  mergeDocument,
  mergeInSteps,
  renderPart,
  splitDocument,
  splitInSteps,
} from '../src/index.ts';
import { finish } from '../src/steps.ts';
import { readYaml } from '../src/yaml/read.ts';
import { readWrittenYaml } from '../src/yaml/read-written.ts';
import { canonicalYaml, writeYaml } from '../src/yaml/write.ts';

const LIMITS = { maxCharacters: 100_000, maxNodes: 1000, maxDepth: 10 };
const laidOut = (text: string) => writeYaml(readYaml(text, { ...LIMITS, maxDepth: 100 }).root);
const inPieces = (text: string, limits = LIMITS) => finish(readWrittenYaml(text, limits, 8));

describe('reading our own layout in pieces', () => {
  test.each([
    ['lists in lists', 'a: [[1, [2, 3]], [], [{b: [4, 5], c: {}}]]'],
    ['a long key above a block', `{? ${'k'.repeat(1200)} : [1, 2], z: 1}`],
    ['a long key above a scalar', `a: [{? ${'k'.repeat(1200)} : v, z: [1]}]`],
    ['keys that look like indicators', 'a: {":b": [1], "- c": 2, "? d": {e: f}}'],
    ['merge keys and aliases', 'a: &a {b: [1, 2]}\nc: {<<: *a, d: 3}'],
  ])('takes %s', (_what, source) => {
    const root = inPieces(`# a comment\n${laidOut(source)}`);
    expect(canonicalYaml(root)).toBe(canonicalYaml(readYaml(source, LIMITS).root));
  });

  test.each([
    ['a quoted text of several lines', 'a:\n  - "one\n  - two"\n  - three\n'],
    ['a block scalar that looks like a list', 'a: |\n  - one\n  - two\n'],
    ['an alias', 'a: &x\n  - one\nb: *x\n'],
    ['a second document', 'a: one\n---\nb: two\n'],
    ['a comment that Go ends early', '# c\u0085b: two\na: one\n'],
    ['too many levels', laidOut(`a: ${'['.repeat(10)}x, y${']'.repeat(10)}`)],
    ['too many nodes', `a:\n${'  - x\n'.repeat(1000)}`],
  ])('leaves %s to the whole reader', (_what, text) => {
    expect(inPieces(text)).toBeUndefined();
  });
});

describe('a large document', () => {
  // One route holds most of a part, so cutting only between the document's own items would not do.
  const routes = Array.from({ length: 3000 }, (_, index) => ({ matchers: [`n="${index}"`] }));
  const alertmanagerConfig = JSON.stringify({
    route: { receiver: 'r', routes },
    receivers: [{ name: 'r' }],
  });
  const parts = ['a', 'b'].map((team) =>
    renderPart(`${team}/config`, { scope: { team }, alertmanagerConfig }, new Map()),
  );
  const assembly = { cluster: 'c', parts };

  test.each([
    ['measured', 4, () => contentSizeInSteps(mergeContent(assembly))],
    ['merged', 4, () => mergeInSteps(assembly)],
    ['split', 16, () => splitInSteps(mergeDocument(assembly))],
  ])('is %s in many steps', (_how, least, steps) => {
    expect([...steps()].length).toBeGreaterThanOrEqual(least);
  });

  test('comes apart alike after someone has changed its layout', () => {
    const document = mergeDocument(assembly);
    const edited = { ...document, config: `${document.config}# seen\n` };
    for (const stored of [document, edited].map(splitDocument)) {
      expect(stored.intact).toBe(true);
      expect(stored.parts.map(canonicalContent)).toEqual(parts.map(canonicalContent));
    }
  });
});
