import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  checkAlertmanagerConfig,
  checkFilledSize,
  checkRuleGroup,
  formatPath,
  isError,
  LIMITS,
  mergeDocument,
  RegexBudget,
  regexProblem,
  renderPart,
  splitDocument,
} from '../src/index.ts';
import { matchesWhole, regexWeight } from '../src/regex.ts';

const times = (count: number, make) => Array.from({ length: count }, (_, index) => make(index));
const labels = (count: number, length = 1) =>
  Object.fromEntries(times(count, (index) => [`l${index}`, 'v'.repeat(length)]));

/** Each error as `code path inner.path`. One that is past a limit must be one that nothing lifts. */
function errorsOf(findings) {
  return findings.filter(isError).map(({ code, path, innerPath = [], protectsTenant }) => {
    expect(protectsTenant).toBe(true);
    return `${code} ${formatPath(path)} ${formatPath(innerPath)}`.trim();
  });
}
const inGroup = (rules, fields = {}) =>
  errorsOf(
    checkRuleGroup({
      name: 'g',
      rules: rules.map((rule, index) => ({ alert: `A${index}`, expr: 'up', ...rule })),
      ...fields,
    }),
  );
const sourceOf = (fields, rest = {}) => ({
  alertmanagerConfig: JSON.stringify({
    route: { receiver: 'r' },
    receivers: [{ name: 'r' }],
    ...fields,
  }),
  ...rest,
});
const inConfig = (fields, rest = {}) => errorsOf(checkAlertmanagerConfig(sourceOf(fields, rest)));
const withRoutes = (routes) => ({ route: { receiver: 'r', routes } });

/** Weighs about 90,000, so five fit into a resource and six do not. */
const HEAVY = `(?i)${'[B-\\x{1e942}]'.repeat(18)}`;

describe('regular expressions', () => {
  test.each([
    '(?i)[B-\\x{1e942}]',
    '(?i)[B-\u{1e942}]',
    '(?si:[^\\x42-\u{1e942}])',
    '(?i)[\\102-\\x{10FFFF}]',
    '(?i)[]a-z_-\\x{1e942}]',
    'a(?-s)(?Ui)[\\]-\\x{1e942}]',
  ])('%s weighs as much as it folds', (pattern) => {
    expect(regexWeight(pattern)).toBeGreaterThan(4900);
  });

  test.each(['[B-\\x{1e942}]', '(?i)[а-яёa-z0-9]+', '(?i)[\\x00-\\x{10FFFF}]', '(?i)B-\\x{1e942}'])(
    '%s folds little, and weighs little',
    (pattern) => expect(regexWeight(pattern)).toBeLessThan(30),
  );

  test('ignoring case is checked and matched as written', () => {
    expect(['(?i)a', '(?i-s:a)', '[(?i)]', '\\Q(?i', '(?i)\\(?i'].map(regexProblem)).toEqual(
      Array(5).fill(undefined),
    );
    for (const bad of ['(?i)[z-a]', '(?i-)a', '(?ix)a', '(?i)*']) {
      expect(regexProblem(bad)).toBeDefined();
    }
    expect([matchesWhole('(?i)é.', 'ÉX'), matchesWhole('(?i).', '\n')]).toEqual([true, false]);
  });

  const quoted = JSON.stringify(HEAVY);
  test.each([
    ['a matcher', { expr: `up{a=~${quoted}}` }, 'expr'],
    ['one after a comment', { expr: `up{a!~ # why\n\`${HEAVY}\`}` }, 'expr'],
    ['one in escapes', { expr: `up{a=~${quoted.replace('(?i', '\\x28\\077\\u0069')}}` }, 'expr'],
    ['label_replace', { expr: `label_replace(up, "a", "b", "c", (${quoted}))` }, 'expr'],
    ['a label', { labels: { a: `{{ match ${quoted} "a" }}` } }, 'labels.a'],
    [
      'an annotation',
      { annotations: { a: `{{ reReplaceAll \`${HEAVY}\` "" "" }}` } },
      'annotations.a',
    ],
  ])("those in %s of a group's rules are added up", (_name, rule, field) => {
    expect(inGroup(Array(5).fill(rule))).toEqual([]);
    expect(inGroup(Array(6).fill(rule))).toEqual([`limit-exceeded rules[5].${field}`]);
  });

  const inhibition = (fields) => (count) => ({ inhibit_rules: Array(count).fill(fields) });
  const route = (fields) => (count) => withRoutes(Array(count).fill(fields));
  test.each([
    ['route.routes[5].matchers[0]', route({ matchers: [`a="b", c=~${quoted}`] })],
    ['route.routes[5].match_re.matchers', route({ match_re: { matchers: HEAVY } })],
    ['inhibit_rules[5].source_match_re.a', inhibition({ source_match_re: { a: HEAVY } })],
    ['inhibit_rules[5].target_matchers[0]', inhibition({ target_matchers: [`"a b"!~${quoted}`] })],
  ])("a config's are added up, as far as %s", (path, fieldsOf) => {
    expect(inConfig(fieldsOf(5))).toEqual([]);
    expect(inConfig(fieldsOf(6))).toEqual([`limit-exceeded alertmanagerConfig ${path}`]);
  });

  test("so are those of a config's template files", () => {
    const templateFiles = Object.fromEntries(
      times(6, (index) => [`t${index}`, `{{ match ${quoted} "${index}" }}`]),
    );
    expect(inConfig({}, { templateFiles })).toEqual(['limit-exceeded templateFiles.t5']);
  });

  test('a long list of plain alternatives costs nothing', () => {
    const names = times(20_000, (index) => `pod-${index}`).join('|');
    expect(inGroup([{ expr: `up{pod=~"${names}"}` }])).toEqual([]);
  });

  test('a finding never quotes the pattern', () => {
    const finding = new RegexBudget().charge([], [`secret${HEAVY}${HEAVY}`]);
    expect(finding.message).not.toContain('secret');
  });
});

