import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { JobStopped, Workers } from '../src/workers.ts';

const folder = mkdtempSync(join(tmpdir(), 'workers-'));
const script = join(folder, 'jobs.cjs');
writeFileSync(
  script,
  `const { threadId } = require('node:worker_threads');
  require(${JSON.stringify(createRequire(import.meta.url).resolve('workerpool'))}).worker({
    thread: () => threadId,
    fail: () => { throw new Error('a fault'); },
    // Counts its starts in the first cell, and spins until the second is set.
    spin: (cells) => { Atomics.add(cells, 0, 1); while (!Atomics.load(cells, 1)); return 'done'; },
    hoard: () => { for (const all = []; ; ) all.push({ each: [all.length] }); },
  });`,
);

const started = [];
function start(options = {}) {
  const workers = new Workers({ script, heapMiB: 32, largeBytes: 100, ...options });
  started.push(workers);
  return workers;
}
afterAll(async () => {
  await Promise.all(started.map((workers) => workers.stop()));
  rmSync(folder, { recursive: true });
});

const cells = () => new Int32Array(new SharedArrayBuffer(8));

test('a small job does not wait for a large one', async () => {
  const [workers, state] = [start(), cells()];
  const large = workers.run('spin', state, 101);
  expect(await workers.run('thread', undefined, 100)).toBeGreaterThan(0);
  Atomics.store(state, 1, 1);
  expect(await large).toBe('done');
});

test('nor for long behind small ones that turn out to be slow', async () => {
  const [workers, state] = [start({ quickMs: 2000 }), cells()];
  const slow = [workers.run('spin', state, 1), workers.run('spin', state, 1)];
  // Its own time must not run while it waits behind those two.
  expect(await workers.run('thread', undefined, 1)).toBeGreaterThan(0);
  Atomics.store(state, 1, 1);
  expect(await Promise.all(slow)).toEqual(['done', 'done']);
});

test('a job past the deadline is stopped', async () => {
  const stopped = start({ deadlineMs: 100 }).run('spin', cells(), 101);
  await expect(stopped).rejects.toEqual(new JobStopped('took longer than 0.1s'));
});

test('a job that needs too much memory fails alone', async () => {
  const workers = start();
  const [greedy, next] = [workers.run('hoard', 0, 101), workers.run('thread', 0, 101)];
  await expect(greedy).rejects.toEqual(new JobStopped('needed too much memory'));
  expect(await next).toBeGreaterThan(0);
});

test("a job's own error is passed on", async () => {
  const error = await start()
    .run('fail', 0, 1)
    .catch((thrown) => thrown);
  expect(error).not.toBeInstanceOf(JobStopped);
  expect(error.message).toBe('a fault');
});
