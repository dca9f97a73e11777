import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  type CertificateAuthority,
  createCertificateAuthority,
  eventually,
  type Program,
  readManifests,
  runFunction,
  startFunction,
} from '@crossplane-cortex/testkit';
import { Ready, Severity } from '@crossplane-org/function-sdk-typescript';
import { afterAll, beforeAll, expect, test } from '@jest/globals';

const { input } = readManifests('compositions/team-monitoring/composition.yaml')[0].spec
  .pipeline[0];
const [xr] = readManifests('examples/team-monitoring/xr.yaml');
const request = { meta: { tag: 'tag' }, observed: { composite: { resource: xr } }, input };
const folder = mkdtempSync(join(tmpdir(), 'function-certificates-'));
const CLIENT = { commonName: 'crossplane', usage: 'client' } as const;

let authority: CertificateAuthority;
let secure: Program & { address: string };
let insecure: Program & { address: string };

beforeAll(async () => {
  authority = await createCertificateAuthority({ profile: 'crossplane' });
  const { cert, key } = await authority.issue({ commonName: 'function', usage: 'server' });
  for (const [name, text] of Object.entries({
    'tls.crt': cert,
    'tls.key': key,
    'ca.crt': authority.cert,
  })) {
    writeFileSync(join(folder, name), text);
  }
  [secure, insecure] = await Promise.all([
    startFunction({ args: [], env: { TLS_SERVER_CERTS_DIR: folder } }),
    startFunction(),
  ]);
});
afterAll(async () => {
  rmSync(folder, { recursive: true });
  expect(await Promise.all([secure.stop(), insecure.stop()])).toEqual([0, 0]);
});

test("Crossplane's client certificate is served", async () => {
  const tls = { ca: authority.cert, ...(await authority.issue(CLIENT)) };
  const response = await runFunction(secure.address, request, { tls });
  expect(response.meta.tag).toBe('tag');
  expect(Object.values(response.desired.resources).map(({ ready }) => ready)).toEqual(
    Array(6).fill(Ready.READY_FALSE),
  );
});

test.each([
  ['no certificate', async () => ({}), /has no certificate/],
  [
    "another Crossplane's",
    async () => (await createCertificateAuthority({ profile: 'crossplane' })).issue(CLIENT),
    /no current authority/,
  ],
  ["a server's", () => authority.issue({ ...CLIENT, usage: 'server' }), /not for clients/],
  ['an expired one', () => authority.issue({ ...CLIENT, expired: true }), /has expired/],
])('a client with %s is refused', async (_name, certificate, reason) => {
  await expect(runFunction(secure.address, request, { tls: await certificate() })).rejects.toThrow(
    /UNAVAILABLE|CANCELLED|INTERNAL/,
  );
  await eventually(() => expect(secure.output()).toMatch(reason));
});

test('plaintext is served only under --insecure', async () => {
  await expect(runFunction(secure.address, request)).rejects.toThrow(/UNAVAILABLE/);
  await expect(startFunction({ args: [], env: { TLS_SERVER_CERTS_DIR: '' } })).rejects.toThrow(
    /--insecure/,
  );
});

test('a port that is taken is a failure', async () => {
  await expect(
    startFunction({ args: ['--insecure', `--address=${insecure.address}`] }),
  ).rejects.toThrow(/EADDRINUSE/);
});

test("other functions' resources and context pass through, past 4 MiB", async () => {
  const other = {
    resource: { kind: 'ConfigMap', data: { big: 'x'.repeat(5 << 20) } },
    ready: 'READY_TRUE',
  };
  const desired = { composite: { resource: { status: { theirs: [1] } } }, resources: { other } };
  const response = await runFunction(insecure.address, {
    ...request,
    desired,
    context: { a: ['b'] },
  });
  expect(response.desired.resources.other).toMatchObject({ ...other, ready: Ready.READY_TRUE });
  expect(response.desired.composite.resource.status.theirs).toEqual([1]);
  expect(response.context).toEqual({ a: ['b'] });
});

test('a bad XR gives one Fatal result', async () => {
  const resource = { ...xr, spec: { ruleGroups: [{ name: 'a' }], notifications: [{}] } };
  const { results } = await runFunction(insecure.address, {
    ...request,
    observed: { composite: { resource } },
  });
  expect(results).toEqual([
    expect.objectContaining({
      severity: Severity.SEVERITY_FATAL,
      message: expect.stringMatching(/ruleGroups\[0\]\.rules.*notifications\[0\]\.name/),
    }),
  ]);
});
