import {
  type ControlPlane,
  eventually,
  installXrd,
  readManifests,
  startControlPlane,
} from '@crossplane-cortex/testkit';
import { afterAll, beforeAll, expect, test } from '@jest/globals';

let plane: ControlPlane;

async function can(user: string, request: string) {
  const { stdout } = await plane.kubectl(['auth', 'can-i', `--as=${user}`, ...request.split(' ')]);
  return stdout.trim() === 'yes';
}

beforeAll(async () => {
  plane = await startControlPlane();
  await plane.installCrds();
  await installXrd(plane.kube, readManifests('compositions/team-monitoring/definition.yaml')[0]);
  for (const role of readManifests('deploy/roles.yaml')) await plane.kube.apply(role);
  await plane.kube.createNamespace('own');
  for (const user of ['developer', 'author']) {
    await plane.kubectl([
      'create',
      'rolebinding',
      user,
      '-n',
      'own',
      `--clusterrole=cortex-${user}`,
      `--user=${user}`,
    ]);
  }
  await plane.kubectl([
    'create',
    'clusterrolebinding',
    'platform',
    '--clusterrole=cortex-platform',
    '--user=platform',
  ]);
  await eventually(async () => expect(await can('platform', 'list rulegroups')).toBe(true));
});
afterAll(() => plane.stop());

test.each([
  ['create teammonitorings -n own', ['developer', 'platform']],
  ['create teammonitorings -n other', ['platform']],
  ['get rulegroups -n own', ['developer', 'author', 'platform']],
  ['patch alertmanagerconfigs -n own', ['author', 'platform']],
  ['create tenantconfigs -n own', ['platform']],
  ['patch clusterproviderconfigs', ['platform']],
  ['patch rulegroups --subresource=status -n own', []],
  ['get secrets -n own', []],
])('%s is allowed to %j', async (request, allowed) => {
  const users = ['developer', 'author', 'platform'];
  const answers = await Promise.all(users.map((user) => can(user, request)));
  expect(users.filter((_, index) => answers[index])).toEqual(allowed);
});
