import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { World } from '../support/world.ts';
import { definitionBreaks, removals } from './compare.ts';
import { readMetrics } from './metrics.ts';
import { readJson, releases, subfolders, THIS_CHECKOUT } from './records.ts';
import { compositionFor, renderExample } from './rendering.ts';
import {
  compileConsumer,
  ownCode,
  programsOf,
  readConditionReasons,
  readDefinitions,
  readSurface,
} from './surface.ts';

/** Differences from a release that correct a wrong result, which is no break. Each needs its reason. */
const CORRECTIONS = {
  'v0.1.0': {
    // It showed a frozen "Active" for an XR that was refused and had nothing in Cortex.
    definitions: [expect.stringMatching(/^teammonitorings\S*additionalPrinterColumns.*HEALTH/)],
    // A short outage of the API server restarted the leader.
    surface: [
      expect.stringMatching(/--leader-election-lease-duration\.default: was "15s", is "60s"$/),
    ],
  },
};

describe.each(releases)('the surface of $name', ({ name, folder }) => {
  test('no CRD, XRD or input is removed or narrowed', () => {
    const released = readJson(folder, 'definitions.json');
    expect(definitionBreaks(released, readDefinitions(THIS_CHECKOUT))).toEqual(
      CORRECTIONS[name]?.definitions ?? [],
    );
  });

  test("flags, annotations, the CLI's JSON and the client's exports are all there", async () => {
    const released = readJson(folder, 'surface.json');
    expect(removals(released, await readSurface(THIS_CHECKOUT))).toEqual(
      CORRECTIONS[name]?.surface ?? [],
    );
  });

  test('a program that uses its client still compiles', async () => {
    const result = await compileConsumer(THIS_CHECKOUT, join(folder, 'consumer.ts'));
    expect(result).toMatchObject({ code: 0, stdout: '' });
  });

  test('each condition keeps its reasons', async () => {
    const released = readJson(folder, 'conditions.json');
    expect(removals(released, await readConditionReasons(THIS_CHECKOUT))).toEqual([]);
  });

  test("each condition type and reason is in a program's code, and not only in the list", () => {
    const programs = programsOf(THIS_CHECKOUT);
    const unused = Object.entries(readJson(folder, 'conditions.json')).flatMap(([kind, types]) => {
      const program = kind === 'TeamMonitoring' ? 'function-team-monitoring' : 'provider-cortex';
      const code = ownCode(programs[program]);
      const isUsed = (word: string) => new RegExp(`"${word}"|\\b${word}: `).test(code);
      return Object.entries(types)
        .flat(2)
        .filter((word) => !isUsed(word))
        .map((word) => `${kind} ${word}`);
    });
    expect(unused).toEqual([]);
  });
});

describe.each(releases)('what the programs of $name put out', ({ folder }) => {
  const world = new World();

  test('each metric keeps its type and labels', async () => {
    const released = readJson(folder, 'metrics.json');
    expect(removals(released, await readMetrics(world, THIS_CHECKOUT))).toEqual([]);
  });

  describe.each(subfolders(join(folder, 'examples')))('the example %s', (name) => {
    const example = join(folder, 'examples', name);
    test.each([
      ['the released', join(example, 'composition.yaml')],
      ["today's", compositionFor(example, THIS_CHECKOUT)],
    ])('keeps its names and group keys with %s Composition', async (_, composition) => {
      const rendered = await renderExample(world, THIS_CHECKOUT, example, composition);
      expect(removals(readJson(example, 'rendered.json'), rendered)).toEqual([]);
    });
  });
});
