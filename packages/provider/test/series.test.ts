import { describe, expect, jest, test } from '@jest/globals';
import { outcomeOf, resultOf } from '../src/kinds/rule-group/series/result.ts';
import { roundOf } from '../src/kinds/rule-group/series/round.ts';
import { paceOf, Schedule } from '../src/kinds/rule-group/series/schedule.ts';
import { seriesStatus, unobservedSeriesStatus } from '../src/kinds/rule-group/series/status.ts';
import { Turns } from '../src/kinds/rule-group/series/turns.ts';
import { conditionsIn, resourceWith } from './support.ts';

const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];
const PRESENT = { missing: [], postponed: [] };
const lacking = (rule: number, message = `no m${rule}`) => ({
  rule,
  code: 'missing-metric',
  message,
});

describe('the schedule', () => {
  const DEFAULT = paceOf(MINUTE, 7 * DAY);

  /** Runs each round when it is due, each with this outcome and as many queries as it may make. */
  function roundsIn(durationMs: number, outcome, wanted = 1) {
    const schedule = new Schedule(DEFAULT, 0, 0.5);
    schedule.noteEdit(0);
    const rounds = [];
    for (let at = schedule.dueAt; at < durationMs; at = schedule.dueAt) {
      const { scope, budget } = schedule.begin(at);
      rounds.push({ at, isFull: scope === 'All', queries: Math.min(budget, wanted) });
      schedule.end(at, rounds.at(-1).queries, outcome);
    }
    return { schedule, rounds };
  }

  test.each([
    [MINUTE, 7 * DAY, { stepMs: MINUTE, intervalMs: HOUR }],
    [HOUR, 7 * DAY, { stepMs: MINUTE, intervalMs: HOUR }],
    [10 * SECOND, 2 * HOUR, { stepMs: 10 * SECOND, intervalMs: 5 * MINUTE }],
    [MINUTE, SECOND, { stepMs: MINUTE, intervalMs: MINUTE }],
  ])('a poll of %d and a look-back of %d set the pace', (poll, lookback, pace) => {
    expect(paceOf(poll, lookback)).toEqual(pace);
  });

  test('edits that come together share a round, which a stream of them cannot put off', () => {
    const schedule = new Schedule(DEFAULT, 0, 0.5);
    schedule.noteEdit(0);
    schedule.noteEdit(3 * SECOND);
    expect(schedule.dueAt).toBe(8 * SECOND);
    for (let at = 4; at < 60; at++) schedule.noteEdit(at * SECOND);
    expect(schedule.dueAt).toBe(MINUTE);
  });

  test('an edit during a round gets a round of its own', () => {
    const schedule = new Schedule(DEFAULT, 0, 0.5);
    schedule.begin(0);
    schedule.noteEdit(SECOND);
    schedule.end(2 * SECOND, 1, 'Present');
    expect(schedule.dueAt).toBe(6 * SECOND);
  });

  test('more groups are expected until edits pause for a minute, or for ten minutes at most', () => {
    const schedule = new Schedule(DEFAULT, 0, 0.5);
    schedule.noteEdit(0);
    expect([schedule.mayGrow(0, 5 * SECOND), schedule.mayGrow(0, MINUTE)]).toEqual([true, false]);
    schedule.noteEdit(10 * MINUTE);
    const now = 10 * MINUTE + SECOND;
    expect([schedule.mayGrow(MINUTE, now), schedule.mayGrow(0, now)]).toEqual([true, false]);
  });

  test('a healthy tenant has one round an hour, at its own phase', () => {
    const { rounds } = roundsIn(3 * HOUR, 'Present');
    expect(rounds.map(({ at, isFull }) => [at, isFull])).toEqual([
      [5 * SECOND, false],
      ...[0.5, 1.5, 2.5].map((hours) => [hours * HOUR, true]),
    ]);
  });

  test('what is missing is looked for each minute at first, and in the end every five', () => {
    const { rounds } = roundsIn(DAY, 'Missing');
    const gaps = rounds.slice(1).map(({ at }, index) => at - rounds[index].at);
    expect(gaps.slice(0, 10)).toEqual(Array(10).fill(MINUTE));
    expect(gaps.slice(-10)).toEqual(Array(10).fill(5 * MINUTE));
  });

  test('a tenant that refuses queries is in the end asked once an hour', () => {
    const { rounds } = roundsIn(DAY, 'Failed');
    expect(rounds.filter(({ at }) => at >= 4 * HOUR)).toHaveLength(20);
  });

  test('endless work gets 300 queries an hour, and leaves enough for an edit', () => {
    const { schedule, rounds } = roundsIn(DAY, 'Unfinished', Number.POSITIVE_INFINITY);
    const later = rounds.filter(({ at }) => at >= 4 * HOUR);
    expect(Math.max(...rounds.map(({ queries }) => queries))).toBe(100);
    expect(later.reduce((sum, { queries }) => sum + queries, 0) / 20).toBeCloseTo(300, -1);
    schedule.noteEdit(DAY);
    const first = schedule.begin(DAY);
    expect(first.scope).toBe('Edited');
    expect(first.budget).toBeGreaterThanOrEqual(50);
    schedule.end(DAY, first.budget, 'Unfinished');
    schedule.noteEdit(DAY);
    expect(schedule.begin(DAY).budget).toBeGreaterThanOrEqual(25);
  });
});

