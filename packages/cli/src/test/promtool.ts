import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { describeError, Failure, type Io, systemErrorCode } from '../io.ts';

const HOW_TO_GET =
  'It comes with Prometheus: get it from https://prometheus.io/download/, or with brew install prometheus or apt install promtool (prometheus, before Debian 13). Put it on PATH, or give --promtool PATH';

/** Fields that older releases refuse. Each is tried out, since a build need not know its version. */
const TRIALS = {
  query_offset: { command: ['check', 'rules'], file: 'groups: [{name: a, query_offset: 1m}]' },
  start_timestamp: { command: ['test', 'rules'], file: 'tests: [{start_timestamp: 1}]' },
};

export interface Outcome {
  readonly passed: boolean;
  readonly stderr: string;
}

export interface Promtool {
  /** Such as `promtool 3.9.0`. */
  readonly name: string;
  /** Writes a temporary file, and gives its path. */
  write(content: string): Promise<string>;
  test(content: string): Promise<Outcome>;
  has(field: keyof typeof TRIALS): Promise<boolean>;
}

/** Throws Failure if there is none. Its temporary files are gone when `work` ends. */
export async function withPromtool<Result>(
  given: string | undefined,
  io: Io,
  work: (promtool: Promtool) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(io.env.TMPDIR || tmpdir(), 'crossplane-cortex-'));
  try {
    return await work(await promtoolIn(folder, given, io));
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function promtoolIn(folder: string, given: string | undefined, io: Io): Promise<Promtool> {
  const written = given ?? 'promtool';
  const program = basename(written) === written ? written : resolve(io.cwd, written);
  const run = async (args: readonly string[]): Promise<Outcome & { stdout: string }> => {
    // promtool keeps a database in TMPDIR, and leaves it behind when it fails.
    const env = { ...io.env, TMPDIR: folder };
    const child = spawn(program, args, { cwd: io.cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
    const [stdout, stderr] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]).catch((error: unknown) => {
      const isMissing = given === undefined && systemErrorCode(error) === 'ENOENT';
      const what = isMissing
        ? 'found no promtool'
        : `cannot run ${written}: ${describeError(error)}`;
      throw new Failure(
        `${what}. ${isMissing ? HOW_TO_GET : `The tests need promtool. ${HOW_TO_GET}`}`,
      );
    });
    if (child.signalCode) throw new Failure(`${written} was ended by ${child.signalCode}`);
    return { passed: child.exitCode === 0, stdout, stderr };
  };

  // The verdict is its exit code, so another program would pass every test.
  const { stdout, stderr } = await run(['--version']);
  const version = /^promtool, version (\S*)/m.exec(stdout + stderr)?.[1];
  if (version === undefined) throw new Failure(`${written} is not promtool. ${HOW_TO_GET}`);

  let files = 0;
  const write = async (content: string): Promise<string> => {
    const path = join(folder, `${++files}.yaml`);
    await writeFile(path, content);
    return path;
  };
  const tried = new Map<string, Promise<Outcome>>();
  return {
    name: `promtool ${version}`.trim(),
    write,
    test: async (content) => run(['test', 'rules', await write(content)]),
    has: async (field) => {
      const { command, file } = TRIALS[field];
      const trial = tried.get(field) ?? write(file).then((path) => run([...command, path]));
      tried.set(field, trial);
      return (await trial).passed;
    },
  };
}
