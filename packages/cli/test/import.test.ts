import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { mergeDocument, PLACEHOLDER_DOCUMENT, renderPart } from '@crossplane-cortex/formats';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { load, loadAll } from 'js-yaml';
import { cli, findingsIn, folder, stream, teamMonitoring } from './support.ts';

const RULES = [{ alert: 'Down', expr: 'up == 0' }];
const CONFIG = `# Paging
route: {receiver: oncall}
receivers:
- name: oncall
  pagerduty_configs:
  - routing_key: "HUNTER2\\n"
    description: $(DATE)
`;
const containing = expect.stringContaining;

test('rule files of each form become manifests that validate', async () => {
  const groups = [{ name: 'g', query_offset: '1m', rules: RULES }];
  const files = {
    'plain.yml': 'groups: [{name: g, rules: [{alert: A, expr: 1, labels: {a: 007, b: on}}]}]',
    'tool.yml': stream({ namespace: 'team', groups }),
    'operator.yml': stream({
      kind: 'PrometheusRule',
      metadata: { name: 'b', namespace: 'a' },
      spec: { groups },
    }),
  };
  const { code, stdout } = await cli(['import', '--id=Team_1', '-n', 'apps', '.'], { files });
  const [tenant, ...imported] = loadAll(stdout);
  expect(code).toBe(0);
  expect(tenant).toMatchObject({
    metadata: { namespace: 'apps' },
    spec: { forProvider: { tenantId: 'Team_1' } },
  });
  const tenantConfigRef = { name: tenant.metadata.name };
  expect(imported.map(({ spec }) => spec.forProvider)).toEqual([
    { tenantConfigRef, namespace: 'a.b', groupName: 'g', queryOffset: '1m', rules: RULES },
    {
      tenantConfigRef,
      namespace: 'plain',
      groupName: 'g',
      rules: [{ alert: 'A', expr: '1', labels: { a: '007', b: 'on' } }],
    },
    { tenantConfigRef, namespace: 'team', groupName: 'g', queryOffset: '1m', rules: RULES },
  ]);
  expect((await cli(['validate', '-'], { stdin: stdout })).code).toBe(0);
});

test('names are valid, unique, and independent of the other groups', async () => {
  const namesOf = async (groupNames: string[]) => {
    const stdin = stream({
      namespace: '日本',
      groups: groupNames.map((name) => ({ name, rules: RULES })),
    });
    return loadAll((await cli(['import', '-'], { stdin })).stdout).map(
      ({ metadata }) => metadata.name,
    );
  };
  const names = await namesOf(['a b', 'A_B', 'a-b', '語', '言', 'x'.repeat(200), 'x'.repeat(201)]);
  expect(new Set(names).size).toBe(7);
  for (const name of names) expect(name).toMatch(/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/);
  expect(names).toContain((await namesOf(['a-b']))[0]);
});

test('any text comes back as it was', async () => {
  const piece = fc.constantFrom(
    'a',
    ' ',
    '\n',
    '\r',
    '\t',
    '"',
    "'",
    '\\',
    ': ',
    ' #',
    '- ',
    '---',
    '\u0085',
    '\u2028',
    '\u00a0',
    '🔥',
    '0X10',
    '~',
    '5m',
  );
  const text = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(''));
  const annotations = Object.fromEntries(
    fc.sample(text, { seed: 1, numRuns: 1500 }).map((each, at) => [`a${at}`, each]),
  );
  const stdin = stream({
    namespace: 'n',
    groups: [{ name: 'g', rules: [{ ...RULES[0], annotations }] }],
  });
  const { stdout } = await cli(['import', '-'], { stdin });
  expect(load(stdout).spec.forProvider.rules[0].annotations).toEqual(annotations);
});

