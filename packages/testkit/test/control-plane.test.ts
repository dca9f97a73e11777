import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { eventually, readManifests, startControlPlane } from '../src/index.ts';

let plane: Awaited<ReturnType<typeof startControlPlane>>;
beforeAll(async () => {
  plane = await startControlPlane();
});
afterAll(() => plane?.stop());

const configMap = (name, data = {}, namespace = 'default') => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace },
  data,
});

describe('kube', () => {
  test('applies, patches, lists and deletes a manifest', async () => {
    const { kube } = plane;
    await kube.createNamespace('team');
    const manifest = configMap('settings', { a: '1', b: '2' }, 'team');
    await kube.apply(manifest);
    await kube.patch(manifest, { data: { a: 'edited', c: '3' } });
    const applied = await kube.apply({ ...manifest, data: { a: '1' } });
    expect(applied.data).toEqual({ a: '1', c: '3' });
    expect(await kube.list('v1', 'ConfigMap', 'team')).toEqual([applied]);
    expect(await kube.list('v1', 'ConfigMap')).toContainEqual(applied);
    await kube.delete(manifest);
    expect(await kube.get(manifest)).toBeUndefined();
  });

  test("a refusal carries the status and the server's message", async () => {
    await plane.kube.create(configMap('twice'));
    await expect(plane.kube.create(configMap('twice'))).rejects.toMatchObject({
      status: 409,
      message: expect.stringContaining('configmaps "twice" already exists'),
    });
  });

  test.each(['apply', 'create'])('%s refuses an unknown field', async (verb) => {
    await expect(plane.kube[verb]({ ...configMap('typo'), dta: {} })).rejects.toThrow('dta');
  });

  test('an unknown kind is an error, not an absent object', async () => {
    const ref = { apiVersion: 'example.org/v1', kind: 'Nothing', metadata: { name: 'a' } };
    await expect(plane.kube.get(ref)).rejects.toThrow('no kind Nothing');
  });
});

test('kubectl reads standard input and reports failure', async () => {
  const stdin = JSON.stringify(configMap('piped'));
  expect(await plane.kubectl(['create', '-f', '-'], { stdin })).toMatchObject({
    code: 0,
    stdout: 'configmap/piped created\n',
  });
  expect(await plane.kubectl(['get', 'configmap', 'absent'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('NotFound'),
  });
});

test("the provider has Crossplane's rights and no more, and its requests are recorded", async () => {
  await plane.installCrds();
  for (const crd of readManifests('crds')) {
    expect((await plane.kube.get(crd)).spec).toMatchObject({ names: crd.spec.names });
  }
  const kubeconfig = await plane.providerKubeconfig();
  const asProvider = (...args) => plane.kubectl(['--kubeconfig', kubeconfig, ...args]);
  const groups = '/apis/config.cortexmetrics.io/v1alpha1/namespaces/default/rulegroups';
  await asProvider('get', '--raw', groups);
  await asProvider('get', '--raw', `${groups}/a/status`);
  await asProvider('delete', '--raw', `${groups}/a`);
  await asProvider('get', '--raw', '/api/v1/secrets?watch=true&timeoutSeconds=1');
  await asProvider('get', '--raw', '/api/v1/namespaces');
  await asProvider('get', '--raw', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions');

  await eventually(async () => {
    expect((await plane.providerRequests()).filter(({ resource }) => resource)).toMatchObject([
      { verb: 'list', resource: 'rulegroups', namespace: 'default', code: 200 },
      { verb: 'get', resource: 'rulegroups', subresource: 'status', name: 'a', code: 404 },
      { verb: 'delete', resource: 'rulegroups', code: 403, uri: `${groups}/a` },
      { verb: 'watch', resource: 'secrets', code: 200 },
      { verb: 'list', resource: 'namespaces', code: 403 },
      { verb: 'list', resource: 'customresourcedefinitions', code: 403 },
    ]);
  });
});

test('objects survive a restart of the API server', async () => {
  const before = await plane.kube.apply(configMap('durable', { a: '1' }));
  await plane.restartApiServer();
  expect(await plane.kube.get(before)).toEqual(before);
});
