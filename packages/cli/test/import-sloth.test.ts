import { describe, expect, test } from '@jest/globals';
import { loadAll } from 'js-yaml';
import {
  asResource,
  events,
  importSpecs,
  renderedGroups,
  slothSlo,
  slothSpec,
} from './sloth-support.ts';
import { cli, composition, stream } from './support.ts';

const containing = expect.stringContaining;
const importSlo = (changes = {}, alerting = {}) =>
  importSpecs([slothSpec([slothSlo(changes, alerting)])]);
const raw = (query: string) => ({ sli: { raw: { error_ratio_query: query } } });

test('the alerts keep their name, and the labels and annotations of the nearest level', async () => {
  const slo = slothSlo(
    { labels: { b: 'slo', c: 'slo', d: 'slo', severity: 'later' } },
    {
      labels: { c: 'alerting', d: 'alerting', service: 'shop' },
      annotations: { runbook: 'all', summary: '{{ $labels.sloth_slo }} of {{$labels.c}}' },
      page_alert: { labels: { d: 'page', severity: 'wake' }, annotations: { runbook: 'page' } },
      ticket_alert: {},
    },
  );
  const labels = { a: 'spec', b: 'spec', tier: 2, team: 'payments' };
  const { code, stdout } = await importSpecs([slothSpec([slo], { labels })]);
  const rules = (await renderedGroups(stdout)).flatMap(({ rules }) => rules);
  const expected = (urgency: string, own: object, runbook: string) => ({
    labels: {
      ...{ a: 'spec', b: 'slo', c: 'alerting', tier: '2', ...own },
      ...{ sloth_id: 'shop-availability', sloth_service: 'shop', sloth_slo: 'availability' },
      ...{ sloth_severity: urgency, service: 'shop', team: 'payments' },
      declared_by: 'TeamMonitoring.shop',
    },
    annotations: {
      title: `(${urgency}) shop availability SLO error budget burn rate is too fast.`,
      // A template sees the series' labels, and not the alert's own.
      summary: 'availability of slo',
      runbook,
      description: expect.any(String),
    },
  });
  expect(code).toBe(0);
  expect(
    rules
      .filter(({ alert }) => alert === 'ShopErrors')
      .map(({ labels, annotations }) => ({ labels, annotations })),
  ).toEqual([
    expected('page', { d: 'page', severity: 'wake' }, 'page'),
    expected('ticket', { d: 'alerting', severity: 'later' }, 'all'),
  ]);
});

