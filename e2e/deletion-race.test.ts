import { createCertificateAuthority, eventually, serve } from '@crossplane-cortex/testkit';
import { expect } from '@jest/globals';
import { API_VERSION } from './support/team.ts';
import { World } from './support/world.ts';

const world = new World({ startsProvider: false });

/**
 * The API server looks for finalizers first, then asks its webhooks, and then deletes without looking
 * again. So a webhook that takes its time lets a finalizer arrive too late.
 */
async function holdDeletions() {
  const authority = await createCertificateAuthority();
  const held = new Set<string>();
  let release!: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const review = async ({ body }) => {
    const { apiVersion, kind, request } = JSON.parse(body);
    if (!request.dryRun) {
      held.add(request.name);
      await released;
    }
    const response = { uid: request.uid, allowed: !request.dryRun };
    const headers = { 'content-type': 'application/json' };
    return { status: 200, headers, body: JSON.stringify({ apiVersion, kind, response }) };
  };
  const tls = await authority.issue({ commonName: 'slow', usage: 'server' });
  const { url } = await world.own(serve(review, tls));
  const [group, version] = API_VERSION.split('/');
  await world.kube.apply({
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingWebhookConfiguration',
    metadata: { name: 'slow' },
    webhooks: [
      {
        name: 'slow.example.com',
        clientConfig: { url, caBundle: btoa(authority.cert) },
        rules: [
          { apiGroups: [group], apiVersions: [version], operations: ['DELETE'], resources: ['*'] },
        ],
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        timeoutSeconds: 30,
      },
    ],
  });
  return { held, release };
}

world.soloScenario(
  'what is deleted just as it gets its finalizer leaves nothing in Cortex',
  async (team) => {
    await team.tenantConfig();
    const resources = [await team.ruleGroup('g'), await team.alertmanagerConfig('base')];
    const { held, release } = await holdDeletions();
    const dryRun = ['delete', 'rulegroup', 'g', '-n', team.name, '--dry-run=server'];
    await eventually(async () => expect((await world.plane.kubectl(dryRun)).code).toBe(1));

    const deletions = resources.map((each) => world.kube.delete(each));
    await eventually(() => expect(held.size).toBe(2));
    await world.startProvider();
    for (const each of resources) await team.ready(each);
    release();
    await Promise.all(deletions);

    expect(await Promise.all(resources.map((each) => world.kube.get(each)))).toEqual([
      undefined,
      undefined,
    ]);
    await eventually(async () =>
      expect([await team.cortex.groupNames(), await team.cortex.webhookUrls()]).toEqual([[], []]),
    );
    // Nothing of the old resource stands in the way of a new one.
    await team.ready(await team.ruleGroup('other', { groupName: 'g', interval: '2m' }));
  },
);

world.soloScenario('what has had its finalizer removed by hand stays in Cortex', async (team) => {
  await team.tenantConfig();
  const group = await team.ready(await team.ruleGroup('g'));
  team.proxy.intercept(({ method }) =>
    method === 'DELETE' ? { status: 401, body: '' } : undefined,
  );
  await world.kube.delete(group);
  await team.failing(group, /401/);
  await world.kube.patch(group, { metadata: { finalizers: null } });
  await team.gone(group);
  // By now the provider has seen it go, since one watch brings both.
  await team.ready(await team.ruleGroup('later'));
  team.proxy.intercept(undefined);
  await team.polls(3);
  expect(await team.cortex.groupNames()).toEqual(['ns g', 'ns later']);
});
