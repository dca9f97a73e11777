import {
  eventually,
  manifestOfInput,
  OVERSIZED_INPUTS,
  readManifests,
  runFunction,
  startFunction,
} from '@crossplane-cortex/testkit';
import { beforeAll, expect, test } from '@jest/globals';
import { conditionOf, RULE, type Team, webhookConfig } from './support/team.ts';
import { World } from './support/world.ts';

const world = new World();
const FATAL = 1;
const SKIP = { 'cortexmetrics.io/skip-validation': 'true' };
const { input } = readManifests('compositions/team-monitoring/composition.yaml')[0].spec
  .pipeline[0];
let fn: Awaited<ReturnType<typeof startFunction>>;

beforeAll(async () => {
  fn = await world.own(startFunction());
});

/** Another team in the same tenant, which edits a group and its routes. */
async function bystanderOf(team: Team) {
  const other = await team.neighbour();
  await other.tenantConfig({ tenantId: team.name });
  return async (version: string) => {
    const url = `http://127.0.0.1:1/${version}`;
    const edits = await Promise.all([
      other.ruleGroup('other', { rules: [{ ...RULE, labels: { version } }] }),
      other.alertmanagerConfig('other', {
        scope: { team: 'other' },
        alertmanagerConfig: webhookConfig(url),
      }),
    ]);
    await Promise.all(edits.map((each) => other.ready(each)));
    expect((await team.cortex.group('other')).rules[0].labels).toEqual({ version });
    await eventually(async () => expect(await team.cortex.webhookUrls()).toContain(url));
  };
}

for (const oversized of OVERSIZED_INPUTS.filter(({ kind }) => kind !== 'TeamMonitoring')) {
  const { name, kind, content, refusal } = oversized;
  world.scenario(`${name}: refused, and costs nothing that worked`, async (team) => {
    await team.tenantConfig();
    const edit = await bystanderOf(team);
    const good = await team.ready(
      await (kind === 'RuleGroup'
        ? team.ruleGroup('large')
        : team.alertmanagerConfig('large', { scope: content.scope })),
    );
    const metadata = { name: 'large', namespace: team.name, annotations: SKIP };
    await world.kube.apply(manifestOfInput(oversized, metadata));
    await edit('meanwhile');

    const refused = await team.failing(good, refusal);
    expect(conditionOf(refused, 'SpecValid')).toMatchObject({
      status: 'False',
      message: expect.stringMatching(/\[limit-exceeded\]$/),
    });
    expect(conditionOf(refused, 'Ready').status).toBe('True');
    if (kind === 'RuleGroup') expect((await team.cortex.group('large')).rules).toEqual([RULE]);
    else expect(await team.cortex.webhookUrls()).toContain('http://127.0.0.1:1/large');

    await team.remove(good);
    expect(await team.cortex.groupNames()).toEqual(['ns other']);
    await eventually(async () =>
      expect(await team.cortex.webhookUrls()).toEqual(['http://127.0.0.1:1/meanwhile']),
    );
  });
}

world.scenario(
  'a Secret that is filled in too often is refused, and not measured',
  async (team) => {
    await team.tenantConfig();
    const edit = await bystanderOf(team);
    await team.secret('long', { text: 'x'.repeat(500_000) });
    const uses = Array(5000).fill('$(TEXT)').join('');
    const large = await team.alertmanagerConfig('large', {
      scope: { team: 'large' },
      alertmanagerConfig: webhookConfig(`http://127.0.0.1:1/${uses}`),
      variables: [{ name: 'TEXT', secretKeyRef: { name: 'long', key: 'text' } }],
    });
    await edit('meanwhile');
    const refused = await team.failing(
      large,
      /spec\.forProvider\.variables\[0\]: .*limit-exceeded/,
    );
    expect(conditionOf(refused, 'Synced').message.match(/\d[\d,]{3,}\d/g)).toEqual(['2,097,152']);
  },
);

world.scenario('what an earlier release stored past a limit keeps running', async (team) => {
  await team.tenantConfig();
  const edit = await bystanderOf(team);
  const count = 5001;
  const fragment = (routes: number) =>
    team.alertmanagerConfig('large', {
      scope: { team: 'large' },
      alertmanagerConfig: `route: {receiver: r, routes: [${Array(routes).fill('{group_wait: 77s}')}]}\nreceivers: [{name: r}]`,
    });
  const labels = { long: 'v'.repeat(100_000) };
  const rules = Array.from({ length: 22 }, (_, index) => ({ ...RULE, alert: `A${index}` }));
  await team.ready(await fragment(1));
  await team.ready(await team.ruleGroup('large', { interval: '1d' }));

  // The resources have their claims. Now the specs and Cortex become as that release left them.
  const large = [await fragment(count), await team.ruleGroup('large', { labels, rules })];
  for (const each of large) await team.failing(each, /limit-exceeded/);
  const { text } = await team.cortex.alertmanager();
  await team.cortex.setAlertmanager(text.replace(/.*77s\n/, (line) => line.repeat(count)));
  const stored = rules.map((rule) => ({ ...rule, labels }));
  await team.cortex.setGroup({ name: 'large', interval: '1d', rules: stored });

  await edit('meanwhile');
  await team.polls(2);
  for (const each of large) await team.until(each, 'Ready', { status: 'True' });
  expect((await team.cortex.alertmanager()).text.match(/77s/g)).toHaveLength(count);
  expect((await team.cortex.group('large')).rules).toHaveLength(rules.length);
});

for (const oversized of OVERSIZED_INPUTS.filter(({ kind }) => kind === 'TeamMonitoring')) {
  test.concurrent(`${oversized.name}: Fatal, and another XR is composed meanwhile`, async () => {
    const metadata = { name: 'large', namespace: 'large', annotations: SKIP };
    const [example] = readManifests('examples/team-monitoring/xr.yaml');
    const [refused, other] = await Promise.all(
      [manifestOfInput(oversized, metadata), example].map((resource) =>
        runFunction(fn.address, { input, observed: { composite: { resource } } }),
      ),
    );
    expect(refused.results).toMatchObject([
      { severity: FATAL, message: expect.stringMatching(oversized.refusal) },
    ]);
    expect(refused.results[0].message).toMatch(/\[limit-exceeded\]$/);
    expect(Object.keys(other.desired.resources).length).toBeGreaterThan(1);
  });
}
