import type { Answer, Asker } from './asker.ts';
import type { Fault, Scope } from './fault.ts';
import { missingBound, missingLabel, missingMetric, missingValue, vanished } from './messages.ts';
import { type Probe, picksFailure } from './read.ts';
import { accepts, type LabelMatcher, metricOf, NAME, selectorText } from './selection.ts';
import { QueryFailure } from './source.ts';
import { countsEvents, countsFailures, isSetOnlyOnFailure, roleOf, wordsIn } from './vocabulary.ts';

/** Undefined where the series may rightly be yet to come. */
type Diagnosis = Answer<Fault | undefined>;

/**
 * Finds the first matcher that leaves nothing, of a probe that saw nothing in the look-back. It
 * asks only the index, which costs Cortex little even where the metric has many series.
 */
export async function diagnose(
  { matchers }: Probe,
  asker: Asker,
  lookback: string,
): Promise<Diagnosis> {
  for (const [index, matcher] of matchers.entries()) {
    const scope = matchers.slice(0, index);
    const values = await asker.labelValues(matcher.label, textOf(scope));
    if (values instanceof QueryFailure) return values;
    if (values.some(accepts(matcher))) continue;
    if (matcher.label === NAME && matcher.operator === '=') return ofMetric(matcher.value, values);
    if (matcher.label === NAME) {
      return { ...missingValue(scope, matcher, values), code: 'missing-metric' };
    }
    if (values.length === 0) return ofLabel(scope, matcher, asker);
    if (matcher.label === 'le') return missingBound(scope, matcher, values);
    return ofValue(scope, matcher, values, asker);
  }
  // The index keeps series for some hours after their last sample.
  const mayRecur = countsFailures(metricOf(matchers) ?? '') || matchers.some(picksFailure);
  return mayRecur ? undefined : vanished(matchers, lookback);
}

function textOf(scope: Scope): string | undefined {
  return scope.length === 0 ? undefined : selectorText(scope);
}

function ofMetric(metric: string, known: readonly string[]): Diagnosis {
  const fault = missingMetric(metric, known);
  if (fault.evidence === 'slip' || !countsFailures(metric)) return fault;
  // Other metrics of the same program are there, so it may just have had no failure yet.
  const prefix = `${wordsIn(metric)[0]}_`;
  return known.some((name) => name.toLowerCase().startsWith(prefix)) ? undefined : fault;
}

async function ofLabel(scope: Scope, matcher: LabelMatcher, asker: Asker): Promise<Diagnosis> {
  const names = await asker.labelNames(textOf(scope) ?? `{${NAME}!=""}`);
  if (names instanceof QueryFailure) return names;
  const fault = missingLabel(scope, matcher.label, names);
  return fault.evidence !== 'slip' && isSetOnlyOnFailure(matcher.label) ? undefined : fault;
}

async function ofValue(
  scope: Scope,
  matcher: LabelMatcher,
  values: readonly string[],
  asker: Asker,
): Promise<Diagnosis> {
  const fault = missingValue(scope, matcher, values);
  const metric = metricOf(scope) ?? '';
  if (roleOf(matcher.label) !== 'target') {
    const mayCome = countsEvents(metric) || countsFailures(metric) || picksFailure(matcher);
    return fault.evidence !== 'slip' && mayCome ? undefined : fault;
  }
  const everywhere = await asker.labelValues(matcher.label);
  if (everywhere instanceof QueryFailure) return everywhere;
  if (!everywhere.some(accepts(matcher))) {
    return fault.evidence === 'slip' ? fault : { ...fault, evidence: 'contradicted' };
  }
  // The target exists and is spelt right. It only lacks this metric.
  return countsFailures(metric) ? undefined : { ...fault, evidence: 'unseen' };
}
