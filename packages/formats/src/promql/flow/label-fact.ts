import type { Expression } from '../ast.ts';
import type { Budget } from './budget.ts';
import { exclude, type ValueTest } from './value-test.ts';

/**
 * What is proven about one label of some series. As in Prometheus, a label whose value is empty
 * is a label that is not there.
 */
export interface LabelFact {
  readonly presence: 'always' | 'maybe' | 'never';
  /** Every value but the empty one that it can have. Missing if they cannot be listed. */
  readonly values?: readonly string[];
  /** What a value passes, where the values cannot be listed. */
  readonly tests?: readonly ValueTest[];
  /** The part of the query that made it so. Missing for what the rule's labels set. */
  readonly cause?: Expression;
  /** The query asks for one result for each value, as `by` does. */
  readonly splitsResults?: boolean;
}

export const ANYTHING: LabelFact = { presence: 'maybe' };

/** Past these, a fact says less than it could. */
export const MAX_VALUES = 64;
const MAX_TESTS = 8;

export function missing(cause?: Expression): LabelFact {
  return { presence: 'never', values: [], cause };
}

/** Takes at least one value, which may be the empty one. */
export function oneOf(values: readonly string[], cause?: Expression): LabelFact {
  const distinct = values.length > 1 ? [...new Set(values)] : values;
  const filled = distinct.filter((value) => value !== '');
  if (filled.length === 0) return missing(cause);
  const presence = values.includes('') ? 'maybe' : 'always';
  return { presence, values: filled.length > MAX_VALUES ? undefined : filled, cause };
}

/** The fields are spelt out, since V8 is slow to add one to a spread copy. */
export function withSplitting(
  { presence, values, tests, cause }: LabelFact,
  splitsResults: boolean | undefined,
): LabelFact {
  return { presence, values, tests, cause, splitsResults };
}

/** Every value that it can have, the empty one too. Undefined if they cannot be listed. */
export function possibleValues({ presence, values }: LabelFact): readonly string[] | undefined {
  return values && presence !== 'always' ? [...values, ''] : values;
}

/** The only value that it can have, which is empty for a label that is never there. */
export function knownValue(fact: LabelFact): string | undefined {
  const values = possibleValues(fact);
  return values?.length === 1 ? values[0] : undefined;
}

/** False only if that is proven. The empty value asks whether the label can be missing. */
export function canHaveValue({ presence, values, tests = [] }: LabelFact, value: string): boolean {
  if (value === '') return presence !== 'always';
  return values ? values.includes(value) : tests.every(({ passes }) => passes(value) !== false);
}

/** What holds of a label that both facts describe. Undefined if no value fits both. */
export function both(one: LabelFact, other: LabelFact, budget: Budget): LabelFact | undefined {
  if (other === ANYTHING) return one;
  if (one === ANYTHING) return other;
  budget.spend(costOfComparing(one, other) + costOfComparing(other, one));
  const splitsResults = one.splitsResults || other.splitsResults;
  const listed = !one.values || other.presence === 'never' ? other : one;
  const rest = listed === one ? other : one;
  const values = possibleValues(listed)?.filter((value) => canHaveValue(rest, value));
  if (values) {
    return values.length > 0
      ? withSplitting(oneOf(values, listed.cause), splitsResults)
      : undefined;
  }
  const [ours, theirs] = [one.tests ?? [], other.tests ?? []];
  const stricter = one.presence === 'always' ? one : other;
  if (ours.some((test) => theirs.some((their) => exclude(test, their)))) {
    return stricter.presence === 'always' ? undefined : missing(stricter.cause);
  }
  const tests = [...new Set([...ours, ...theirs])].slice(0, MAX_TESTS);
  return { presence: stricter.presence, tests, cause: stricter.cause, splitsResults };
}

/** What holds of a label that at least one of the facts describes. */
export function either(one: LabelFact, other: LabelFact): LabelFact {
  if (one === other) return one;
  const presence = one.presence === other.presence ? one.presence : 'maybe';
  const values = one.values && other.values && [...new Set([...one.values, ...other.values])];
  return {
    presence,
    values: values && values.length <= MAX_VALUES ? values : undefined,
    cause: one.cause ?? other.cause,
  };
}

/** A step is about as much work as copying one label, or as this many of a pattern's own. */
const PATTERN_STEPS = 50;

/** Of trying the values and tests of one fact on the other. */
export function costOfComparing(one: LabelFact, { tests }: LabelFact): number {
  if (!tests) return one.values?.length ?? 0;
  const values = one.values ?? [];
  const characters = values.reduce((sum, value) => sum + value.length, 0);
  const weight = tests.reduce((sum, test) => sum + test.weight, 0);
  const pairs = (one.tests?.length ?? 0) * tests.length;
  return values.length + pairs + (characters * weight) / PATTERN_STEPS;
}
