import { parseDuration } from '../duration.ts';
import { promqlBranches } from '../promql/flow/flow.ts';
import { possibleValues } from '../promql/flow/label-fact.ts';
import { type LabelSet, labelIn } from '../promql/flow/label-set.ts';
import { promqlTree } from '../promql/inspect.ts';
import { hasSteadyValue } from '../promql/steady-value.ts';
import { maySpellNumber } from '../template/run/value.ts';
import type { Rule } from './group.ts';

/** What an alert's query says of the data of its templates. Few ask, so it is worked out on demand. */
export class AlertFacts {
  readonly #rule: Rule;
  #numbers?: Map<string, boolean>;
  #branches?: readonly LabelSet[];
  #valueVaries?: boolean;

  constructor(rule: Rule) {
    this.#rule = rule;
  }

  get waits(): boolean {
    return Boolean(parseDuration(this.#rule.for ?? '0'));
  }

  get valueVaries(): boolean {
    if (this.#valueVaries === undefined) {
      const root = promqlTree(this.#rule.expr);
      this.#valueVaries = root !== undefined && !hasSteadyValue(root);
    }
    return this.#valueVaries;
  }

  /** False only if the query proves that this label of its results never spells a number. */
  mayBeNumber(label: string): boolean {
    this.#numbers ??= new Map();
    this.#branches ??= promqlBranches(this.#rule.expr);
    const mayBeIn = (set: LabelSet): boolean =>
      possibleValues(labelIn(set, label))?.some(maySpellNumber) ?? true;
    const may =
      this.#numbers.get(label) ?? (this.#branches.length === 0 || this.#branches.some(mayBeIn));
    this.#numbers.set(label, may);
    return may;
  }
}
