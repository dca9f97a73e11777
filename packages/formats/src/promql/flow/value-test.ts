import { regexProblem, regexWeight, wholeMatcher } from '../../regex.ts';

/** A matcher's condition on a label's value. */
export interface ValueTest {
  /** The value, or the pattern. */
  readonly text: string;
  readonly isPattern: boolean;
  readonly isNegated: boolean;
  /** Undefined where that is too costly to tell, or depends on the version of Cortex. */
  readonly passes: (value: string) => boolean | undefined;
  /** The cost of `passes`, for each character of the value. */
  readonly weight: number;
}

const MAX_WEIGHT = 1000;
const LONGEST_VALUE = 256;

export function valueTest(operator: string, text: string): ValueTest {
  const isPattern = operator.endsWith('~');
  const isNegated = operator.startsWith('!');
  const weight = isPattern ? regexWeight(text) : 0;
  const matches = isPattern ? patternMatcher(text, weight) : (value: string) => value === text;
  const passes = (value: string): boolean | undefined => {
    const verdict = matches(value);
    return verdict === undefined ? undefined : verdict !== isNegated;
  };
  return { text, isPattern, isNegated, passes, weight: Math.min(weight, MAX_WEIGHT) };
}

function patternMatcher(pattern: string, weight: number): ValueTest['passes'] {
  if (weight > MAX_WEIGHT || regexProblem(pattern) !== undefined) return () => undefined;
  const matches = wholeMatcher(pattern);
  // A dot takes a line break only since Prometheus 3.
  return (value) =>
    value.length > LONGEST_VALUE || value.includes('\n') ? undefined : matches(value);
}

/** Whether it is plain from their text that no value passes both. */
export function exclude(one: ValueTest, other: ValueTest): boolean {
  if (!one.isPattern || !other.isPattern) return false;
  if (one.isNegated !== other.isNegated) return one.text === other.text;
  if (one.isNegated) return false;
  const [first, second] = [prefixOf(one.text), prefixOf(other.text)];
  return !first.startsWith(second) && !second.startsWith(first);
}

/** Text that every match starts with, as the 5 of `5..`. */
function prefixOf(pattern: string): string {
  // In `\Q\E` or `(?i)` a repetition could reach back to the character before.
  if (pattern.length > LONGEST_VALUE || /\||\\Q|\(\?/.test(pattern)) return '';
  return /^(?:[\w/:-](?![*?{]))*/.exec(pattern)?.[0] ?? '';
}
