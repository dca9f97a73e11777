import { MAX_GROUP_BY, type Slo } from '@crossplane-cortex/api';
import { compareText, LABEL_NAME_PATTERN, type Labels } from '@crossplane-cortex/formats';

/**
 * Holds the values of an SLO's `groupBy` labels, joined. By it, routes, inhibitions and dashboards
 * tell the values apart without knowing which labels each SLO groups by.
 */
export const GROUP_LABEL = 'sloth_group';

/** Sorted, so that reordering them restarts no budget. The schema has reported what is left out. */
export function groupByOf({ groupBy = [] }: Pick<Slo, 'groupBy'>): string[] {
  const names = groupBy.slice(0, MAX_GROUP_BY).filter((name) => LABEL_NAME_PATTERN.test(name));
  return [...new Set(names)].sort(compareText);
}

/** On the recorded series. It keeps out what was recorded under an earlier `groupBy`. */
export function groupingMark(groupBy: readonly string[]): Labels {
  return groupBy.length > 0 ? { sloth_group_by: groupBy.join(',') } : {};
}

/** The labels that tell one value's recorded series from another's. */
export function valueLabels(groupBy: readonly string[]): string[] {
  return groupBy.length > 0 ? [...groupBy, GROUP_LABEL] : [];
}

export function withGroupLabel(query: string, groupBy: readonly string[]): string {
  if (groupBy.length === 0) return query;
  const sources = groupBy.map((name) => `"${name}"`).join(', ');
  return `label_join(\n${query},\n"${GROUP_LABEL}", ",", ${sources})`;
}

/** Such as `sum(query)`, or `sum by (region) (query)`. */
export function aggregate(operator: string, by: readonly string[], query: string): string {
  return by.length > 0 ? `${operator} by (${by.join(', ')}) (${query})` : `${operator}(${query})`;
}
