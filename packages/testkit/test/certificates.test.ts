import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer } from 'node:tls';
import { expect, test } from '@jest/globals';
import { createCertificateAuthority } from '../src/index.ts';

async function handshake(ca, certificate) {
  const server = createServer(certificate, (socket) => socket.end()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const socket = connect({ host: '127.0.0.1', port: server.address().port, ca });
  const outcome = await once(socket, 'secureConnect').then(
    () => 'trusted',
    (error) => error.code,
  );
  socket.destroy();
  server.close();
  return outcome;
}

test.each([
  [{}, 'trusted'],
  [{ expired: true }, 'CERT_HAS_EXPIRED'],
  [{ hosts: ['cortex.example'] }, 'ERR_TLS_CERT_ALTNAME_INVALID'],
  [{ usage: 'client', hosts: ['127.0.0.1'] }, 'INVALID_PURPOSE'],
])('a server certificate with %j is %s', async (request, outcome) => {
  const ca = await createCertificateAuthority();
  const certificate = await ca.issue({ commonName: 'server', usage: 'server', ...request });
  expect(await handshake(ca.cert, certificate)).toBe(outcome);
});

test("one authority does not vouch for another's certificate", async () => {
  const [ca, other] = [await createCertificateAuthority(), await createCertificateAuthority()];
  const certificate = await other.issue({ commonName: 'server', usage: 'server' });
  expect(await handshake(ca.cert, certificate)).toBe('UNABLE_TO_VERIFY_LEAF_SIGNATURE');
});

test('the crossplane profile signs leaves that Node mistakes for self-signed', async () => {
  const ca = await createCertificateAuthority({ profile: 'crossplane' });
  const certificate = await ca.issue({ commonName: 'function', usage: 'server' });
  const [root, leaf] = [new X509Certificate(ca.cert), new X509Certificate(certificate.cert)];
  expect(leaf.subject).toBe(root.subject);
  expect([root, leaf].map(({ serialNumber }) => Number(`0x${serialNumber}`))).toEqual([2022, 2022]);
  expect(leaf.verify(root.publicKey)).toBe(true);
  expect(await handshake(ca.cert, certificate)).toBe('DEPTH_ZERO_SELF_SIGNED_CERT');
});
