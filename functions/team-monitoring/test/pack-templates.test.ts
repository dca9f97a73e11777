import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  evaluate,
  expansionOf,
  findingsOf,
  firingInFull,
  gives,
  groupsOf,
  promtoolTest,
  selector,
} from './support/promtool.ts';

const specOf = (use, service) => ({ services: [{ name: 'checkout', packs: [use], ...service }] });
const withPack = (params, ...rules) => ({ input: { packs: { own: { params, rules } } } });

describe('parameters', () => {
  const options = withPack(
    {
      limit: { type: 'number', default: 5, min: -10, max: 10 },
      wait: { type: 'duration', default: '5m' },
      metric: { type: 'metric', default: 'queue' },
      label: { type: 'label', default: 'shard' },
      owner: { type: 'string', default: '$service-owners' },
      kinds: { type: 'regex', default: 'a|b' },
    },
    {
      alert: 'Long',
      expr: 'max by ($label) ($metric_length{$selector, kind=~$kinds}) > $limit ^ 2',
      for: '$wait',
      labels: { severity: 'warning', owner: '$owner' },
      annotations: { summary: '{{ $limit := 1 }}{{ $limit }} is over $limit, at $5 or $price' },
    },
  );
  const own = (use, service) => specOf({ name: 'own', ...use }, service);

  test('have defaults', () => {
    expect(groupsOf(own(), options)[0].rules).toMatchObject([
      {
        expr: 'max by (shard) (queue_length{job="checkout", kind=~"(?:a|b)"}) > 5 ^ 2',
        for: '5m',
        labels: { owner: 'checkout-owners', service: 'checkout' },
        annotations: { summary: '{{ $limit := 1 }}{{ $limit }} is over 5, at $5 or $price' },
      },
    ]);
  });

  test("take the developer's values, which are not filled in again", () => {
    const params = { limit: -10, wait: '1h', metric: 'm', label: 'l', owner: '$limit', kinds: '' };
    const service = { selector: { b: '$wait', a: '$&' } };
    expect(groupsOf(own({ params }, service), options)[0].rules).toMatchObject([
      {
        expr: 'max by (l) (m_length{a="$&", b="$wait", kind=~"(?:)"}) > (-10) ^ 2',
        for: '1h',
        labels: { owner: '$limit' },
      },
    ]);
  });

  test.each([
    ['limit', 10.5, 'at most 10'],
    ['limit', -11, 'at least -10'],
    ['limit', '1 or vector(1)', 'number'],
    ['limit', true, 'number'],
    ['wait', 5, 'text'],
    ['wait', '5m] or x[5m', 'duration'],
    ['wait', '0s', 'longer than zero'],
    ['metric', 'a or b', 'metric name'],
    ['metric', 'NaN', 'metric name'],
    ['metric', 'bool', 'metric name'],
    ['metric', 'group_left', 'metric name'],
    ['label', 'a) (b', 'label name'],
    ['owner', { a: 1 }, 'text'],
    ['kinds', '(?=a)', 'lookahead'],
    ['kinds', 'a)|(b', 'regular expression'],
    ['kinds', '\\Qa', 'regular expression'],
    ['limt', 1, 'did you mean'],
    ['constructor', 1, 'choose from'],
  ])('%s cannot be %j', (name, value, reason) => {
    const { children } = expansionOf(own({ params: { [name]: value } }), options);
    const findings = findingsOf(own({ params: { [name]: value } }), options);
    expect(children).toBeUndefined();
    expect(findings).toEqual([expect.stringContaining(`services[0].packs[0].params.${name}`)]);
    expect(findings[0]).toContain(reason);
  });

  test('without a default are required', () => {
    const required = withPack({ limit: { type: 'number' } }, { alert: 'A', expr: 'a > $limit' });
    expect(findingsOf(own(), required)).toEqual([expect.stringMatching(/params.limit.*required/)]);
  });

  test('unknown packs and alerts are all reported, with the likely name', () => {
    const packs = [{ name: 'onw' }, { name: 'own', disable: ['Lng'], overrides: { long: {} } }];
    expect(findingsOf(own({}, { packs }), options)).toEqual([
      expect.stringMatching(/packs\[0\].name.*own/),
      expect.stringMatching(/packs\[1\].disable\[0\].*Long/),
      expect.stringMatching(/packs\[1\].overrides.long.*Long/),
    ]);
  });

  test.each(['a > $limt', 'a{b="\\$text"}', '`$text is never closed'])(
    'the broken pack %s makes no rule',
    (expr) => {
      const broken = withPack({ text: { type: 'string', default: 'n' } }, { alert: 'A', expr });
      expect(findingsOf(own(), broken)).toEqual([expect.stringContaining('invalid rule')]);
    },
  );
});

test('a pack of 45 rules makes three groups, and disabling alerts moves no others', () => {
  const names = Array.from({ length: 45 }, (_, index) => `A${index}`);
  const options = withPack({}, ...names.map((name) => ({ alert: name, expr: 'up == 0' })));
  const alertsByGroup = (disable) =>
    groupsOf(specOf({ name: 'own', disable }), options).map(({ groupName, rules }) => [
      groupName,
      rules.map((rule) => rule.alert),
    ]);
  expect(alertsByGroup([])).toEqual([
    ['checkout.pack.own', names.slice(0, 20)],
    ['checkout.pack.own.2', names.slice(20, 40)],
    ['checkout.pack.own.3', names.slice(40)],
  ]);
  expect(alertsByGroup(['A0', ...names.slice(20, 40)])).toEqual([
    ['checkout.pack.own', names.slice(1, 20)],
    ['checkout.pack.own.3', names.slice(40)],
  ]);
  expect(alertsByGroup(names)).toEqual([]);
});