test('an unquoted number in a label or an annotation is spelt as Sloth 0.16.0 spells it', async () => {
  const spellings = [
    ['1234567890123456789', '1234567890123456789'],
    ['0x1F', '31'],
    ['1.10', '1.1'],
    ['99.95', '99.95'],
    ['3.14159265', '3.1415927'],
    ['0.00001', '1e-05'],
    ['1234567.5', '1.2345675e+06'],
    ['1e7', '1e+07'],
    ['123456789012345678901234', '1.2345679e+23'],
    ['-0.0', '-0'],
    ['.inf', '+Inf'],
  ];
  const written = `{${spellings.map(([text], index) => `n${index}: ${text}`).join(', ')}}`;
  const expected = Object.fromEntries(spellings.map(([, text], index) => [`n${index}`, text]));
  const spec = slothSpec([slothSlo({}, { annotations: 'NUMBERS' })], { labels: 'NUMBERS' });
  const stdin = stream(spec).replace(/["']?NUMBERS["']?/g, written);
  const { code, stdout } = await cli(['import', '-', '-n', 'payments'], { stdin });
  expect(code).toBe(0);
  expect(loadAll(stdout)[0].spec.services).toMatchObject([
    { labels: expected, slos: [{ objective: 99.9, page: { annotations: expected } }] },
  ]);
});

test('both forms give the same, in a folder, in a List and on standard input', async () => {
  const spec = slothSpec([
    slothSlo(),
    slothSlo({ name: 'up', ...raw('avg(rate(x[{{.window}}]))') }),
  ]);
  const list = { apiVersion: 'v1', kind: 'List', items: [asResource(spec)] };
  const { stdout, slos } = await importSpecs([spec]);
  expect(slos).toHaveLength(2);
  for (const document of [spec, asResource(spec), list]) {
    const files = { 'slos/a.yml': stream(document).replaceAll('\n', '\r\n') };
    expect(await cli(['import', '-n', 'payments', '.'], { files })).toMatchObject({
      code: 0,
      stdout,
    });
  }
});

test("a service's specs are joined, and a resource keeps its name and namespace", async () => {
  const stdin = stream(
    slothSpec([slothSlo()], { service: 'Web_Shop', labels: { a: '1', b: '1' } }),
    slothSpec([slothSlo({ name: 'other' })], { service: 'Web_Shop', labels: { a: '1' } }),
    asResource(slothSpec(), { name: 'mine', namespace: 'apps' }),
  );
  const { code, stdout } = await cli(['import', '-', '--id=apps', '--slo-period=28d'], { stdin });
  const [joined, resource, ...rest] = loadAll(stdout);
  expect([code, joined.metadata, resource.metadata, rest]).toEqual([
    0,
    { name: 'web-shop' },
    { name: 'mine', namespace: 'apps' },
    [],
  ]);
  expect(joined.spec.services).toMatchObject([
    { name: 'Web_Shop', labels: { a: '1' }, slos: [{ labels: { b: '1' } }, { period: '28d' }] },
  ]);
  expect(joined.spec.services[0].slos[1].labels).toBeUndefined();
});

describe('queries', () => {
  test.each(['{{.window}}', '{{ .window }}', ' {{- .window -}} ', '{{/* it */}}{{ $.window }}'])(
    '%s is the window',
    async (window) => {
      const { code, slos } = await importSlo(raw(`avg(avg_over_time(down[${window}:1m]))`));
      expect([code, slos[0].errorRatio]).toEqual([0, 'avg(avg_over_time(down[$window:1m]))']);
    },
  );

  test.each([
    ['sum by (zone, region) (rate(x[{{.window}}]))', ['region', 'zone']],
    ['sum(rate(x[{{.window}}])) by (region) or vector(0)', ['region']],
    ['max(sum by (pod) (rate(x[{{.window}}])))', undefined],
    ['max without (pod) (sum by (pod, region) (rate(x[{{.window}}])))', ['region']],
    ['label_replace(sum(rate(x[{{.window}}])), "path", "/", "", "")', ['path']],
  ])('%s is grouped by %j', async (query, groupBy) => {
    const { code, slos } = await importSlo(raw(query));
    expect([code, slos[0].groupBy]).toEqual([0, groupBy]);
  });

  test('a label that has one value anyway is not grouped by', async () => {
    const query = 'sum by (service, cluster) (rate(x{service="shop"}[{{.window}}]))';
    const { code, slos } = await importSlo({ ...raw(query), labels: { cluster: 'a' } });
    expect([code, slos[0].groupBy]).toEqual([0, undefined]);
  });
});

test.each([
  [
    '{{ index $labels "owner" }} and {{ .Labels.owner -}} !',
    { annotations: { a: 'a "b" and a "b"!' } },
  ],
  ['{{ "{{" }}kept}}', { annotations: { a: '{{kept}}' } }],
  [
    '{{ $labels.owner }} in {{ $labels.region }}: {{ $value }}',
    { annotationTemplates: { a: 'a "b" in {{ $labels.region }}: {{ $value }}' } },
  ],
  [
    '{{ printf "$labels.owner %s" $labels.sloth_id }}',
    { annotationTemplates: { a: '{{ printf "$labels.owner %s" "shop-availability" }}' } },
  ],
])('the annotation %s', async (a, page) => {
  const changes = { labels: { owner: 'a "b"' }, sli: events('shop', 'by (region) ') };
  const { code, slos } = await importSlo(changes, { annotations: { a } });
  expect([code, slos]).toMatchObject([0, [{ page }]]);
});

test('an alert that is disabled stays so, and one without a severity is told of its new one', async () => {
  const off = { disable: true };
  const { code, slos, stderr } = await importSpecs([
    slothSpec([
      slothSlo({}, { page_alert: {}, ticket_alert: off }),
      slothSlo({ name: 'quiet', alerting: { page_alert: off, ticket_alert: off } }),
    ]),
  ]);
  const disabled = { enabled: false };
  expect([code, slos]).toMatchObject([
    0,
    [{ ticket: disabled }, { page: disabled, ticket: disabled, missingData: disabled }],
  ]);
  expect(stderr.match(/^warning.*/gm)).toEqual([containing('its page gets severity=critical,')]);
});

test.each(
  [
    ['sli.plugin.id: the plugin mine', 1, { sli: { plugin: { id: 'mine', options: {} } } }],
    ['plugins.chain[0].id: the plugin mine', 2, { plugins: { chain: [{ id: 'mine' }] } }],
    ['objective: ', 1, { objective: 100 }],
    ['objective: must be a number', 1, { objective: '99' }],
    ['sli: must have either', 1, { sli: {} }],
    ['name: becomes v1-2', 2, { name: 'v1.2' }],
    ['name: the service', 1, { name: 'good' }],
    ['description: is cut', 2, { description: 'x'.repeat(1025) }],
    ['lables: is not a known field', 2, { lables: {} }],
    ['labels.service: becomes service="shop"', 2, { labels: { service: 'other' } }],
    ['labels.team: the platform sets', 2, { labels: { team: 'other' } }],
    ['labels.sloth_id: is left out', 2, { labels: { sloth_id: 'other' } }],
    ['sli.raw.error_ratio_query: keeps the labels', 2, raw('avg_over_time(down[{{.window}}])')],
    ['sli.raw.error_ratio_query: has a template', 1, raw('avg(rate(x[{{.window}}])) > {{.max}}')],
    ['sli.raw.error_ratio_query: has {{.window}} in a string', 1, raw('sum(x{w="{{.window}}"})')],
    ['sli.raw.error_ratio_query: unknown function', 1, raw('avg(rat(x[{{.window}}]))')],
    ['sli.events.total_query: groups by service', 1, { sli: events('a', 'by (service) ') }],
    ['alerting.name: is required', 2, {}, { name: '' }],
    ['alerting.labels.a: is left out', 2, {}, { labels: { a: '{{ $value }}' } }],
    [
      'alerting.page_alert.labels.severity: is left out',
      2,
      {},
      { page_alert: { labels: { severity: 'a b' } } },
    ],
    ['alerting.annotations.a: reads all', 2, {}, { annotations: { a: '{{ $labels }}' } }],
    ['alerting.annotations.a: ', 1, {}, { annotations: { a: '{{ nothing }}' } }],
  ].map(([message, count, changes, alerting = {}]) => [message, count, changes, alerting]),
)('slos[1].%s is said, and %d SLOs are imported', async (message, count, changes, alerting) => {
  const { code, errors, slos, stdout } = await importSpecs([
    slothSpec([slothSlo({ name: 'good' }), slothSlo(changes, alerting)]),
  ]);
  expect([code, errors, slos.length]).toEqual([1, [containing(`slos[1].${message}`)], count]);
  expect((await cli(['validate', '-'], { stdin: stdout })).code).toBe(0);
});

test.each([
  ['slo_plugins.chain[0].id', slothSpec(undefined, { slo_plugins: { chain: [{ id: 'mine' }] } })],
  [
    'spec.sloPlugins.chain[0].id',
    asResource(slothSpec(undefined, { slo_plugins: { chain: [{ id: 'mine' }] } })),
  ],
  ['version: must be prometheus/v1', slothSpec(undefined, { version: 'prometheus/v2' })],
  ['OpenSLO', { apiVersion: 'openslo/v1alpha', kind: 'SLO' }],
  ['windows', { apiVersion: 'sloth.slok.dev/v1', kind: 'AlertWindows' }],
])('%s is named, and the exit code is 1', async (message, document) => {
  expect(await importSpecs([document])).toMatchObject({ code: 1, errors: [containing(message)] });
});

test("the platform's Composition decides whether the team label is kept, and the tenant", async () => {
  const files = {
    'slo.yml': stream(slothSpec(undefined, { labels: { team: 'blue' } })),
    'platform.yml': stream(composition('shared', { team: { value: 'blue' } })),
  };
  const flags = ['--composition=platform.yml', '--label=region=eu'];
  const { code, stdout, stderr } = await cli(['import', 'slo.yml', ...flags], { files });
  expect({ code, stderr }).toEqual({ code: 0, stderr: containing('the tenant shared') });
  expect(loadAll(stdout)[0].spec.services[0].labels).toEqual({ team: 'blue', region: 'eu' });
});

test("Sloth's output is imported only for the SLOs that are not", async () => {
  const generated = (id: string) => ({
    name: `sloth-slo-alerts-${id}`,
    rules: [{ alert: 'A', expr: 'up == 0' }],
  });
  const { xrs, stderr } = await importSpecs([
    slothSpec([slothSlo(), slothSlo({ name: 'odd', sli: { plugin: { id: 'mine' } } })]),
    { namespace: 'n', groups: [generated('shop-availability'), generated('shop-odd')] },
  ]);
  expect(xrs.map(({ kind, spec }) => spec.forProvider?.groupName ?? kind)).toEqual([
    'sloth-slo-alerts-shop-odd',
    'TeamMonitoring',
  ]);
  expect(stderr).toContain('left out 1 group that Sloth generated');
});

test('a period that an SLO cannot have is refused', async () => {
  const result = await importSpecs([slothSpec()], '--slo-period=4w');
  expect(result).toMatchObject({ code: 2, stderr: containing('--slo-period must be') });
});

test.each([[['.']], [['slo.yml', 'rules.yml']]])(
  "validate %j passes over Sloth's specs",
  async (names) => {
    const files = {
      'slo.yml': stream(slothSpec(), asResource(slothSpec())),
      'rules.yml': 'groups: [{name: g, rules: [{alert: A, expr: up == 0}]}]',
    };
    expect(await cli(['validate', '--strict', ...names], { files })).toEqual({
      code: 0,
      stdout: '',
      stderr: containing('import turns them into TeamMonitorings'),
    });
  },
);

test('a broken spec in a folder fails import, and not validate', async () => {
  const files = {
    'broken.yml': 'version: prometheus/v1\nservice: a\nslos: [',
    'rules.yml': 'groups: [{name: g, rules: [{alert: A, expr: up == 0}]}]',
  };
  const imported = await cli(['import', '.'], { files });
  expect(imported).toMatchObject({ code: 1, stderr: containing('broken.yml') });
  expect((await cli(['validate', '.'], { files })).code).toBe(0);
});