test.each([
  [0, 'the group is left out', '{name: empty, rules: []}', 1],
  [1, 'left out, since', '{name: g, rules: [{alert: B, expr: up}]}', 1],
  [1, 'did you mean rate', '{name: h, rules: [{alert: B, expr: rat(x)}]}', 2],
  [0, 'Cortex drops it', '{name: h, source_tenants: [a], rules: [{alert: B, expr: up}]}', 2],
])('nothing is lost silently: exit %d, and "%s"', async (code, message, group, imported) => {
  const files = { 'a.yml': `groups: [{name: g, rules: [{alert: A, expr: up}]}, ${group}]` };
  const result = await cli(['import', 'a.yml'], { files });
  expect(result).toMatchObject({ code, stderr: containing(message) });
  expect(loadAll(result.stdout)).toHaveLength(imported);
});

test('credentials go only to a private file that is asked for, which is not overwritten', async () => {
  const cwd = folder({ 'am.yml': CONFIG, 'taken.yml': 'mine' });
  const importWith = (...flags: string[]) =>
    cli(['import', '--id=team', 'am.yml', ...flags], { cwd, env: { CORTEX_API_KEY: 'HUNTER3' } });

  const printed = await importWith();
  expect(printed).toMatchObject({ code: 0, stderr: containing('--secrets-file') });
  expect(printed.stdout + printed.stderr).not.toContain('HUNTER');

  expect(await importWith('--secrets-file=taken.yml')).toMatchObject({ code: 2, stdout: '' });
  expect(readFileSync(join(cwd, 'taken.yml'), 'utf8')).toBe('mine');

  for (const flags of [['new.yml'], ['taken.yml', '--force']]) {
    expect(await importWith('--secrets-file', ...flags)).toMatchObject({
      code: 0,
      stdout: printed.stdout,
    });
    expect(statSync(join(cwd, flags[0])).mode & 0o777).toBe(0o600);
  }
  const [connection, secret] = loadAll(readFileSync(join(cwd, 'taken.yml'), 'utf8'));
  const { variables, alertmanagerConfig } = loadAll(printed.stdout)[1].spec.forProvider;
  const [{ name, secretKeyRef }] = variables;
  expect(connection.stringData).toEqual({ username: 'team', password: 'HUNTER3' });
  expect(secret).toMatchObject({
    metadata: { name: secretKeyRef.name },
    stringData: { [secretKeyRef.key]: 'HUNTER2' },
  });
  expect(load(alertmanagerConfig).receivers[0].pagerduty_configs).toEqual([
    { routing_key: `$(${name})\n`, description: '$$(DATE)' },
  ]);
});

test('a credential that was commented out is not printed', async () => {
  const { stdout, stderr } = await cli(['import', '-'], {
    stdin: `${CONFIG}    # routing_key: HUNTER1\n`,
  });
  expect(stdout).toContain('pagerduty_configs');
  expect(stdout).not.toContain('HUNTER');
  expect(stderr).toContain('comments are dropped');
});

test('a second document after an Alertmanager config is not dropped silently', async () => {
  const { code, stderr } = await cli(['import', '-'], { stdin: `${CONFIG}---\nnotes: x\n` });
  expect({ code, stderr }).toEqual({ code: 0, stderr: containing('first YAML document') });
});

test('templates come along, without their paths', async () => {
  const template = '{{ define "a" }}x{{ end }}\n';
  const files = { 'am.yml': `${CONFIG}templates: [sub/*.tmpl]\n`, 'sub/a.tmpl': template };
  const { code, stdout, stderr } = await cli(['import', 'am.yml'], { files });
  const { alertmanagerConfig, templateFiles } = load(stdout).spec.forProvider;
  expect({ code, stderr }).toEqual({ code: 0, stderr: containing('became *.tmpl') });
  expect([load(alertmanagerConfig).templates, templateFiles]).toEqual([
    ['*.tmpl'],
    { 'a.tmpl': template },
  ]);
});

