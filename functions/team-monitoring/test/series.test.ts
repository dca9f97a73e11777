import { expect, test } from '@jest/globals';
import { refusedConditions } from '../src/output/refused.ts';
import { parseObserved } from '../src/request/observed.ts';
import { conditionOf, example, observe, RULE, run, SLO, withGroups } from './support/expansion.ts';

const type = 'SeriesPresent';
const PRESENT = { status: 'True', reason: 'Present' };
const MISSING = { status: 'False', reason: 'Missing' };
const FAILED = { status: 'Unknown', reason: 'QueryFailed', message: 'answered 403' };
const NOT_CHECKED = { status: 'Unknown', reason: 'NotChecked' };
const SPEC = withGroups('a', 'b');

/** The children of `spec`, whose RuleGroups have these conditions in turn. */
function observedWith(spec, ...conditions) {
  const observed = observe(run(spec));
  const groups = Object.values(observed).filter(({ kind }) => kind === 'RuleGroup');
  for (const [index, condition] of conditions.entries()) {
    const { status } = groups[index];
    status.conditions.push({ type, observedGeneration: 1, ...condition });
    if (condition.status === 'False')
      status.atProvider.missingSeries = [{ rule: 0, code: 'missing-metric', message: 'no up' }];
  }
  return observed;
}

test.each([
  [[PRESENT, PRESENT], PRESENT],
  [[PRESENT], NOT_CHECKED],
  [[PRESENT, NOT_CHECKED], NOT_CHECKED],
  [[PRESENT, { ...MISSING, observedGeneration: 0 }], NOT_CHECKED],
  [[NOT_CHECKED, FAILED], FAILED],
  [
    [FAILED, MISSING],
    { ...MISSING, message: 'spec.ruleGroups[1].rules[0].expr: no up [missing-metric]' },
  ],
])('%j sums up to %j, and changes no other condition', (conditions, expected) => {
  const expansion = run(SPEC, { observed: observedWith(SPEC, ...conditions) });
  expect(conditionOf(expansion, type)).toMatchObject(expected);
  expect(expansion.conditions.filter((each) => each.type !== type)).toEqual(
    run(SPEC, { observed: observedWith(SPEC) }).conditions,
  );
});

test("a fault in an SLO's rules is put at the SLO", () => {
  const spec = { services: [{ name: 'a', slos: [SLO] }] };
  const { message } = conditionOf(run(spec, { observed: observedWith(spec, MISSING) }), type);
  expect(message).toMatch(/^spec\.services\[0\]\.slos\[0\][\w.]*: no up/);
});

test('a verdict on the rules before an edit does not count', () => {
  const [a, b] = SPEC.ruleGroups;
  const edited = { ruleGroups: [a, { ...b, rules: [{ ...RULE, expr: 'other == 0' }] }] };
  for (const was of [PRESENT, MISSING]) {
    const expansion = run(edited, { observed: observedWith(SPEC, PRESENT, was) });
    expect(conditionOf(expansion, type)).toMatchObject(NOT_CHECKED);
  }
});

test('a refused XR goes on reporting the rules that run', () => {
  const observed = parseObserved(observedWith(SPEC, PRESENT, MISSING));
  const conditions = refusedConditions(example, observed, []);
  expect(conditionOf({ conditions }, type)).toMatchObject({
    ...MISSING,
    message: expect.stringMatching(/^RuleGroup \S+, rules\[0\]: no up/),
  });
});

test('with the check off it is left out, or Unknown where Crossplane would keep an old verdict', () => {
  const observed = observedWith(SPEC);
  expect(conditionOf(run(SPEC, { observed }), type)).toBeUndefined();
  const xr = { ...example, spec: SPEC, status: { conditions: [{ type, ...PRESENT }] } };
  expect(conditionOf(run(SPEC, { xr, observed }), type)).toMatchObject(NOT_CHECKED);
});
