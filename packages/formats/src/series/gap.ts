import { boundOf } from './messages.ts';
import { type Probe, probeOf, type Read, type Sighting } from './read.ts';
import { accepts, hasLabel, type LabelMatcher, NO_QUANTILE } from './selection.ts';
import { valueSlipOf } from './values.ts';
import { isSetOnlyOnFailure } from './vocabulary.ts';

/** No present series passes this probe. An earlier one may have. */
export interface SeriesGap {
  readonly kind: 'series';
  readonly probe: Probe;
  /** Equal where the diagnosis is. That changes when the metric's series come without the label. */
  readonly key: string;
}

/** What a read needs, and the present series lack. */
export type Gap = SeriesGap | { readonly kind: 'threshold'; readonly highest: number };

export function gapIn(read: Read, { series, values }: Sighting): Gap | undefined {
  const { probe, outcomes, bounds, threshold } = read;
  const lacking = (more: readonly LabelMatcher[]): Gap => {
    const exact = probeOf([...probe.matchers, ...more], []);
    return { kind: 'series', probe: exact, key: `${series > 0} ${exact.key}` };
  };
  if (series === 0) return lacking([...outcomes.map(({ label }) => hasLabel(label)), ...bounds]);

  if (read.isNative && values.has(NO_QUANTILE.label)) return lacking([NO_QUANTILE]);

  const unset = outcomes.filter(({ label }) => !values.has(label));
  const overdue = unset.find(({ label }) => !isSetOnlyOnFailure(label));
  if (overdue) return lacking([hasLabel(overdue.label)]);
  for (const outcome of outcomes) {
    const known = values.get(outcome.label);
    if (known && valueSlipOf(outcome, known)) return lacking([outcome]);
  }
  const stored = values.get('le') ?? [];
  const bound = bounds.find((matcher) => !stored.some(accepts(matcher)));
  if (bound) return lacking([bound]);

  // Last, since such a label may be yet to come, and would then hide the other faults.
  if (unset[0]) return lacking([hasLabel(unset[0].label)]);

  const finite = stored.map(boundOf).filter(Number.isFinite);
  if (!threshold || finite.length === 0) return undefined;
  const highest = finite.reduce((left, right) => Math.max(left, right));
  const isReached = threshold.isInclusive ? highest >= threshold.value : highest > threshold.value;
  return isReached ? undefined : { kind: 'threshold', highest };
}
