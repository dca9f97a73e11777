import { canHaveValue, type LabelFact, possibleValues } from '../promql/flow/label-fact.ts';
import type { LabelTest } from './route-tree.ts';

/** What is known of an alert's labels before it fires. */
export type AlertLabels = (name: string) => LabelFact;

interface Knowledge {
  readonly fact: LabelFact;
  /** All the values that are left. Undefined while there is no end of them. */
  among: readonly string[] | undefined;
  readonly excluded: Set<string>;
  /** Whether each pattern is taken to match. */
  readonly patterns: Map<string, { test: LabelTest; matches: boolean }>;
}

/**
 * An alert's labels, narrowed by the tests that it is taken to have passed or failed. So two routes
 * that test one unknown label get answers that fit together. Two different patterns are taken to be
 * independent, which may allow a case that cannot happen, but never rules out one that can.
 */
export class Assumptions {
  /** How many values have been looked at, as a measure of work. */
  work = 0;
  readonly #labels: AlertLabels;
  readonly #known = new Map<string, Knowledge>();
  readonly #made: { readonly name: string; readonly undo: () => void }[] = [];

  constructor(labels: AlertLabels) {
    this.#labels = labels;
  }

  get count(): number {
    return this.#made.length;
  }

  /** The labels about which something is assumed. */
  get names(): string[] {
    return [...new Set(this.#made.map(({ name }) => name))];
  }

  /** Undefined where both can be. */
  passes(test: LabelTest): boolean | undefined {
    const matches = this.#matches(test);
    return matches === undefined ? undefined : matches !== test.isNegated;
  }

  /** For a test that `passes` leaves open. */
  assume(test: LabelTest, passes: boolean): void {
    const { name, values } = test;
    const matches = passes !== test.isNegated;
    const known = this.#knowledgeOf(name);
    const { among, excluded, patterns } = known;
    let undo = (): void => {
      known.among = among;
    };
    if (among) {
      known.among = among.filter((value) => test.matches(value) === matches);
    } else if ('pattern' in values) {
      patterns.set(values.pattern, { test, matches });
      undo = () => patterns.delete(values.pattern);
    } else if (matches) {
      known.among = this.#stillPossible(known, values);
    } else {
      const added = values.filter((value) => !excluded.has(value));
      for (const value of added) excluded.add(value);
      undo = () => {
        for (const value of added) excluded.delete(value);
      };
    }
    this.#made.push({ name, undo });
  }

  /** Takes back all but the first `count` assumptions. */
  keep(count: number): void {
    while (this.#made.length > count) this.#made.pop()?.undo();
  }

  #matches({ name, values, matches }: LabelTest): boolean | undefined {
    const known = this.#knowledgeOf(name);
    const { among } = known;
    this.work += among?.length ?? 1;
    if (among) return among.every(matches) || (among.some(matches) ? undefined : false);
    if ('pattern' in values) return known.patterns.get(values.pattern)?.matches;
    return this.#stillPossible(known, values).length > 0 ? undefined : false;
  }

  #stillPossible({ fact, excluded, patterns }: Knowledge, values: readonly string[]): string[] {
    this.work += values.length * (1 + patterns.size);
    const assumed = [...patterns.values()];
    return values.filter(
      (value) =>
        !excluded.has(value) &&
        canHaveValue(fact, value) &&
        assumed.every(({ test, matches }) => test.matches(value) === matches),
    );
  }

  #knowledgeOf(name: string): Knowledge {
    const earlier = this.#known.get(name);
    if (earlier) return earlier;
    const fact = this.#labels(name);
    const known: Knowledge = {
      fact,
      among: possibleValues(fact),
      excluded: new Set(),
      patterns: new Map(),
    };
    this.#known.set(name, known);
    return known;
  }
}
