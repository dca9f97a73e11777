// Makes sure that no child process or temporary folder outlives this process.
import { type ChildProcess, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runInThisContext } from 'node:vm';

// Jest gives each test file a copy of `process`, which hears neither signals nor the exit.
const realProcess: NodeJS.Process = runInThisContext('process');
const fatalSignals: NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const removal = { recursive: true, force: true, maxRetries: 5 };

// No handler runs on SIGKILL or a crash. This script then sees its input close, and takes over.
const watchdogScript = `
  let last = '[[], []]';
  require('node:readline').createInterface({ input: process.stdin })
    .on('line', (line) => { last = line; })
    .on('close', () => {
      const [groups, folders] = JSON.parse(last);
      for (const group of groups) try { process.kill(-group, 'SIGKILL'); } catch {}
      for (const folder of folders) require('node:fs').rmSync(folder, ${JSON.stringify(removal)});
    });`;

const processGroups = new Set<number>();
const folders = new Set<string>();
let watchdog: ChildProcess | undefined;

interface TemporaryFolder {
  path: string;
  remove(): void;
}

export function createTemporaryFolder(name: string, parent: string = tmpdir()): TemporaryFolder {
  arm();
  const path = mkdtempSync(join(parent, `crossplane-cortex-${name}-`));
  folders.add(path);
  publish();
  return {
    path,
    remove: () => {
      rmSync(path, removal);
      folders.delete(path);
      publish();
    },
  };
}

/** Starts a child that leads its own process group, so that its own children end with it. */
export function spawnTracked(
  command: string,
  args: string[],
  options: { cwd?: string; env: NodeJS.ProcessEnv; uid?: number; gid?: number },
): ChildProcess {
  arm();
  const child = spawn(command, args, { ...options, detached: true });
  const { pid } = child;
  if (pid !== undefined) {
    processGroups.add(pid);
    child.once('exit', () => {
      killGroup(pid);
      processGroups.delete(pid);
      publish();
    });
  }
  publish();
  return child;
}

function killGroup(leader: number): void {
  try {
    realProcess.kill(-leader, 'SIGKILL');
  } catch {
    // The group is already empty.
  }
}

function arm(): void {
  if (watchdog) return;
  realProcess.on('exit', cleanUp);
  // A jest worker whose parent has been killed would otherwise run its tests to the end.
  if (realProcess.env.JEST_WORKER_ID) realProcess.on('disconnect', exitOrphaned);
  // First in line, so that later listeners which count their peers no longer see this one.
  for (const signal of fatalSignals) realProcess.prependListener(signal, cleanUpAndDie);
  watchdog = spawn(realProcess.execPath, ['--eval', watchdogScript], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: {},
  });
  watchdog.stdin?.on('error', () => {});
  watchdog.unref();
}

/** Tells the watchdog what there is to clean up, or dismisses it when there is nothing. */
function publish(): void {
  if (processGroups.size + folders.size > 0) {
    watchdog?.stdin?.write(`${JSON.stringify([[...processGroups], [...folders]])}\n`);
    return;
  }
  watchdog?.kill('SIGKILL');
  watchdog = undefined;
  realProcess.off('exit', cleanUp).off('disconnect', exitOrphaned);
  for (const signal of fatalSignals) realProcess.off(signal, cleanUpAndDie);
}

function cleanUp(): void {
  for (const group of processGroups) killGroup(group);
  for (const folder of folders) rmSync(folder, removal);
  processGroups.clear();
  folders.clear();
  publish();
}

function exitOrphaned(): void {
  realProcess.exit(1);
}

function cleanUpAndDie(signal: NodeJS.Signals): void {
  cleanUp();
  if (realProcess.listenerCount(signal) === 0) realProcess.kill(realProcess.pid, signal);
}
