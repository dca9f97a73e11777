import { createServer } from 'node:net';
import { expect, test } from '@jest/globals';
import { findFreePort, listenOnLoopback, retryOnPortClash } from '../src/system/ports.ts';
import { startDaemon } from '../src/system/processes.ts';

const never = () => {
  throw new Error('not ready');
};

test('a server that exits while starting fails the wait with its output', async () => {
  const daemon = startDaemon('server', ['sh', '-c', 'echo bad flag >&2; exit 3']);
  await expect(daemon.waitUntil(never)).rejects.toThrow(/server exited with code 3.*bad flag/s);
  expect(await daemon.stop('SIGTERM')).toBe(3);
});

test('a missing binary fails the wait', async () => {
  await expect(startDaemon('server', ['./absent']).waitUntil(never)).rejects.toThrow('ENOENT');
});

test('a port that was taken meanwhile leads to another try', async () => {
  const squatter = createServer();
  const ports = [await listenOnLoopback(squatter), await findFreePort()];
  const daemon = await retryOnPortClash(async () => {
    const script = `net.createServer().listen(${ports.shift()}, '127.0.0.1', () => console.log('up'))`;
    const attempt = startDaemon('server', [process.execPath, '--eval', script]);
    await attempt.waitUntil(() => expect(attempt.output()).toBe('up\n'));
    return attempt;
  });
  squatter.close();
  expect([ports, await daemon.stop('SIGTERM')]).toEqual([[], 128 + 15]);
});