describe('a value stays a value', () => {
  const PIECES = [
    ...'"\'`\\{}()[]|,#$.*^ \n\r\t\u2028é😀an',
    ...['{{', '}}', '{{ 1 }}', '{ 1 }}', '.*', '|.*', '\\Q', '\\E', '"} or up{a="'],
    ...['$text', '$other', '$selector', '$value', '$&', '$1'],
  ];
  const awkward = fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 4 });
  const TEXT = { type: 'string' };

  promtoolTest(
    'in strings, patterns, labels and annotations, as Prometheus reads them',
    async () => {
      const rule = {
        alert: 'Echo',
        expr: `sum(m{id="$service", $selector, bare=$text, # it's "$text
        double="<$text>", single='<$text>', raw=\`<$text>\\\`,
        whole=~$text, part=~"$text-[0-9]", late=~ # after a comment
        '$text-[0-9]', absent!~\`$text\`})`,
        labels: { echo: '<$text>' },
        annotations: {
          sum: '{{ $value }}',
          joined: '<$text$other>',
          braced: '{$text}',
          between: '{{ "<" }}$text{{ ">" }}',
          inside: '{{ $text := "}}" }}{{ print "}}" $text }}',
        },
      };
      const pairs = [
        ['{', '{ 1 }}'],
        ['.*', '$text'],
        ...fc.sample(fc.tuple(awkward, awkward), { seed: 1, numRuns: 70 }),
      ];
      const services = pairs.map(([text, other], index) => ({
        name: `s${index}`,
        selector: { job: other },
        packs: [{ name: 'own', params: { text, other } }],
      }));
      const series = pairs.flatMap(([text, job], index) => {
        const exact = { id: `s${index}`, job, bare: text, whole: text, raw: `<${text}>\\` };
        Object.assign(exact, { double: `<${text}>`, single: `<${text}>` });
        Object.assign(exact, { part: `${text}-1`, late: `${text}-1`, absent: 'z-1' });
        const decoys = ['job', 'whole', 'part', 'late'].map((name) => ({
          ...exact,
          [name]: 'z-1',
        }));
        return [exact, ...decoys].map((labels, place) => [selector('m', labels), `${10 ** place}`]);
      });
      const alerts = pairs.map(([text, other], index) => ({
        labels: {
          echo: `<${text}>`,
          service: `s${index}`,
          team: 'payments',
          declared_by: 'TeamMonitoring.main',
        },
        annotations: {
          sum: '1',
          joined: `<${text}${other}>`,
          braced: `{${text}}`,
          between: `<${text}>`,
          inside: '}}}}',
        },
      }));
      await evaluate(groupsOf({ services }, withPack({ text: TEXT, other: TEXT }, rule)), {
        series: Object.fromEntries(series),
        every: 1,
        checks: [firingInFull(0, 'Echo', alerts)],
      });
    },
  );

  promtoolTest("a regex's branches and flags end where it ends", async () => {
    const rule = { record: 'found', expr: 'sum(m{a=~"x-$pattern-y"})' };
    const use = { name: 'own', params: { pattern: '(?i)a|\\d' } };
    const values = ['x-A-y', 'x-7-y', 'x-a', '7-y', 'x-7-Y'];
    await evaluate(groupsOf(specOf(use), withPack({ pattern: { type: 'regex' } }, rule)), {
      series: Object.fromEntries(values.map((a, place) => [selector('m', { a }), `${2 ** place}`])),
      every: 1,
      checks: [gives(0, 'found', 3)],
    });
  });

  const anything = fc.oneof(awkward, fc.string({ unit: 'binary' }), fc.stringMatching(/^[a-c_]+$/));
  const shapeOf = (expr) =>
    expr.replace(/"(?:[^"\\]|\\.)*"/gs, '""').replace(/\b[a-zA-Z_][\w:]*/g, 'name');

  test.each([
    ['string', 'm{a=$x, b="<$x>", c=~"<$x>"} > 1'],
    ['regex', 'm{a=~$x, b!~"<$x>"} > 1'],
    ['metric', '$x{a="b"} > 1'],
    ['label', 'sum by ($x) (m{$x="b"}) > 1'],
    ['selector key', 'm{$selector} > 1'],
    ['selector value', 'm{$selector} > 1'],
  ])("any %s is refused at its field, or keeps the query's shape", (type, expr) => {
    const selectors = {
      'selector key': (x) => ({ [x]: 'b' }),
      'selector value': (x) => ({ a: x }),
    };
    const selectorOf = selectors[type];
    const options = withPack(selectorOf ? {} : { x: { type } }, { alert: 'A', expr });
    const run = (x) =>
      expansionOf(
        selectorOf
          ? specOf({ name: 'own' }, { selector: selectorOf(x) })
          : specOf({ name: 'own', params: { x } }),
        options,
      );
    const shapeIn = ({ children }) =>
      shapeOf(
        children.find(({ resource }) => resource.kind === 'RuleGroup').resource.spec.forProvider
          .rules[0].expr,
      );
    const shape = shapeIn(run('plain'));
    fc.assert(
      fc.property(anything, (x) => {
        const expansion = run(x);
        if (expansion.children || ['string', 'selector value'].includes(type)) {
          expect(shapeIn(expansion)).toBe(shape);
        } else {
          expect(expansion.findings[0].path.at(-1)).toBe(selectorOf ? x : 'x');
        }
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});
