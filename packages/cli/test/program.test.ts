import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { cli, folder, repository } from './support.ts';

const program = fileURLToPath(new URL('../dist/cli.mjs', import.meta.url));
const MANY = 3000;
const input = `name: g\nrules:\n${Array.from({ length: MANY }, (_, at) => `- {alert: A${at}, expr: up, for: 5x}\n`).join('')}`;

test('a long result reaches a pipe whole', () => {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [program, 'validate', '-o', 'json', '-'],
    {
      input,
      encoding: 'utf8',
      maxBuffer: 2 ** 26,
    },
  );
  expect([status, stderr, JSON.parse(stdout).findings.length]).toEqual([1, '', MANY]);
});

test('a reader that leaves early causes no error', async () => {
  const child = spawn(process.execPath, [program, 'validate', '-o', 'json', '-']);
  child.stdin.end(input);
  child.stdout.once('data', () => child.stdout.destroy());
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect({ code, stderr }).toEqual({ code: 1, stderr: '' });
});

test.each([[[]], [['validate']], [['render']], [['import']], [['diff']]])(
  '%j has help with examples, and no credential',
  async (command) => {
    const { code, stdout } = await cli([...command, '--help'], {
      env: { CORTEX_API_KEY: 'HUNTER2' },
    });
    expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining('Examples:') });
    expect(stdout).not.toContain('HUNTER2');
  },
);

test('--version prints the version', () => {
  const { status, stdout } = spawnSync(process.execPath, [program, '--version'], {
    encoding: 'utf8',
  });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^\d+\.\d+\.\d+\n$/)]);
});

test.each([
  [[], 'Usage:'],
  [['valdate'], 'Did you mean validate?'],
  [['validate'], 'missing required argument'],
  [['import'], '--address and --id'],
  [['import', '--auth-token=HUNTER2'], "unknown option '--auth-token'\n"],
  [['import', '--id=a', '--address=cortex:9009'], '--address: must be an http or https URL'],
  [['import', '--id=a', '--key=b', '--authToken=c', '-'], 'not both'],
  [['import', '--namespace=Team', '-'], '--namespace must be'],
])('%j is a wrong call', async (argv, message) => {
  expect(await cli(argv)).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('the program holds the Composition, wherever it runs', async () => {
  const xr = join(repository, 'examples/all-options/xr.yaml');
  const { status, stdout } = spawnSync(process.execPath, [program, 'render', xr], {
    cwd: folder(),
    encoding: 'utf8',
  });
  const named = await cli(['render', xr, 'compositions/team-monitoring/composition.yaml'], {
    cwd: repository,
  });
  expect([status, stdout]).toEqual([0, named.stdout]);
});
