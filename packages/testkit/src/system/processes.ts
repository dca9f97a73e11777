import { accessSync, constants as fileConstants, statSync } from 'node:fs';
import { Socket } from 'node:net';
import { constants } from 'node:os';
import { delimiter, resolve } from 'node:path';
import { eventually } from '../eventually.ts';
import { spawnTracked } from './cleanup.ts';

const startTimeoutMs = 120_000;
const stopTimeoutMs = 60_000;

interface ProcessOptions {
  cwd?: string;
  /** Added to this process's environment. An undefined value removes the variable. */
  env?: NodeJS.ProcessEnv;
}

export interface CommandResult {
  code: number;
  stdout: string;
  stderr: string;
}

export interface Daemon {
  pid: number;
  /** Standard output and error so far, interleaved. */
  output(): string;
  /** Retries `check` until it passes. If the process ends first, fails with its last output. */
  waitUntil<T>(check: () => T | Promise<T>): Promise<T>;
  /** Resolves to the exit code, which is 128 plus the signal's number if a signal ended it. */
  stop(signal: NodeJS.Signals): Promise<number>;
}

function exitCode(code: number | null, signal: NodeJS.Signals | null): number {
  return code ?? 128 + (signal ? constants.signals[signal] : 0);
}

/** Runs a command to its end. A failing exit code is a result, not an error. */
export function runCommand(
  command: string,
  args: string[],
  { stdin, cwd, env }: ProcessOptions & { stdin?: string } = {},
): Promise<CommandResult> {
  return new Promise((done, fail) => {
    const child = spawnTracked(command, args, { cwd, env: { ...process.env, ...env } });
    const stdout: string[] = [];
    const stderr: string[] = [];
    child.stdout?.setEncoding('utf8').on('data', (text: string) => stdout.push(text));
    child.stderr?.setEncoding('utf8').on('data', (text: string) => stderr.push(text));
    // A command may exit without reading its input.
    child.stdin?.on('error', () => {}).end(stdin);
    child.once('error', fail).once('close', (code, signal) => {
      done({ code: exitCode(code, signal), stdout: stdout.join(''), stderr: stderr.join('') });
    });
  });
}

/** Runs a command that must succeed, and returns its standard output. */
export async function outputOf(
  command: string,
  args: string[],
  options?: ProcessOptions,
): Promise<string> {
  const { code, stdout, stderr } = await runCommand(command, args, options);
  if (code === 0) return stdout;
  throw new Error(`${command} ${args.join(' ')} exited with code ${code}:\n${stdout}${stderr}`);
}

/** Starts a server in the background. It does not keep this process alive, and ends with it. */
export function startDaemon(
  name: string,
  [command, ...args]: [string, ...string[]],
  { cwd, env, uid }: ProcessOptions & { uid?: number } = {},
): Daemon {
  const child = spawnTracked(command, args, {
    cwd,
    env: { ...process.env, ...env },
    uid,
    gid: uid,
  });
  let output = '';
  let code: number | undefined;
  const record = (text: string): void => {
    output += text;
  };
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', record);
    if (stream instanceof Socket) stream.unref();
  }
  child.on('error', (error) => record(`${error.message}\n`)).unref();
  const closed = new Promise<number>((done) => {
    child.once('close', (closeCode, signal) => {
      code = exitCode(closeCode, signal);
      done(code);
    });
  });
  const failure = (what: string): Error =>
    new Error(`${name} ${what}. Its last output:\n${output.split('\n').slice(-30).join('\n')}`);

  async function waitUntil<T>(check: () => T | Promise<T>): Promise<T> {
    const attempt = async (): Promise<{ value: T } | undefined> =>
      code === undefined ? { value: await check() } : undefined;
    const passed = await eventually(attempt, { timeoutMs: startTimeoutMs }).catch((error) => {
      throw failure(`did not become ready (${error})`);
    });
    if (!passed) throw failure(`exited with code ${code}`);
    return passed.value;
  }

  async function stop(signal: NodeJS.Signals): Promise<number> {
    // The timer also keeps this process alive until the child has gone.
    const timer = setTimeout(() => child.kill('SIGKILL'), stopTimeoutMs);
    if (child.pid !== undefined) child.kill(signal);
    return closed.finally(() => clearTimeout(timer));
  }

  return { pid: child.pid ?? Number.NaN, output: () => output, waitUntil, stop };
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, fileConstants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The first executable called `name` in a list of folders that is written like PATH. */
export function findExecutable(name: string, searchPath: string = ''): string | undefined {
  const folders = searchPath.split(delimiter).filter((folder) => folder !== '');
  return folders.map((folder) => resolve(folder, name)).find(isExecutable);
}
