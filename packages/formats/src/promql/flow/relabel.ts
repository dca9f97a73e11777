import type { Call } from '../ast.ts';
import { stringValue } from '../inspect.ts';
import type { Budget } from './budget.ts';
import {
  ANYTHING,
  costOfComparing,
  either,
  knownValue,
  type LabelFact,
  oneOf,
  possibleValues,
} from './label-fact.ts';
import { ANY_LABELS, type LabelSet, labelIn, withLabels } from './label-set.ts';
import { type ValueTest, valueTest } from './value-test.ts';

type Relabel = (set: LabelSet) => LabelSet;

/** A reference to a group, as Go reads it. `$$` is a dollar sign. */
const REFERENCE = /\$(?:\$|[\p{L}\p{Nd}_]+|\{[\p{L}\p{Nd}_]+\})/gu;
const TAKES_ALL = /^\^?(?:\.[*+]|\(\.[*+]\))\$?$/;
const FIRST_GROUP = /^\$(?:1|\{1\})$/;
const LONGEST_JOINED = 1024;

export function labelReplace(node: Call, budget: Budget): Relabel {
  const [target, replacement, source, pattern] = node.args.slice(1).map(stringValue);
  if (target === undefined) return () => ANY_LABELS;
  if (replacement === undefined || source === undefined || pattern === undefined) {
    return (set) => withLabels(set, [[target, ANYTHING]]);
  }
  const test = valueTest('=~', pattern);
  const isCopy = TAKES_ALL.test(pattern) && pattern.includes('(') && FIRST_GROUP.test(replacement);
  return (set) => {
    const read = labelIn(set, source);
    budget.spend(costOfComparing(read, { presence: 'maybe', tests: [test] }));
    const verdict = matchesAll(test, read);
    if (verdict === false) return set;
    const written = isCopy ? { ...read, splitsResults: false } : expand(replacement, read, node);
    const fact = verdict ? written : either(labelIn(set, target), written);
    return withLabels(set, [[target, fact]]);
  };
}

/** True if every value matches, false if none does. */
function matchesAll(test: ValueTest, source: LabelFact): boolean | undefined {
  const values = possibleValues(source);
  if (values) {
    const verdicts = new Set(values.map(test.passes));
    return verdicts.size === 1 ? [...verdicts][0] : undefined;
  }
  const takesAll = TAKES_ALL.test(test.text) && (source.presence === 'always' || test.passes(''));
  return takesAll || undefined;
}

function expand(replacement: string, source: LabelFact, cause: Call): LabelFact {
  const literal = replacement.replace(REFERENCE, (reference) => (reference === '$$' ? '$' : ''));
  if (literal === '' && source.presence === 'never') return source;
  if (source.presence === 'never' || !replacement.includes('$')) return oneOf([literal], cause);
  return { presence: literal === '' ? 'maybe' : 'always', cause };
}

export function labelJoin(node: Call, budget: Budget): Relabel {
  const [target, separator, ...sources] = node.args.slice(1).map(stringValue);
  if (target === undefined) return () => ANY_LABELS;
  return (set) => {
    budget.spend(sources.length);
    const parts = sources.map((name) => (name === undefined ? ANYTHING : labelIn(set, name)));
    const fact = separator === undefined ? ANYTHING : join(parts, separator, node);
    return withLabels(set, [[target, fact]]);
  };
}

function join(parts: readonly LabelFact[], separator: string, cause: Call): LabelFact {
  const values = parts.map(knownValue);
  // Nested joins would double the value at each level.
  const length = values.reduce(
    (sum, value) => sum + (value?.length ?? Number.POSITIVE_INFINITY) + separator.length,
    0,
  );
  if (length <= LONGEST_JOINED) return oneOf([values.join(separator)], cause);
  const isFilled =
    (separator !== '' && parts.length > 1) || parts.some(({ presence }) => presence === 'always');
  return { presence: isFilled ? 'always' : 'maybe', cause };
}
