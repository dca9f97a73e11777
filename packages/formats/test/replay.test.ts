import { describe, expect, test } from '@jest/globals';
import { RangeFailure, replayAlerts, scheduledRules } from '../src/index.ts';

const MINUTE = 60_000;
const START = Date.UTC(2027, 0, 4);

/** Each series is drawn with one character a minute from START: a digit is a result of that value. */
function sourceOf(drawings: [object, string][], onQuery = (_range) => undefined) {
  return async (promql: string, range) => {
    // History is long.
    if (promql.startsWith('group(last_over_time(')) {
      return [{ labels: {}, points: [{ timeMs: range.firstMs, value: 1 }] }];
    }
    onQuery(range);
    return drawings.map(([labels, drawing]) => ({
      labels,
      points: [...drawing]
        .map((mark, minute) => ({ timeMs: START + minute * MINUTE, value: Number(mark) }))
        .filter(({ timeMs, value }) => timeMs >= range.firstMs && timeMs <= range.lastMs && value),
    }));
  };
}

async function replay(groups: object[], source, [since, until] = [0, 30]) {
  const rules = scheduledRules(groups, MINUTE);
  const { alerts } = await replayAlerts({
    rules,
    alerts: rules.filter(({ rule }) => rule.alert),
    sinceMs: START + since * MINUTE,
    untilMs: START + until * MINUTE,
    source,
    onReplayed: () => undefined,
  });
  const minutes = ({ startMs, endMs }) =>
    `${(startMs - START) / MINUTE}-${endMs === undefined ? '' : (endMs - START) / MINUTE}`;
  const [{ firings, gaps, caveats }] = alerts;
  return {
    firings: firings.map(minutes),
    labels: firings.map(({ labels }) => labels),
    gaps: gaps.map((gap) => `${gap.kind} ${minutes(gap)}`),
    reason: gaps[0]?.reason,
    caveats,
  };
}

const alert = (rule = {}, group = {}) => [
  { name: 'g', ...group, rules: [{ alert: 'A', expr: 'x > 0', ...rule }] },
];
const failsAt = (...minutes: number[]) => {
  return ({ firstMs, lastMs }) => {
    const times = minutes.map((minute) => START + minute * MINUTE);
    if (times.some((time) => time >= firstMs && time <= lastMs)) {
      throw new RangeFailure('evaluation', 'found duplicate series');
    }
  };
};

describe('states', () => {
  test.each([
    [{}, '.11..1', ['1-3', '5-6']],
    [{ for: '2m' }, '.11.1111', ['6-8']],
    [{ for: '90s' }, '.11.1111', ['6-8']],
    [{ keep_firing_for: '2m' }, '.1..1...1', ['1-7', '8-11']],
    [{ for: '1m', keep_firing_for: '3m' }, '.1.11.1', ['4-10']],
    [{ for: '1m' }, `..${'1'.repeat(40)}`, ['3-']],
  ])('%j on %s', async (rule, drawing, firings) => {
    expect(await replay(alert(rule), sourceOf([[{}, drawing]]))).toMatchObject({
      firings,
      gaps: [],
    });
  });

  test('query_offset makes it fire later', async () => {
    const { firings } = await replay(alert({}, { query_offset: '90s' }), sourceOf([[{}, '.11']]));
    expect(firings).toEqual(['2.5-4.5']);
  });

  test('what was pending or kept firing before the start counts', async () => {
    const source = sourceOf([[{}, '1111111111111']]);
    expect((await replay(alert({ for: '11m' }), source, [10, 30])).firings).toEqual(['11-13']);
    const kept = alert({ for: '5m', keep_firing_for: '10m' });
    expect((await replay(kept, source, [20, 30])).firings).toEqual(['20-23']);
  });

  test('flapping keeps an alert firing that began long before the start', async () => {
    const groups = alert({ for: '3m', keep_firing_for: '2m' });
    const after = (beginning: string) =>
      replay(groups, sourceOf([[{}, beginning + '.1'.repeat(60)]]), [100, 110]);
    expect((await after('1111')).firings).toEqual(['100-']);
    expect((await after('.111')).firings).toEqual([]);
  });

  test('one alert goes on from one series to the next, and fails while both are there', async () => {
    const source = sourceOf([
      [{ __name__: 'x', pod: 'a' }, '.1111'],
      [{ __name__: 'x', pod: 'b' }, '...11111'],
    ]);
    expect(await replay(alert({ for: '2m', labels: { pod: '' } }), source)).toMatchObject({
      firings: ['5-8'],
      labels: [{ alertname: 'A' }],
      gaps: ['failed 3-5'],
    });
  });

  test("past the group's limit, every alert is dropped and starts anew", async () => {
    const source = sourceOf([
      [{ pod: 'a' }, '1111111111'],
      [{ pod: 'b' }, '....11'],
    ]);
    expect(await replay(alert({ for: '1m' }, { limit: 1 }), source)).toMatchObject({
      firings: ['1-4', '7-10'],
      gaps: ['failed 4-6'],
    });
  });
});

