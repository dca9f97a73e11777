import { describe, expect, test } from '@jest/globals';
import {
  evaluate,
  expansionOf,
  findingsOf,
  firingInFull,
  groupsOf,
  HOUR,
  promtoolTest,
} from './support/promtool.ts';
import { availability, specOf, traffic } from './support/slos.ts';

const specWith = (service, slo) => ({
  services: [{ name: 'checkout', slos: [availability('checkout', slo)], ...service }],
});
const rulesOf = (spec) => groupsOf(spec).flatMap(({ rules }) => rules);
const from = (level, ...names) => {
  const texts = Object.fromEntries(names.map((name) => [name, level]));
  return { labels: texts, annotations: texts };
};
const layered = specWith(
  {
    ...from('service', 'a', 'b', 'c'),
    dashboardUrl: 'https://example.com/service',
    packs: [{ name: 'http' }],
  },
  {
    ...from('slo', 'b', 'c'),
    dashboardUrl: 'https://example.com/slo',
    page: { ...from('page', 'c'), dashboardUrl: 'https://example.com/page' },
    missingData: from('missing', 'c'),
  },
);

test('the more specific level wins', () => {
  const alerts = rulesOf(layered).filter(({ labels }) => labels.sloth_slo && labels.severity);
  expect(alerts).toMatchObject(
    ['page', 'slo', 'missing'].map((c) => ({
      labels: { a: 'service', b: 'slo', c },
      annotations: {
        a: 'service',
        b: 'slo',
        c,
        dashboard_url: `https://example.com/${c === 'page' ? c : 'slo'}`,
      },
    })),
  );
});

test("a service's reach its packs' alerts, which keep their own summary", () => {
  const [service] = layered.services;
  const annotations = { ...service.annotations, summary: 'Any alert' };
  const alert = rulesOf({ services: [{ ...service, annotations }] }).find(
    (each) => each.alert === 'HighErrorRate',
  );
  expect(alert).toMatchObject({
    labels: { a: 'service', c: 'service', severity: 'critical' },
    annotations: {
      c: 'service',
      dashboard_url: 'https://example.com/service',
      summary: expect.stringContaining('checkout fails'),
    },
  });
});

test('recorded series get none of them, so that the budget goes on', () => {
  const recorded = (spec) => rulesOf(spec).filter(({ record }) => record);
  expect(recorded(layered)).toEqual(recorded(specWith({ packs: [{ name: 'http' }] })));
});

promtoolTest('text stays text', async () => {
  const text = '/users/{{id}} {{{ $value }}} "a" {';
  const url = 'https://example.com/d?var={{x}}';
  const page = { annotations: { summary: text, description: text } };
  const spec = specWith(
    { labels: { path: text }, dashboardUrl: url },
    { page, ticket: { enabled: false } },
  );
  const labels = {
    path: text,
    severity: 'critical',
    service: 'checkout',
    team: 'payments',
    declared_by: 'TeamMonitoring.main',
    sloth_id: 'checkout-availability',
    sloth_service: 'checkout',
    sloth_slo: 'availability',
    sloth_severity: 'page',
  };
  const annotations = { ...page.annotations, dashboard_url: url };
  const onPurpose = { annotations: { 'cortexmetrics.io/ignore': 'helm-escape' } };
  await evaluate(groupsOf(spec, onPurpose), {
    series: traffic([[HOUR, 0.25]]),
    checks: [firingInFull(HOUR, 'ErrorBudgetBurn', [{ labels, annotations }])],
  });
});

test.each([
  [{ labels: { service: 'x' } }, {}, /services\[0\]\.labels\.service.*service's name/],
  [{ labels: { declared_by: 'x' } }, {}, /labels\.declared_by.*reserved/],
  [{}, { labels: { sloth_severity: 'x' } }, /slos\[0\]\.labels\.sloth_severity.*reserved/],
  [{}, { page: { labels: { severity: 'x' } } }, /page\.labels\.severity.*is set by/],
  [{}, { ticket: { labels: { 'a-b': 'x' } } }, /ticket\.labels.*a-b.*letters/],
  [{}, { missingData: { annotations: { '1': 'x' } } }, /missingData\.annotations.*letters/],
  [{ dashboardUrl: 'grafana' }, {}, /dashboardUrl.*URL/],
])('%j and %j are refused at the field', (service, slo, finding) => {
  expect(findingsOf(specWith(service, slo))).toEqual([expect.stringMatching(finding)]);
  expect(expansionOf(specWith(service, slo)).children).toBeUndefined();
});

test("the platform's labels win, with a warning", () => {
  const spec = specWith({ labels: { team: 'other' } });
  expect(findingsOf(spec)).toEqual([
    expect.stringMatching(/labels\.team.*sets this label to "payments"/),
  ]);
  const teams = expansionOf(spec).plan.groups.flatMap(({ group }) =>
    group.rules.map(({ labels }) => labels.team),
  );
  expect(new Set(teams)).toEqual(new Set(['payments']));
});

describe('annotationTemplates', () => {
  const withTemplates = (annotationTemplates) =>
    specOf(
      availability('checkout', { annotations: { summary: 'text' }, page: { annotationTemplates } }),
    );

  test('stay templates, and win over annotations, on their alert alone', () => {
    const summaries = groupsOf(withTemplates({ summary: '{{ $value }}' }))
      .flatMap(({ rules }) => rules)
      .flatMap(({ annotations }) => annotations?.summary ?? []);
    expect(summaries).toEqual(['{{ $value }}', 'text', 'text']);
  });

  test.each([
    ['template-syntax', '{{ $value', {}],
    ['label-dropped', '{{ $labels.instance }}', {}],
    ['cannot-force-matchers', '{{ query "up" | first | value }}', { matchers: { cluster: 'a' } }],
  ])('are checked for %s', (code, text, input) => {
    const { findings } = expansionOf(withTemplates({ a: text }), { input });
    const path = ['spec', 'services', 0, 'slos', 0, 'page', 'annotationTemplates', 'a'];
    expect(findings).toMatchObject([{ code, path }]);
  });
});
