import { mergeDocument, renderPart } from '@crossplane-cortex/formats';
import {
  type Cortex,
  createCertificateAuthority,
  startCortex,
  startProxy,
} from '@crossplane-cortex/testkit';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { loadAll } from 'js-yaml';
import {
  cli,
  composition,
  folder,
  group,
  manifest,
  post,
  ruleGroup,
  stream,
  teamMonitoring,
} from './support.ts';

const containing = expect.stringContaining;
const RULES = [{ alert: 'Down', expr: 'up == 0', for: '90s' }];

let cortex: Cortex;
beforeAll(async () => {
  cortex = await startCortex();
  for (const name of ['a', 'b'])
    await post(`${cortex.url}/api/v1/rules/ns`, 'one', { name, rules: RULES });
});
afterAll(() => cortex.stop());

const diff = (flags: string[], ...documents: object[]) =>
  cli(['diff', ...flags, '-'], { stdin: stream(...documents) });
const at = (tenant: string) => ['--address', cortex.url, '--id', tenant];
const tenantConfig = (name: string, tenantId: string, fields = {}) =>
  manifest('TenantConfig', name, { tenantId, endpoint: cortex.url, ...fields });
const secret = (stringData: object) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name: 's' },
  stringData,
});
const stored = ruleGroup('a', { rules: RULES });

describe('rule groups', () => {
  test('another spelling is no difference', async () => {
    const respelt = ruleGroup('b', { rules: [{ ...RULES[0], expr: 'up == 0\n', for: '1m30s' }] });
    expect(await diff(at('one'), stored, respelt)).toEqual({
      code: 0,
      stdout: '',
      stderr: 'Compared 2 resources: 0 would change.\n',
    });
  });

  test('an edit and a new group are unified diffs', async () => {
    expect(await diff(at('one'), ruleGroup('a'), ruleGroup('c'))).toMatchObject({
      code: 1,
      stdout: `--- one/rules/ns/a (in Cortex)
+++ RuleGroup a (<stdin>)
@@ -2,4 +2,3 @@
 rules:
   - alert: Down
     expr: up == 0
-    for: 1m30s
--- one/rules/ns/c (not in Cortex)
+++ RuleGroup c (<stdin>)
@@ -0,0 +1,4 @@
+name: c
+rules:
+  - alert: Down
+    expr: up == 0
`,
    });
  });

  test('an invalid manifest is reported, and an observer changes nothing', async () => {
    const invalid = ruleGroup('a', { rules: [{ alert: 'A', expr: 'rat(x)' }] });
    const observer = ruleGroup('b', {}, { managementPolicies: ['Observe'] });
    expect(await diff(at('one'), invalid, observer)).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/did you mean rate.*lack Update.*1 invalid resource/s),
    });
  });
});

describe('tenants', () => {
  const elsewhere = ruleGroup('other', {
    groupName: 'a',
    rules: RULES,
    tenantConfigRef: { name: 'second' },
  });
  const both = () => [
    tenantConfig('tenant', 'one'),
    tenantConfig('second', 'two'),
    stored,
    elsewhere,
  ];

  test("each resource is compared with its TenantConfig's tenant", async () => {
    const { stdout } = await diff([], ...both());
    expect(stdout.match(/^--- .*/gm)).toEqual(['--- two/rules/ns/a (not in Cortex)']);
  });

  test('--id leaves out the resources of other tenants', async () => {
    expect(await diff(at('one'), ...both())).toMatchObject({
      code: 0,
      stderr: containing('skipped 1 resource'),
    });
    expect(await diff(at('three'), ...both())).toMatchObject({ code: 2, stdout: '' });
  });

  test('no tenant is guessed', async () => {
    expect(await diff(at('one'), stored, elsewhere)).toMatchObject({
      code: 2,
      stderr: containing('may be different tenants'),
    });
    expect(await diff([], stored)).toMatchObject({ code: 2, stderr: containing('give --id') });
  });

  test("the caller's credentials never go to an address that only a manifest names", async () => {
    expect(await diff(['--authToken=t'], tenantConfig('tenant', 'one'), stored)).toMatchObject({
      code: 2,
      stderr: containing('go only to --address'),
    });
  });
});

