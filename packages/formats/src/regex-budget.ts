import type { FieldPath, Finding } from './finding.ts';
import { formatCount, LIMITS, pastLimit } from './limits.ts';
import { regexWeight } from './regex.ts';

/** What it costs to start on a pattern, however short. */
const LEAST_WEIGHT = 5;

const FIX = 'use smaller {n} counts, and fewer Unicode classes and wide ranges under (?i)';

/** Adds up the regular expressions of one resource, before any of them is parsed. */
export class RegexBudget {
  readonly #seen: Set<string> | undefined;
  #spent = 0;

  /** An XR repeats a pattern in many groups, and that is parsed only once. */
  constructor({ countsRepeats = true } = {}) {
    this.#seen = countsRepeats ? undefined : new Set();
  }

  /** The finding, if these patterns of the field at `path` do not fit. It never quotes them. */
  charge(path: FieldPath, patterns: Iterable<string>): Finding | undefined {
    for (const pattern of patterns) {
      if (this.#seen?.has(pattern)) continue;
      this.#seen?.add(pattern);
      const weight = pattern.length > LIMITS.patternWeight ? pattern.length : regexWeight(pattern);
      if (weight > LIMITS.patternWeight) {
        const fact = `has a regular expression that weighs at least ${formatCount(weight)}`;
        return pastLimit(path, fact, LIMITS.patternWeight, `shorten it, or ${FIX}`);
      }
      if (weight > 0) this.#spent += Math.max(weight, LEAST_WEIGHT);
      if (this.#spent > LIMITS.regexWeight) {
        const fact = `brings the weight of the resource's regular expressions to ${formatCount(this.#spent)}`;
        return pastLimit(path, fact, LIMITS.regexWeight, `split the resource, or ${FIX}`);
      }
    }
    return undefined;
  }
}
