import { boundOf } from './messages.ts';
import { slipOf } from './nearest.ts';
import { type Probe, probeOf, type Read, type Sighting } from './read.ts';
import { accepts, hasLabel, type LabelMatcher } from './selection.ts';

/** What a read needs, and the present series lack. */
export type Gap =
  /** No present series passes this probe. An earlier one may have. */
  | { readonly kind: 'series'; readonly probe: Probe }
  | { readonly kind: 'threshold'; readonly highest: number };

export function gapIn(read: Read, { series, values }: Sighting): Gap | undefined {
  const { probe, outcomes, bounds, threshold } = read;
  const lacking = (more: readonly LabelMatcher[]): Gap => ({
    kind: 'series',
    probe: probeOf([...probe.matchers, ...more], []),
  });
  if (series === 0) return lacking([...outcomes.map(({ label }) => hasLabel(label)), ...bounds]);

  for (const outcome of outcomes) {
    const known = values.get(outcome.label) ?? [];
    if (known.length === 0) return lacking([hasLabel(outcome.label)]);
    const isUnseen = outcome.operator === '=' && !known.includes(outcome.value);
    if (isUnseen && slipOf(outcome.value, known) !== undefined) return lacking([outcome]);
  }
  const stored = values.get('le') ?? [];
  const bound = bounds.find((matcher) => !stored.some(accepts(matcher)));
  if (bound) return lacking([bound]);

  const finite = stored.map(boundOf).filter(Number.isFinite);
  if (!threshold || finite.length === 0) return undefined;
  const highest = finite.reduce((left, right) => Math.max(left, right));
  const isReached = threshold.isInclusive ? highest >= threshold.value : highest > threshold.value;
  return isReached ? undefined : { kind: 'threshold', highest };
}
