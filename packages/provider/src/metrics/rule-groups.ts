import { conditionOf, type Informer, type Managed } from '@crossplane-cortex/provider-runtime';
import { gauge } from './define.ts';

const troubleGauge = (name: string, help: string): ReturnType<typeof gauge<'namespace'>> =>
  gauge(`rule_groups_${name}`, help, 'namespace');

/** Each counts the RuleGroups that have this condition False. */
const GAUGES = Object.entries({
  RulesHealthy: troubleGauge('failing', 'RuleGroups with a rule that fails to evaluate.'),
  SeriesPresent: troubleGauge('missing_series', 'RuleGroups that read series which are not there.'),
  AlertsRouted: troubleGauge('unrouted', 'RuleGroups with an alert that would reach nobody.'),
});

/**
 * Derives the counts from status, so they agree with kubectl and outlast a restart. With
 * `byNamespace`, a namespace has series for as long as it has a RuleGroup.
 */
export function measureRuleGroups(
  informer: Pick<Informer<Managed>, 'onChange'>,
  byNamespace: boolean,
): void {
  const groupsIn = new Map<string, number>();
  if (!byNamespace) for (const [, metric] of GAUGES) metric.set(0);

  informer.onChange((_key, current, previous) => {
    const namespace = (current ?? previous)?.metadata.namespace ?? '';
    const labels = byNamespace ? { namespace } : {};
    const left = (groupsIn.get(namespace) ?? 0) + Number(!previous) - Number(!current);
    if (left > 0) groupsIn.set(namespace, left);
    else groupsIn.delete(namespace);
    for (const [type, metric] of GAUGES) {
      if (byNamespace && left === 0) metric.remove(labels);
      else metric.inc(labels, countFalse(current, type) - countFalse(previous, type));
    }
  });
}

function countFalse(resource: Managed | undefined, type: string): number {
  return Number(resource !== undefined && conditionOf(resource, type)?.status === 'False');
}
