import type { LabelTest } from './route-tree.ts';

/** The value of a label that is known only when the alert fires. */
export const UNKNOWN = Symbol('unknown');

/** As UNKNOWN, but the alert surely has the label. */
export const PRESENT = Symbol('present');

/** A label's value, or all the values that it can have. An absent label is empty. */
export type LabelValue = string | readonly string[] | typeof UNKNOWN | typeof PRESENT;

/** What is known of an alert's labels before it fires. */
export type AlertLabels = (name: string) => LabelValue;

interface Knowledge {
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
      const barsEmpty = test.matches('') !== matches && !excluded.has('');
      if (barsEmpty) excluded.add('');
      undo = () => {
        patterns.delete(values.pattern);
        if (barsEmpty) excluded.delete('');
      };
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

  #stillPossible({ excluded, patterns }: Knowledge, values: readonly string[]): string[] {
    this.work += values.length * (1 + patterns.size);
    const assumed = [...patterns.values()];
    return values.filter(
      (value) =>
        !excluded.has(value) &&
        assumed.every(({ test, matches }) => test.matches(value) === matches),
    );
  }

  #knowledgeOf(name: string): Knowledge {
    const earlier = this.#known.get(name);
    if (earlier) return earlier;
    const value = this.#labels(name);
    const known: Knowledge = {
      among: typeof value === 'symbol' ? undefined : [value].flat(),
      excluded: new Set(value === PRESENT ? [''] : []),
      patterns: new Map(),
    };
    this.#known.set(name, known);
    return known;
  }
}