test.each([
  ['All', ['edited', 'sound', 'few', 'many']],
  ['Due', ['edited', 'few', 'many']],
  ['Edited', ['edited']],
])('a round of scope %s serves edits first, and the team with most amiss last', (scope, order) => {
  const group = (name, namespace, postponed) => ({
    name,
    namespace,
    result: { missing: [], postponed },
    isDue: name !== 'sound',
    isEdited: name === 'edited',
  });
  const groups = [
    group('many', 'a', [0, 1]),
    group('edited', 'a', []),
    group('few', 'b', [0]),
    group('sound', 'c', []),
  ];
  expect(roundOf(groups, scope).map(({ name }) => name)).toEqual(order);
});

test('rounds take turns, and one that hangs holds the next up by its size, within a limit', async () => {
  jest.useFakeTimers();
  const turns = new Turns();
  const ends = [];
  for (const rules of [500, 10, 50_000, 1]) void turns.take(rules).then((end) => ends.push(end));
  const begunAfter = async (ms: number) => {
    await jest.advanceTimersByTimeAsync(ms);
    return ends.length;
  };
  const begun = [await begunAfter(SECOND)];
  ends[0]();
  for (const ms of [0, 100, 9 * SECOND, SECOND]) begun.push(await begunAfter(ms));
  jest.useRealTimers();
  expect(begun).toEqual([1, 2, 3, 3, 4]);
});

describe("a check's result", () => {
  const FIRST = { failedRounds: 0, hasVerdict: false };
  const finding = (index: number, message: string, rule = 'A') => ({
    severity: 'warning',
    code: 'missing-metric',
    path: ['rules', index, 'expr'],
    message,
    rule,
  });
  const found = (...findings) => ({ findings, unchecked: [] });

  test('has each message once, at its first rule, and at most ten', () => {
    const repeated = found(finding(2, 'x'), finding(1, 'x'), finding(3, 'y'));
    expect(resultOf(repeated, [], FIRST).missing).toEqual([lacking(1, 'x'), lacking(3, 'y')]);
    const many = Array.from({ length: 30 }, (_, index) => finding(index, `m${index}`));
    expect(resultOf(found(...many), [], FIRST).missing).toHaveLength(10);
  });

  test('ignoring one rule does not hide the same fault in another', () => {
    const verdict = found(finding(0, 'x', 'A'), finding(1, 'x', 'B'));
    const ignored = [{ code: 'missing-metric', rule: 'A' }];
    expect(resultOf(verdict, ignored, FIRST).missing).toEqual([lacking(1, 'x')]);
  });

  test('a recorded metric is not called missing while its group may be on its way', () => {
    const verdict = found(
      { ...finding(0, 'x'), metric: 'a:b' },
      { ...finding(1, 'y'), metric: 'a' },
    );
    expect(resultOf(verdict, [], { ...FIRST, mayGrow: true })).toEqual({
      missing: [lacking(1, 'y')],
      postponed: [0],
    });
    expect(resultOf(verdict, [], FIRST).missing).toHaveLength(2);
  });

  test.each([
    ['over-budget', 99, true, 'Unfinished'],
    ['refused', 0, true, 'Failed'],
    ['too-long', 0, false, 'Failed'],
    ['unavailable', 0, false, 'Unfinished'],
    ['unavailable', 1, false, 'Failed'],
    ['failed', 2, true, 'Unfinished'],
    ['failed', 3, true, 'Failed'],
  ])(
    '%s after %d failed rounds (verdict: %s) is %s',
    (cause, failedRounds, hasVerdict, outcome) => {
      const verdict = { findings: [], unchecked: [{ index: 0, cause, message: 'no' }] };
      expect(outcomeOf([resultOf(verdict, [], { failedRounds, hasVerdict })])).toBe(outcome);
    },
  );

  test('the most pressing group sets the outcome of a round', () => {
    const results = [
      PRESENT,
      { ...PRESENT, failure: 'no' },
      { ...PRESENT, missing: [lacking(0)] },
      { ...PRESENT, postponed: [0] },
    ];
    expect(results.map((_, index) => outcomeOf(results.slice(0, index + 1)))).toEqual([
      'Present',
      'Failed',
      'Missing',
      'Unfinished',
    ]);
  });
});