describe('a rule group', () => {
  test.each([
    ['rules', (extra) => [Array(LIMITS.groupRules + extra).fill({})]],
    ['labels', (extra) => [Array(200 + extra).fill({}), { labels: labels(100) }]],
    ['labels', (extra) => [Array(20 + extra).fill({}), { labels: labels(1, 100_000) }]],
    ['rules', (extra) => [Array(2 + extra).fill({ annotations: labels(1, 1_000_000) })]],
    ['rules', (extra) => [[{ annotations: { a: 'a\n'.repeat(LIMITS.groupLineBreaks + extra) } }]]],
  ])('is taken up to a limit, and past it its %s are named', (field, groupOf) => {
    expect(inGroup(...groupOf(0))).toEqual([]);
    expect(inGroup(...groupOf(1))).toEqual([`limit-exceeded ${field}`]);
  });
});

describe('an Alertmanager config', () => {
  const scope = { team: 'a' };

  test('routes are counted at every depth', () => {
    const nested = (extra) => withRoutes([{ routes: Array(LIMITS.routes - 1 + extra).fill({}) }]);
    expect(inConfig(nested(0))).toEqual([]);
    expect(inConfig(nested(1))).toEqual(['limit-exceeded alertmanagerConfig route.routes']);
  });

  test("the same inhibitions fit a base and a small scope, and not a large one's", () => {
    const fields = { inhibit_rules: Array(400).fill({ equal: ['a'] }) };
    expect([...inConfig(fields), ...inConfig(fields, { scope })]).toEqual([]);
    expect(inConfig(fields, { scope: labels(16, 512) })).toEqual([
      'limit-exceeded alertmanagerConfig inhibit_rules',
    ]);
  });

  test('aliases that pass what the reader takes have the same code', () => {
    const levels = times(40, (n) => `k${n}: &k${n} ${n ? `[*k${n - 1}, *k${n - 1}]` : 'a'}`);
    expect(errorsOf(checkAlertmanagerConfig({ alertmanagerConfig: levels.join('\n') }))).toEqual([
      'limit-exceeded alertmanagerConfig',
    ]);
  });

  test('local times count as what they become in UTC', () => {
    const local = (intervals) => ({ time_intervals: [{ name: 'a', time_intervals: intervals }] });
    const day = { location: 'Europe/Berlin', times: [{ start_time: '00:30', end_time: '17:00' }] };
    const zones = Intl.supportedValuesOf('timeZone').slice(0, LIMITS.timeZones + 1);
    const resolving = { resolveTimeZones: true };
    expect(inConfig(local(Array(900).fill(day)))).toEqual([]);
    expect(inConfig(local(Array(70).fill(day)), resolving)).toEqual([]);
    expect(inConfig(local(Array(900).fill(day)), resolving)).toEqual([
      'limit-exceeded alertmanagerConfig time_intervals',
    ]);
    for (const intervals of [Array(1001).fill(day), zones.map((location) => ({ location }))])
      expect(inConfig(local(intervals), resolving)).toEqual(['limit-exceeded resolveTimeZones']);
  });

  test('templates are added up', () => {
    const files = (count) =>
      Object.fromEntries(times(count, (index) => [`t${index}`, index + '{{.}}'.repeat(15_000)]));
    expect(inConfig({}, { templateFiles: files(2) })).toEqual([]);
    expect(inConfig({}, { templateFiles: files(3) })).toEqual(['limit-exceeded templateFiles.t2']);
  });

  test('patterns times file names are bounded', () => {
    const templateFiles = Object.fromEntries(times(100, (index) => [`${index}`.padEnd(200), '']));
    expect(inConfig({ templates: ['*'] }, { templateFiles })).toEqual([]);
    expect(inConfig({ templates: ['*?'.repeat(100)] }, { templateFiles })).toEqual([
      'limit-exceeded alertmanagerConfig templates',
    ]);
  });

  test('a variable counts at each use, and with its escapes', () => {
    const source = sourceOf(
      { receivers: [{ name: 'r', slack_configs: [{ title: '$(A)', text: '$(B)'.repeat(100) }] }] },
      { variables: [{ name: 'A' }, { name: 'B' }] },
    );
    const filled = (B: string) =>
      checkFilledSize(source, new Map(Object.entries({ A: 'a'.repeat(100_000), B })));
    expect(filled('b'.repeat(10_000))).toBeUndefined();
    for (const text of ['b'.repeat(40_000), '\u0001'.repeat(10_000)])
      expect(errorsOf([filled(text)])).toEqual(['limit-exceeded variables[1]']);
  });

  test('whatever passes is written within the limit, and read back', () => {
    const shape = fc.record({
      depth: fc.integer({ min: 0, max: 45 }),
      leaves: fc.integer({ min: 1, max: 400 }),
      names: fc.integer({ min: 1, max: 150 }),
      inhibitions: fc.integer({ min: 1, max: 600 }),
      scopeLabels: fc.integer({ min: 1, max: 16 }),
      scopeLength: fc.integer({ min: 1, max: 512 }),
    });
    const property = fc.property(shape, (size) => {
      const leaf = `&r {receiver: r, mute_time_intervals: [${Array(size.names).fill('t')}]}`;
      const leaves = leaf + ', *r'.repeat(size.leaves);
      const alertmanagerConfig = [
        `route: {receiver: r, routes: [${'{routes: ['.repeat(size.depth)}${leaves}${']}'.repeat(size.depth)}]}`,
        `inhibit_rules: [&i {equal: [a]}${', *i'.repeat(size.inhibitions)}]`,
        'receivers: [{name: r}]\ntime_intervals: [{name: t}]',
      ].join('\n');
      const source = { alertmanagerConfig, scope: labels(size.scopeLabels, size.scopeLength) };
      fc.pre(!checkAlertmanagerConfig(source).some(isError));
      const document = mergeDocument({
        cluster: 'c',
        parts: [renderPart('a/b', source, new Map())],
      });
      expect(document.config.length).toBeLessThan(LIMITS.partCharacters * 1.01);
      expect(splitDocument(document)).toMatchObject({ kind: 'ours', intact: true });
    });
    fc.assert(property, { numRuns: 10 });
  });
});
