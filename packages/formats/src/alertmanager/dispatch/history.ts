import { groupBy } from '../../group-by.ts';
import type { Labels } from '../../rules/group.ts';
import type { InhibitRule } from './inhibit.ts';
import { labelsKey, matchesLabels } from './labels.ts';
import { type Span, Spans } from './spans.ts';

/** One stretch of time in which an alert fires. */
export interface Firing extends Span {
  readonly labels: Labels;
}

/** All that happens to one set of labels, which to Alertmanager is one alert. */
export interface AlertHistory {
  readonly labels: Labels;
  /** `index` is the firing's place in the input. */
  readonly firings: readonly (Span & { readonly index: number })[];
  /** When it is held back, for each rule that has it as a target. */
  readonly inhibited: Spans[];
}

export function historiesOf(
  firings: readonly Firing[],
  rules: readonly InhibitRule[],
): AlertHistory[] {
  const indexed = firings.map((firing, index) => ({ ...firing, index }));
  const alerts = [...groupBy(indexed, ({ labels }) => labelsKey(labels)).values()].map(
    (own): AlertHistory => ({ labels: own[0]?.labels ?? {}, firings: own, inhibited: [] }),
  );
  for (const rule of rules) addInhibitions(rule, alerts);
  return alerts;
}

/** What `inhibitionsOf` says of one moment, for all of time at once. */
function addInhibitions(rule: InhibitRule, alerts: readonly AlertHistory[]): void {
  const targets = new Set(alerts.filter(({ labels }) => matchesLabels(rule.target, labels)));
  if (targets.size === 0) return;
  const sources = new Set(alerts.filter(({ labels }) => matchesLabels(rule.source, labels)));
  const keyOf = ({ labels }: AlertHistory): string => labelsKey(labels, rule.equal);
  const spansByKey = (some: readonly AlertHistory[]): Map<string, Spans> =>
    new Map(
      [...groupBy(some, keyOf)].map(([key, equal]) => [
        key,
        new Spans(equal.flatMap(({ firings }) => firings)),
      ]),
    );
  const ofAll = spansByKey([...sources]);
  const ofOneSided = spansByKey([...sources].filter((source) => !targets.has(source)));
  for (const target of targets) {
    const spans = (sources.has(target) ? ofOneSided : ofAll).get(keyOf(target));
    if (spans) target.inhibited.push(spans);
  }
}