describe('connections', () => {
  const basic = (pair: string) => `Basic ${Buffer.from(pair).toString('base64')}`;
  test.each([
    [
      { CORTEX_AUTH_TOKEN: 't', CORTEX_USE_LEGACY_ROUTES: 'false' },
      [],
      'Bearer t',
      '/api/v1/rules',
    ],
    [{ CORTEX_API_KEY: 'k', CORTEX_API_USER: '' }, [], basic('one:k'), '/api/v1/rules'],
    [
      { CORTEX_API_KEY: 'k' },
      ['--user=u', '--key=p', '--use-legacy-routes'],
      basic('u:p'),
      '/api/prom/rules',
    ],
  ])('%j and %j mean what they do to cortextool', async (variables, flags, authorization, path) => {
    const proxy = await startProxy(cortex.url);
    const env = { CORTEX_ADDRESS: proxy.url, CORTEX_TENANT_ID: 'one', ...variables };
    await cli(['import', ...flags], { env });
    await proxy.stop();
    expect(proxy.requests).toMatchObject([
      { method: 'GET', path, headers: { authorization, 'x-scope-orgid': 'one' } },
      { method: 'GET', path: '/api/v1/alerts' },
    ]);
  });

  test('what import connected with, diff finds again among the manifests', async () => {
    const authority = await createCertificateAuthority();
    const tls = await authority.issue({ commonName: 'cortex', usage: 'server' });
    const proxy = await startProxy(cortex.url, { tls });
    const cwd = folder({ 'ca.pem': authority.cert });
    const flags = [
      '--address',
      proxy.url,
      '--id=one',
      '--authToken=t',
      '--secrets-file=secrets.yml',
    ];
    const untrusted = await cli(['import', ...flags], { cwd });
    const imported = await cli(['import', ...flags, '--tls-ca-path=ca.pem'], { cwd });
    const compared = await cli(['diff', '-', 'secrets.yml'], { cwd, stdin: imported.stdout });
    await proxy.stop();
    expect(untrusted).toMatchObject({ code: 2, stdout: '' });
    expect(loadAll(imported.stdout).map(({ kind }) => kind)).toEqual([
      'TenantConfig',
      'RuleGroup',
      'RuleGroup',
    ]);
    expect(compared).toMatchObject({ code: 0, stderr: containing('Compared 2') });
    expect(proxy.requests.at(-1).headers.authorization).toBe('Bearer t');
  });
});

