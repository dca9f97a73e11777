// `RELEASE_CHECKOUT=<built checkout> npm run record-release` writes e2e/released/v<its version>/.
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from '@jest/globals';
import { World } from '../support/world.ts';
import { readMetrics } from './metrics.ts';
import { RECORDS, readJson, subfolders } from './records.ts';
import { compositionFor, renderExample } from './rendering.ts';
import { compileConsumer, readConditionReasons, readDefinitions, readSurface } from './surface.ts';

if (!process.env.RELEASE_CHECKOUT)
  throw new Error(
    'Set RELEASE_CHECKOUT to a checkout of the release, after `npm run build` there.',
  );
const checkout = resolve(process.env.RELEASE_CHECKOUT);
const folder = join(RECORDS, `v${readJson(checkout, 'package.json').version}`);
const world = new World({ checkout });

function save(name: string, record: unknown) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), JSON.stringify(record));
}

test('definitions, flags, annotations and exports', async () => {
  save('definitions.json', readDefinitions(checkout));
  save('surface.json', await readSurface(checkout));
});

test('condition reasons', async () => {
  const reasons = await readConditionReasons(checkout);
  // v0.1.0 exports no list. Its record was read from its source, and is left as it is.
  if (reasons) save('conditions.json', reasons);
  expect(existsSync(join(folder, 'conditions.json'))).toBe(true);
});

test("consumer.ts, which you write to use what is new in the release's client", async () => {
  const result = await compileConsumer(checkout, join(folder, 'consumer.ts'));
  expect(result).toMatchObject({ code: 0, stdout: '' });
});

test('metrics', async () => {
  const metrics = await readMetrics(world, checkout);
  expect(Object.keys(metrics).filter((name) => !metrics[name].hasSeries)).toEqual([]);
  save('metrics.json', metrics);
});

test.each(subfolders(join(checkout, 'examples')))('the example %s', async (name) => {
  const source = join(checkout, 'examples', name);
  const example = join(folder, 'examples', name);
  const composition = join(example, 'composition.yaml');
  for (const file of ['xr.yaml', 'setup.yaml']) cpSync(join(source, file), join(example, file));
  cpSync(compositionFor(source, checkout), composition);
  save(
    `examples/${name}/rendered.json`,
    await renderExample(world, checkout, example, composition),
  );
});