test('a document that the provider wrote is not imported as a base', async () => {
  const part = renderPart(
    'team/routing',
    { alertmanagerConfig: CONFIG, scope: { team: 'a' } },
    new Map(),
  );
  const { config } = mergeDocument({ cluster: 'default', parts: [part] });
  expect(await cli(['import', '-'], { stdin: config })).toMatchObject({
    stdout: '',
    stderr: expect.stringMatching(/already manages it.*team\/routing/),
  });
});

test('nor is one that has lost its comments, or the placeholder', async () => {
  const part = renderPart('a/b', { alertmanagerConfig: CONFIG, scope: { team: 'a' } }, new Map());
  const { config } = mergeDocument({ cluster: 'default', parts: [part] });
  expect(await cli(['import', '-'], { stdin: config.replace(/^#.*\n/gm, '') })).toMatchObject({
    stdout: '',
    stderr: expect.stringMatching(/already manages it.*fragments/),
  });
  expect((await cli(['import', '-'], { stdin: PLACEHOLDER_DOCUMENT.config })).stdout).toBe('');
});

const TEMPLATE = '{{ define "mine" }}x{{ end }}\n';
const calling = (pattern: string) =>
  `${CONFIG.replace('$(DATE)', `'{{ template "mine" . }}'`)}templates: ['${pattern}']\n`;

test.each([
  ['/etc/alertmanager/messages/*.tmpl', 'messages/a.tmpl'],
  ['/etc/alertmanager/messages/*.tmpl', 'alertmanager/messages/a.tmpl'],
  ['/etc/alertmanager/messages/*.tmpl', 'a.tmpl'],
  ['/etc/alertmanager/teams/*/*.tmpl', 'teams/blue/a.tmpl'],
  ['./teams/*/a.tmpl', 'teams/blue/a.tmpl'],
])('the templates %s are found in %s, and validate blames only the path', async (pattern, path) => {
  const files = { 'am.yml': calling(pattern), [path]: TEMPLATE };
  const { code, stdout } = await cli(['import', 'am.yml'], { files });
  expect([code, load(stdout).spec.forProvider.templateFiles]).toEqual([0, { 'a.tmpl': TEMPLATE }]);
  expect(await findingsIn(files, ['am.yml'])).toMatchObject([{ code: 'invalid-name' }]);
});

test.each(['/etc/alertmanager/*.tmpl', '../elsewhere/*.tmpl', 'a.tmpl'])(
  'the templates %s are not beside the config, which is an error',
  async (pattern) => {
    const files = { 'conf/am.yml': calling(pattern), 'elsewhere/a.tmpl': TEMPLATE };
    const { code, stdout, stderr } = await cli(['import', 'conf/am.yml'], { files });
    expect([code, load(stdout).spec.forProvider.templateFiles]).toEqual([1, undefined]);
    expect(stderr.match(/.*unmatched-template-pattern.*/g)).toEqual([
      containing('conf/am.yml:8:13: error: templates[0]'),
    ]);
  },
);

test.each([
  [
    ['red/disk.yml', 'blue/disk.yml'],
    ['blue.disk', 'red.disk'],
  ],
  [
    ['red/rules/disk.yml', 'blue/rules/disk.yml'],
    ['blue.rules.disk', 'red.rules.disk'],
  ],
  [
    ['red/disk.yml', 'red/disk.yaml', 'cpu.yml'],
    ['cpu', 'red.disk.yaml', 'red.disk.yml'],
  ],
])('groups of one name in %j are all imported', async (names, namespaces) => {
  const file = stream({ groups: [{ name: 'g', rules: RULES }] });
  const files = Object.fromEntries(names.map((name) => [name, file]));
  const { code, stdout, stderr } = await cli(['import', '.'], { files });
  expect(loadAll(stdout).map(({ spec }) => spec.forProvider.namespace)).toEqual(namespaces);
  expect({ code, stderr }).toEqual({ code: 0, stderr: containing('gets the ruler namespace') });
});

test('files of one name keep it while their groups differ', async () => {
  const file = (name: string) => stream({ groups: [{ name, rules: RULES }] });
  const files = { 'red/disk.yml': file('a'), 'blue/disk.yml': file('b') };
  const { stdout } = await cli(['import', '.'], { files });
  expect(loadAll(stdout).map(({ spec }) => spec.forProvider.namespace)).toEqual(['disk', 'disk']);
});

test.each([
  ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
  ['a BOM and blank lines', (text: string) => `\ufeff\r\n \n${text}\n  \n`],
])('a config saved with %s imports as the clean one does', async (_, save) => {
  const config = `${calling('a.tmpl')}\nglobal:\n  smtp_hello: >-\n    mail\n`;
  const importOf = async (text: string, template: string) =>
    (await cli(['import', 'am.yml'], { files: { 'am.yml': text, 'a.tmpl': template } })).stdout;
  const clean = await importOf(config, TEMPLATE);
  expect(clean).toContain('alertmanagerConfig: |\n      # Paging\n');
  expect(await importOf(save(config), TEMPLATE.replace('\n', '\r\n'))).toBe(clean);
});

test('blank lines at the end stay where they are part of a value', async () => {
  const stdin = CONFIG.replace('$(DATE)\n', '|+\n      text\n\n');
  const { alertmanagerConfig } = load((await cli(['import', '-'], { stdin })).stdout).spec
    .forProvider;
  expect(load(alertmanagerConfig).receivers[0].pagerduty_configs[0].description).toBe('text\n\n');
});

test('--label goes on alerts, as text, and says what it replaces', async () => {
  const record = { record: 'job:up', expr: 'up' };
  const rules = [record, { ...RULES[0], labels: { team: 'old', severity: 'critical' } }];
  const stdin = stream({ namespace: 'n', groups: [{ name: 'g', rules }] });
  const flags = ['--label', 'team=payments', '-l', 'note={{x}}'];
  const { code, stdout, stderr } = await cli(['import', '-', ...flags], { stdin });
  expect(load(stdout).spec.forProvider.rules).toEqual([
    record,
    { ...RULES[0], labels: { team: 'payments', severity: 'critical', note: '{{ "{{" }}x}}' } },
  ]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: containing('replaces team="old" of Down') });
  expect(stderr).toContain('routeTeamAlerts');
});

test.each(['a-b=c', '__name__=x', 'alertname=x', 'team='])(
  '--label %s is refused',
  async (label) => {
    const result = await cli(['import', '-', '--label', label], { stdin: CONFIG });
    expect(result).toMatchObject({ code: 2, stdout: '', stderr: containing('--label') });
  },
);

test.each([
  [[], true, false],
  [['team=payments'], false, false],
  [['team=payments'], true, true],
  [['team=payments', 'declared_by=TeamMonitoring.pay'], false, true],
])(
  'with the labels %j and routeTeamAlerts %s, an XR is told: %s',
  async (labels, routeTeamAlerts, isTold) => {
    const stdin = stream({
      namespace: 'n',
      groups: [{ name: 'g', rules: [{ alert: 'Down', expr: 'sum(up) == 0' }] }],
    });
    const flags = labels.map((label) => `--label=${label}`);
    const imported = await cli(['import', '-', '--id=payments', '-n', 'payments', ...flags], {
      stdin,
    });
    const notifications = [{ name: 'the-pager', webhook: { url: 'http://127.0.0.1:9/' } }];
    const files = {
      'imported.yaml': imported.stdout,
      'xr.yaml': stream(teamMonitoring({ notifications, routeTeamAlerts })),
    };
    const { stdout } = await cli(['explain', '.', '--alert=Down', '--output=json'], { files });
    expect(JSON.parse(stdout).alerts).toMatchObject([
      { notifications: isTold ? ['the-pager'] : [] },
    ]);
  },
);