describe('Alertmanager configs', () => {
  const config = (key: string, extra = '') =>
    `route: {receiver: main}\nreceivers:\n${extra}- name: main\n  pagerduty_configs:\n  - routing_key: ${key}\n    client: on behalf of $(WHO)\n`;
  const resource = (alertmanagerConfig: string, fields = {}) =>
    manifest('AlertmanagerConfig', 'routing', {
      tenantConfigRef: { name: 'tenant' },
      variables: ['KEY', 'WHO'].map((name) => ({ name, secretKeyRef: { name: 's', key: name } })),
      alertmanagerConfig,
      ...fields,
    });
  const values = { KEY: 'HUNTER1', WHO: 'HUNTER2' };
  const scope = { team: 'a' };
  const changes = (stdout: string) =>
    stdout.match(/^[-+] .*/gm)?.map((line) => line.replace(/ +/, ' ')) ?? [];

  beforeAll(async () => {
    const part = (owner: string, text: string, ownScope?: typeof scope) =>
      renderPart(
        owner,
        { alertmanagerConfig: text, scope: ownScope },
        new Map(Object.entries(values)),
      );
    const parts = [
      part('x/base', config('$(KEY)')),
      part('x/a', config('$(KEY)'), scope),
      part('x/b', config('HUNTER9'), { team: 'b' }),
    ];
    const url = `${cortex.url}/api/v1/alerts`;
    await post(url, 'ours', {
      alertmanager_config: mergeDocument({ cluster: 'default', parts }).config,
    });
    await post(url, 'foreign', {
      alertmanager_config: config('HUNTER1').replace('$(WHO)', 'HUNTER2'),
    });
  });

  describe.each([
    ['a base', 'ours', {}],
    ['a fragment', 'ours', { scope }],
    ['a base that would adopt', 'foreign', {}],
  ])('%s', (_, tenant, fields) => {
    const same = config('$(KEY)');
    test.each([
      ['the same values', same, { ...values, KEY: 'HUNTER1\n' }, []],
      ['unknown values', same, {}, []],
      [
        'a changed Secret',
        same,
        { ...values, KEY: 'HUNTER3' },
        ['- routing_key: "*** (before)"', '+ routing_key: "*** (after)"'],
      ],
      [
        'a changed inline credential',
        config('HUNTER3'),
        {},
        ['- routing_key: "*** (before)"', '+ routing_key: "*** (after)"'],
      ],
      [
        'a Secret outside a credential',
        same,
        { WHO: 'HUNTER3' },
        ['- - client: "***"', '+ - client: on behalf of $(WHO)'],
      ],
      [
        'a new receiver in front',
        config('$(KEY)', '- name: spare\n'),
        {},
        [expect.stringMatching(/^\+ - name: .*spare$/)],
      ],
    ])('with %s', async (_, text, stringData, expected) => {
      const { code, stdout, stderr } = await diff(
        at(tenant),
        resource(text, fields),
        secret(stringData),
      );
      expect({ code, changes: changes(stdout) }).toEqual({
        code: Math.min(1, expected.length),
        changes: expected,
      });
      expect(stdout + stderr).not.toContain('HUNTER');
    });
  });

  test('a template edit is shown', async () => {
    const templateFiles = { 'a.tmpl': '{{ define "a" }}\nhello\n{{ end }}\n' };
    const { stdout } = await diff(at('ours'), resource(config('$(KEY)'), { templateFiles }));
    expect(changes(stdout)).toEqual(expect.arrayContaining(['+ - a.tmpl', '+ hello']));
  });

  test('a fragment is not compared with a foreign document', async () => {
    expect(await diff(at('foreign'), resource(config('$(KEY)'), { scope }))).toMatchObject({
      code: 1,
      stdout: containing('(not in Cortex)'),
      stderr: containing('until a base adopts it'),
    });
  });
});