describe('label templates', () => {
  const source = sourceOf([[{ __name__: 'x', pod: 'a', instance: 'h:80' }, '.7']]);

  test.each([
    ['{{ $labels.pod }}-{{ .Labels.__name__ }}{{ $labels.constructor }}', 'a-x'],
    ['a {{- /* note */ -}} "b" {{- index $labels "pod" | toUpper }}', 'a"b"A'],
    ['{{ if gt $value 9.0 }}x{{ else if eq $labels.pod "b" "a" }}{{ $value }}{{ end }}', '7'],
    ['{{ or $labels.none "other" }}', 'other'],
    ['{{ printf "%s/%s" $labels.pod (stripPort $labels.instance) }}', 'a/h'],
    ['{{ "{{" }}', '{{'],
  ])('%s', async (template, expanded) => {
    const { labels, caveats } = await replay(alert({ labels: { made: template } }), source);
    expect({ made: labels[0].made, caveats }).toEqual({ made: expanded, caveats: [] });
  });

  test.each([
    '{{ $externalLabels.cluster }}',
    '{{ $value | humanize }}',
    '{{ if gt $value 5 }}high{{ end }}',
    '{{ range query "up" }}x{{ end }}',
  ])('%s is left, and said so', async (template) => {
    const { labels, caveats } = await replay(alert({ labels: { made: template } }), source);
    expect(labels[0].made).toBe(template);
    expect(caveats).toEqual([expect.stringContaining('label made')]);
  });

  test('a label that follows the value starts `for` anew', async () => {
    const groups = alert({ for: '2m' }, { labels: { value: '{{ $value }}' } });
    expect((await replay(groups, sourceOf([[{}, '12121333']]))).firings).toEqual(['7-8']);
  });
});

describe('slices', () => {
  const MONTH = [0, 43_200];
  const across = `${'.'.repeat(10_990)}${'1'.repeat(20)}`;

  test('a month takes four aligned queries, and a firing goes on across them', async () => {
    const ranges = [];
    const source = sourceOf([[{}, across]], (range) => ranges.push(range));
    expect((await replay(alert({ for: '5m' }), source, [0.5, 43_200])).firings).toEqual([
      '10995-11010',
    ]);
    expect(ranges).toHaveLength(4);
    for (const { firstMs, lastMs } of ranges) {
      expect(firstMs % MINUTE).toBe(0);
      expect((lastMs - firstMs) / MINUTE).toBeLessThan(11_000);
    }
  });

  test('a limit is met only a few times', async () => {
    let refused = 0;
    const source = sourceOf([[{}, across]], ({ firstMs, lastMs }) => {
      if (lastMs - firstMs <= 1440 * MINUTE) return;
      refused++;
      throw new RangeFailure('too-large', 'too long');
    });
    expect(await replay(alert(), source, MONTH)).toMatchObject({
      firings: ['10990-11010'],
      gaps: [],
    });
    expect(refused).toBe(3);
  });

  test('the steps at which a join fails are singled out, and keep the state', async () => {
    const source = sourceOf([[{}, '.111..11']], failsAt(4, 5, 20));
    expect(await replay(alert(), source)).toMatchObject({
      firings: ['1-8'],
      gaps: ['failed 4-6', 'failed 20-21'],
    });
  });

  test.each([
    ['refused', 1],
    ['overload', 4],
    ['too-large', 15],
    ['evaluation', 301],
  ])('what is always %s is unknown after %d queries', async (kind, queries) => {
    let sent = 0;
    const source = sourceOf([], () => {
      sent++;
      throw new RangeFailure(kind, 'no');
    });
    expect((await replay(alert(), source, MONTH)).gaps).toEqual(['unknown 0-43200']);
    expect(sent).toBe(queries);
  });

  test('steps that Cortex has moved count for the next that is due', async () => {
    const moved = async (...args) =>
      (await sourceOf([[{}, '..111']])(...args)).map(({ labels, points }) => ({
        labels,
        points: points.map(({ timeMs, value }) => ({ timeMs: timeMs - 1234, value })),
      }));
    expect((await replay(alert(), moved)).firings).toEqual(['2-5']);
  });
});

describe('what cannot be replayed is unknown', () => {
  const chain = (length: number, expr: (next: string) => string) =>
    Array.from({ length }, (_, at) => ({ record: `r${at}`, expr: expr(`r${at + 1}`) }));

  test.each([
    ['r0 > 0', [{ record: 'r0', expr: 'r0 offset 1m + 1' }], /its own earlier results/],
    ['r0 > 0', chain(17, (next) => next), /more than 16 recording rules/],
    ['r0 > 0', chain(15, (next) => Array(9).fill(next).join('+')), /200,000 characters/],
    ['max_over_time((x @ end())[1h:]) > 0', [], /inside a subquery/],
  ])('%s, case %#', async (expr, rules, reason) => {
    const result = await replay([...alert({ expr }), { name: 'r', rules }], sourceOf([]));
    expect(result).toMatchObject({ gaps: ['unknown 0-30'], reason: expect.stringMatching(reason) });
  });
});