describe('SeriesPresent', () => {
  const NEW = resourceWith();
  const FAILED = { ...PRESENT, failure: 'answered 502 from 10.0.0.1' };
  const POSTPONED = { ...PRESENT, postponed: [0] };
  const MISSING = { ...PRESENT, missing: [lacking(0)] };
  const REMOVED = {
    atProvider: { missingSeries: undefined },
    removedConditions: ['SeriesPresent'],
  };
  const NOT_CHECKED = ['SeriesPresent=Unknown/NotChecked'];

  /** The resource once this reading is in its status. It has been edited since, if at generation 2. */
  function after(reading, generation = 1) {
    const { conditions, atProvider } = seriesStatus(NEW, reading);
    const stored = conditions.map((each) => ({ ...each, observedGeneration: 1 }));
    const status = { observedGeneration: 1, conditions: stored, atProvider };
    return resourceWith({ metadata: { generation }, status });
  }

  test.each([
    [PRESENT, 'True/Present'],
    [MISSING, 'False/Missing'],
    [{ ...MISSING, failure: 'no', postponed: [1] }, 'False/Missing'],
    [FAILED, 'Unknown/QueryFailed'],
    [POSTPONED, 'Unknown/NotChecked'],
    ['Waiting', 'Unknown/NotChecked'],
    ['OtherRules', 'Unknown/NotChecked'],
    ['TooLarge', 'Unknown/NotChecked'],
  ])('%j gives %s, and no other condition', (reading, expected) => {
    expect(conditionsIn(seriesStatus(NEW, reading))).toEqual([`SeriesPresent=${expected}`]);
  });

  test('the message names the first five rules', () => {
    const missing = [0, 1, 2, 3, 4, 5].map((rule) => lacking(rule));
    const { conditions, atProvider } = seriesStatus(NEW, { ...PRESENT, missing });
    expect(conditions[0].message.split('\n').slice(-2)).toEqual([
      'spec.forProvider.rules[4].expr: no m4 [missing-metric]',
      'and more',
    ]);
    expect(atProvider.missingSeries).toEqual(missing);
  });

  test.each([PRESENT, MISSING, FAILED])(
    '%j outlasts a restart and an outage, but no edit',
    (was) => {
      expect(seriesStatus(after(was), 'Waiting')).toEqual({});
      expect(seriesStatus(after(was), was)).toEqual(seriesStatus(NEW, was));
      expect(unobservedSeriesStatus(after(was), true)).toEqual({});

      expect(conditionsIn(seriesStatus(after(was, 2), 'Waiting'))).toEqual(NOT_CHECKED);
      expect(conditionsIn(seriesStatus(after(was, 2), POSTPONED))).toEqual(NOT_CHECKED);
      expect(conditionsIn(unobservedSeriesStatus(after(was, 2), true))).toEqual(NOT_CHECKED);
    },
  );

  test('what is said of a postponed rule stands, and only that', () => {
    expect(seriesStatus(after(PRESENT), POSTPONED)).toEqual({});
    const both = after({ ...PRESENT, missing: [lacking(0), lacking(1)] });
    expect(seriesStatus(both, POSTPONED).atProvider.missingSeries).toEqual([lacking(0)]);
    expect(conditionsIn(seriesStatus(both, { ...PRESENT, postponed: [2] }))).toEqual(NOT_CHECKED);
  });

  test('a failure is worded anew only if more than its numbers change', () => {
    const messageFor = (failure: string) =>
      seriesStatus(after(FAILED), { ...PRESENT, failure }).conditions[0].message;
    expect(messageFor('answered 503 from 10.0.0.2')).toContain(FAILED.failure);
    expect(messageFor('timed out')).toContain('timed out');
  });

  test('an upgrade spends no write on saying that it has not checked yet', () => {
    const released = resourceWith({ status: { observedGeneration: 1, conditions: [] } });
    expect(seriesStatus(released, 'Waiting')).toEqual({});
  });

  test('once Cortex runs the spec again, it no longer says otherwise', () => {
    expect(seriesStatus(after('OtherRules'), 'Waiting')).toEqual(seriesStatus(NEW, 'Waiting'));
  });

  test('it goes when the check is off, whether or not Cortex answers', () => {
    expect(seriesStatus(after(MISSING), 'Unwatched')).toEqual(REMOVED);
    expect(unobservedSeriesStatus(after(MISSING), false)).toEqual(REMOVED);
  });
});
