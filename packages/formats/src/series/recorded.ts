import { regexWeight } from '../regex.ts';
import type { Rule } from '../rules/group.ts';
import type { Read } from './read.ts';
import { accepts, LIGHT_PATTERN_WEIGHT, NAME } from './selection.ts';

/** The ruler writes these, but only while an alert is pending or firing. */
const ALERT_SERIES = ['ALERTS', 'ALERTS_FOR_STATE'];

/** The metrics that rules make. Their series may be yet to come, so they are never probed. */
export class RecordedMetrics {
  readonly #names: ReadonlySet<string>;

  constructor(rules: readonly Rule[], others: Iterable<string>) {
    const own = rules.flatMap(({ record }) => record ?? []);
    this.#names = new Set([...ALERT_SERIES, ...others, ...own]);
  }

  has(name: string): boolean {
    return this.#names.has(name);
  }

  /** One of them that the selector reads, if there is any. */
  readBy({ probe }: Read): string | undefined {
    const name = probe.matchers.find(({ label }) => label === NAME);
    if (!name) return undefined;
    if (name.operator === '=') return this.has(name.value) ? name.value : undefined;
    // A pattern that is too slow to try on every name gets the benefit of the doubt.
    if (regexWeight(name.value) > LIGHT_PATTERN_WEIGHT) return ALERT_SERIES[0];
    return [...this.#names].find(accepts(name));
  }
}
