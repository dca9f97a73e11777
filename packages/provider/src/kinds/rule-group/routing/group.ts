import { ANNOTATIONS, readIgnoreAnnotation, ruleGroupOf } from '@crossplane-cortex/api';
import { isIgnored } from '@crossplane-cortex/formats';
import type { GroupToRoute, RoutedCondition } from '../../../checks/routing.ts';
import type { RuleGroupResource } from '../resource.ts';

const type = 'AlertsRouted';

/** What a worker needs to know of the group. */
export function groupToRoute({ metadata, spec }: RuleGroupResource): GroupToRoute {
  const { entries } = readIgnoreAnnotation(metadata.annotations);
  const alerts = ruleGroupOf(spec).rules.flatMap(({ alert, expr, labels }, index) => {
    const finding = { code: 'unrouted-alert', severity: 'warning', rule: alert } as const;
    return alert && !isIgnored(finding, entries) ? { index, alert, expr, labels } : [];
  });
  return {
    namespace: metadata.namespace ?? '',
    isComposed: metadata.annotations?.[ANNOTATIONS.sourceGeneration] !== undefined,
    labels: spec.forProvider.labels,
    alerts,
  };
}

/** The verdict on a group that needs no routes. */
export function verdictWithoutRoutes(resource: RuleGroupResource): RoutedCondition | undefined {
  if (!resource.spec.forProvider.rules.some(({ alert }) => alert))
    return { type, status: 'True', reason: 'NoAlerts' };
  if (groupToRoute(resource).alerts.length > 0) return undefined;
  const message = `The annotation ${ANNOTATIONS.ignore} says that these alerts need reach nobody`;
  return { type, status: 'True', reason: 'Ignored', message };
}

/** Whether any routes would give both versions of a resource the same verdict. */
export function hasSameAlerts(one: RuleGroupResource, other: RuleGroupResource): boolean {
  const ignored = ({ metadata }: RuleGroupResource): string | undefined =>
    metadata.annotations?.[ANNOTATIONS.ignore];
  return (
    one.metadata.uid === other.metadata.uid &&
    one.metadata.generation === other.metadata.generation &&
    ignored(one) === ignored(other)
  );
}

/** About the size of the group on its way to a worker. */
export function bytesOf({ labels = {}, alerts }: GroupToRoute): number {
  const ofLabels = (each: object = {}): number => JSON.stringify(each).length;
  const shared = ofLabels(labels);
  return alerts.reduce((sum, rule) => sum + rule.expr.length + ofLabels(rule.labels) + shared, 0);
}
