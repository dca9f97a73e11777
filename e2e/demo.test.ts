import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { eventually } from '@crossplane-cortex/testkit';
import { afterEach, expect, test } from '@jest/globals';

function processes() {
  const { stdout } = spawnSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' });
  return [...stdout.matchAll(/(\d+) +(\d+) +[^Z\s]/g)].map(([, pid, parent]) => ({
    pid: Number(pid),
    parent: Number(parent),
  }));
}

const demos = [];
// A demo that is kept up would outlive a test that fails.
afterEach(() => {
  for (const child of demos.splice(0)) child.kill();
});

function startDemo(...args: string[]) {
  const scratch = mkdtempSync(join(tmpdir(), 'demo-test-'));
  const program = fileURLToPath(new URL('../packages/testkit/dist/demo.mjs', import.meta.url));
  const child = spawn(process.execPath, [program, ...args], {
    env: { ...process.env, TMPDIR: scratch },
  });
  demos.push(child);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output += chunk;
    });
  }
  const started = new Set<number>();
  const watcher = setInterval(() => {
    for (const { pid, parent } of processes()) if (parent === child.pid) started.add(pid);
  }, 200).unref();
  async function expectNothingLeft() {
    clearInterval(watcher);
    // At least etcd, the API server, the function and the provider.
    expect(started.size).toBeGreaterThanOrEqual(4);
    const left = () => processes().filter(({ pid }) => started.has(pid));
    await eventually(() => expect([left(), readdirSync(scratch)]).toEqual([[], []]));
    rmSync(scratch, { recursive: true });
  }
  return { child, exit: once(child, 'close'), output: () => output, expectNothingLeft };
}

test('the demo shows the whole path, and leaves nothing behind', async () => {
  const demo = startDemo();
  const [code] = await demo.exit;
  expect(demo.output()).toMatch(
    /Using .*Cortex.*\d+ +NoFailures +True +(False|Unknown) +True +True.*ErrorBudgetBurn \(critical\).*alert +QueueStuck.*put it back.*Rule groups: none/s,
  );
  expect(code).toBe(0);
  await demo.expectNothingLeft();
});

test('with --keep it stays up until Ctrl-C', async () => {
  const demo = startDemo('--keep');
  const [, kubeconfig] = await eventually(
    () => {
      expect(demo.output()).toMatch(/Ctrl-C/);
      return /KUBECONFIG=(\S+)/.exec(demo.output());
    },
    { timeoutMs: 120_000 },
  );
  expect(existsSync(kubeconfig)).toBe(true);
  demo.child.kill('SIGINT');
  await demo.exit;
  await demo.expectNothingLeft();
});
