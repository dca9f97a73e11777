import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, createServer } from 'node:tls';
import { createCertificateAuthority, createTemporaryFolder } from '@crossplane-cortex/testkit';
import { afterEach, expect, jest, test } from '@jest/globals';
import { listen, readKeyPair, reloadCertificates } from '../src/index.ts';

const host = '127.0.0.1';

afterEach(() => {
  jest.useRealTimers();
});

async function servedCertificate(port: number) {
  const socket = connect({ host, port, rejectUnauthorized: false });
  await once(socket, 'secureConnect');
  const { fingerprint256 } = socket.getPeerX509Certificate();
  socket.destroy();
  return fingerprint256;
}

test('a renewed certificate is served within a minute, and half a renewal changes nothing', async () => {
  const authority = await createCertificateAuthority();
  const issue = () => authority.issue({ commonName: 'server', usage: 'server' });
  const [old, renewed] = [await issue(), await issue()];
  const fingerprint = ({ cert }) => new X509Certificate(cert).fingerprint256;
  const folder = createTemporaryFolder('certificates');
  const mount = ({ cert, key }) => {
    writeFileSync(join(folder.path, 'tls.crt'), cert);
    writeFileSync(join(folder.path, 'tls.key'), key);
  };
  mount(old);
  const server = createServer(readKeyPair(folder.path), (socket) => socket.on('error', () => {}));
  const errors = [];
  const logger = { error: (_fields, message) => errors.push(message) };
  jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate', 'queueMicrotask'] });
  reloadCertificates(server, logger, () => server.setSecureContext(readKeyPair(folder.path)));
  try {
    const port = await listen(server, { host, port: 0 });
    mount({ cert: renewed.cert, key: old.key });
    jest.advanceTimersByTime(60_000);
    expect([await servedCertificate(port), errors.length]).toEqual([fingerprint(old), 1]);

    mount(renewed);
    jest.advanceTimersByTime(60_000);
    expect([await servedCertificate(port), errors.length]).toEqual([fingerprint(renewed), 1]);
  } finally {
    await once(server.close(), 'close');
    folder.remove();
  }
  expect(jest.getTimerCount()).toBe(0);
});