describe('an XR', () => {
  const NAMESPACE = 'teammonitoring.payments.pay';
  const notifications = [{ name: 'hook', webhook: { urlSecretRef: { name: 's', key: 'url' } } }];
  const spec = { ruleGroups: [group('a'), group('b')], notifications };
  const diffXr = (...documents: object[]) => diff(['--address', cortex.url], ...documents);
  const headings = (text: string) => text.match(/^(---|\+\+\+) .*/gm);

  /** Stores what the provider would. */
  async function apply(xr: object, tenant: string) {
    const children = loadAll((await cli(['render', '-'], { stdin: stream(xr) })).stdout).slice(1);
    for (const { kind, metadata, spec } of children) {
      const { namespace, groupName: name, rules, variables } = spec.forProvider;
      if (kind === 'RuleGroup')
        await post(`${cortex.url}/api/v1/rules/${namespace}`, tenant, { name, rules });
      if (kind !== 'AlertmanagerConfig') continue;
      const values = new Map(variables.map((each) => [each.name, 'https://hook.example/HUNTER2']));
      const part = renderPart(`${tenant}/${metadata.name}`, spec.forProvider, values);
      const { config, templateFiles } = mergeDocument({ cluster: 'default', parts: [part] });
      await post(`${cortex.url}/api/v1/alerts`, tenant, {
        alertmanager_config: config,
        template_files: templateFiles,
      });
    }
  }
  beforeAll(async () => {
    await apply(teamMonitoring(spec), 'payments');
    await apply(teamMonitoring({ ruleGroups: [group('c')] }, { name: 'neighbour' }), 'payments');
  });

  test('that is applied has no difference, wherever its namespace is given', async () => {
    const same = { code: 0, stdout: '', stderr: containing('Compared 3 resources: 0 would') };
    expect(await diffXr(teamMonitoring(spec))).toMatchObject(same);
    const bare = { ...teamMonitoring(spec), metadata: { name: 'pay' } };
    expect(await diff(['--address', cortex.url, '-n', 'payments'], bare)).toMatchObject(same);
  });

  test('shows an edit, and a renamed group as new and removed', async () => {
    const { code, stdout } = await diffXr(
      teamMonitoring({ ...spec, ruleGroups: [group('a', 'up < 1'), group('z')] }),
    );
    expect([code, ...headings(stdout)]).toEqual([
      1,
      `--- payments/rules/${NAMESPACE}/a (in Cortex)`,
      '+++ TeamMonitoring payments/pay (<stdin>)',
      `--- payments/rules/${NAMESPACE}/z (not in Cortex)`,
      '+++ TeamMonitoring payments/pay (<stdin>)',
      `--- payments/rules/${NAMESPACE}/b (in Cortex)`,
      '+++ removed from TeamMonitoring payments/pay (<stdin>)',
    ]);
    expect(stdout).toContain('-  - record: b:down');
  });

  test.each([
    [{ severities: ['critical'] }, {}, true],
    [{ matchers: ['a=b'] }, {}, true],
    [{ groupBy: ['pod'] }, {}, true],
    [{ repeatInterval: '1h' }, {}, false],
    [{}, { heartbeat: { url: 'https://switch.example/' } }, false],
    [
      {},
      {
        maintenance: [
          {
            name: 'w',
            start: '2027-01-09T22:00:00Z',
            end: '2027-01-10T02:00:00Z',
            services: ['a'],
          },
        ],
      },
      false,
    ],
  ])('with %j and %j may open a second incident: %s', async (edit, added, warns) => {
    const edited = { ...spec, ...added, notifications: [{ ...notifications[0], ...edit }] };
    const { code, stderr } = await diffXr(teamMonitoring(edited));
    expect(code).toBe(1);
    expect(/warning: .*notify-hook changes.* opens a second one/.test(stderr)).toBe(warns);
  });

  test('that is emptied loses its groups and routes, and shows no credential', async () => {
    const { code, stdout, stderr } = await diffXr(teamMonitoring({}));
    expect([code, stderr]).toEqual([1, 'Compared 3 resources: 3 would change.\n']);
    expect(stdout).toMatch(/^--- payments\/alertmanager\/.*TeamMonitoring\.pay.*\n\+\+\+ removed/m);
    expect(stdout).not.toContain('HUNTER2');
  });

  test("loses a fragment scoped by team, but not another XR's", async () => {
    const wide = (name: string, fields: object) =>
      teamMonitoring(fields, { name, namespace: 'wide' });
    await apply(wide('a', { notifications, routeTeamAlerts: true }), 'wide');
    expect(await diffXr(wide('a', {}))).toMatchObject({ code: 1, stdout: containing('removed') });
    expect(await diffXr(wide('b', {}))).toMatchObject({ code: 0, stdout: '' });
  });

  test("leaves another's group in its ruler namespace", async () => {
    await post(`${cortex.url}/api/v1/rules/teammonitoring.shop.pay`, 'shop', group('manual'));
    expect(await diffXr(teamMonitoring({}, { namespace: 'shop' }))).toMatchObject({
      code: 0,
      stdout: '',
      stderr: containing("manual lacks its labels, so is another's and stays"),
    });
  });

  test.each([
    [teamMonitoring({}, { annotations: { 'crossplane.io/paused': 'true' } }), 0, 'it is paused'],
    [teamMonitoring({ ruleGroups: [group('a', 'rat(x)')] }), 1, 'Left out 1 invalid resource'],
    [teamMonitoring({ crossplane: { compositionRef: { name: 'own' } } }), 1, '--composition'],
  ])('that is paused, invalid or not rendered removes nothing (%#)', async (xr, code, message) => {
    expect(await diffXr(xr)).toEqual({ code, stdout: '', stderr: containing(message) });
  });

  test('is compared with the tenant that its Composition names', async () => {
    const { stdout } = await diffXr(
      teamMonitoring({ ruleGroups: [group('a')] }),
      composition('shared'),
    );
    expect(headings(stdout)[0]).toBe(`--- shared/rules/${NAMESPACE}/a (not in Cortex)`);
  });
});
