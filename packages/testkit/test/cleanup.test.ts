import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { build } from 'esbuild';
import { eventually } from '../src/index.ts';

// Starts a server that has a child of its own, prints both pids, and ends as it is told to.
const parentSource = `
  import { createTemporaryFolder } from '../src/system/cleanup.ts';
  import { startDaemon } from '../src/system/processes.ts';
  const cwd = createTemporaryFolder('test').path;
  const daemon = startDaemon('sh', ['sh', '-c', 'touch data; sleep 600 & echo $!; wait'], { cwd });
  const grandchild = await daemon.waitUntil(() => /^(\\d+)\\n/.exec(daemon.output())[1]);
  console.log(JSON.stringify([daemon.pid, Number(grandchild)]));
  for await (const order of process.stdin) if (String(order) === 'throw') throw new Error();
`;

const scratch = mkdtempSync(join(tmpdir(), 'cleanup-test-'));
const outfile = join(scratch, 'parent.mjs');
beforeAll(() => {
  const stdin = {
    contents: parentSource,
    resolveDir: fileURLToPath(new URL('.', import.meta.url)),
  };
  return build({ stdin, outfile, bundle: true, platform: 'node', format: 'esm' });
});
afterAll(() => rmSync(scratch, { recursive: true }));

function running(pids) {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,stat='], { encoding: 'utf8' });
  return pids.filter((pid) => new RegExp(`^ *${pid} +[^Z ]`, 'm').test(table));
}

test.each([
  ['return', [0, null]],
  ['throw', [1, null]],
  ['SIGINT', [null, 'SIGINT']],
  ['SIGTERM', [null, 'SIGTERM']],
  ['SIGHUP', [null, 'SIGHUP']],
  ['SIGKILL', [null, 'SIGKILL']],
])('no process or folder is left after %s', async (ending, exit) => {
  const TMPDIR = mkdtempSync(join(scratch, 'tmp-'));
  const parent = spawn(process.execPath, [outfile], { env: { ...process.env, TMPDIR } });
  const pids = JSON.parse((await once(createInterface(parent.stdout), 'line'))[0]);
  expect([running(pids).length, readdirSync(TMPDIR).length]).toEqual([2, 1]);

  if (ending.startsWith('SIG')) parent.kill(ending);
  else parent.stdin.end(ending);
  expect(await once(parent, 'exit')).toEqual(exit);
  if (ending !== 'SIGKILL') expect(readdirSync(TMPDIR)).toEqual([]);
  await eventually(() => expect([...running(pids), ...readdirSync(TMPDIR)]).toEqual([]));
});
