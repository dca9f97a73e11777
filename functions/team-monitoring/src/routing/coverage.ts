import {
  type Finding,
  promqlLabelNames,
  promqlSelectors,
  promqlTree,
  type Rule,
  routerOf,
  selectedMetric,
  UNKNOWN,
  warningAt,
} from '@crossplane-cortex/formats';
import { type PlannedGroup, pathInto } from '../rules/planned.ts';
import { DISCARD, type Routing } from './config.ts';

export interface Coverage {
  /** The alerts that no notification takes, as `group/name`, sorted. */
  readonly unrouted: readonly string[];
  /** Those whose route depends on a label that is known only when they fire. */
  readonly unknown: readonly string[];
  readonly findings: readonly Finding[];
}

/** The labels by which notifications select alerts. */
const ROUTING_LABELS = ['severity', 'service'];

/** Works out from the XR's own routes which of its alerts reach no receiver. */
export function checkCoverage(
  groups: readonly PlannedGroup[],
  routing: Routing | undefined,
): Coverage {
  const route = routing && routerOf(routing.alertmanagerConfig);
  const [unrouted, unknown] = [new Set<string>(), new Set<string>()];
  const findings: Finding[] = [];
  for (const planned of groups) {
    for (const [index, rule] of planned.group.rules.entries()) {
      if (!rule.alert) continue;
      const labels = { ...planned.group.labels, ...rule.labels };
      const { certain = [], possible = [] } = route?.(routingLabels({ ...rule, labels })) ?? {};
      if (certain.some((receiver) => receiver !== DISCARD)) continue;
      const name = `${planned.group.name}/${rule.alert}${labels.sloth_severity ? ` (${labels.sloth_severity})` : ''}`;
      if (possible.some((receiver) => receiver !== DISCARD)) {
        unknown.add(name);
        continue;
      }
      unrouted.add(name);
      const severity =
        labels.severity === undefined ? 'no severity' : `severity ${labels.severity}`;
      if (!route) continue;
      const message = `no notification matches ${rule.alert}, which has ${severity}, so nobody hears of it`;
      const path = pathInto(planned, 'rules', index);
      findings.push({ ...warningAt('unrouted-alert', path, message), rule: rule.alert });
    }
  }
  const names = [...unrouted].sort();
  if (!route && names.length > 0) {
    const examples = `${names.slice(0, 3).join(', ')}${names.length > 3 ? ' and others' : ''}`;
    findings.push(
      warningAt(
        'no-notifications',
        ['notifications'],
        `there are none, so ${examples} can reach only the tenant's other routes`,
      ),
    );
  }
  return { unrouted: names, unknown: [...unknown].sort(), findings };
}

/** A label is unknown if it is a template, or if the query names it and so may well supply it. */
function routingLabels({ expr, labels = {} }: Rule): Map<string, string | typeof UNKNOWN> {
  return new Map(
    ROUTING_LABELS.map((name) => {
      const value = labels[name];
      const isUnknown = value === undefined ? mentionsLabel(expr, name) : value.includes('{{');
      return [name, isUnknown ? UNKNOWN : (value ?? '')];
    }),
  );
}

function mentionsLabel(expr: string, name: string): boolean {
  // Most queries do not hold the word at all, and need no parsing.
  if (!expr.includes(name)) return false;
  const root = promqlTree(expr);
  // Under skip-validation we may be unable to parse the query, and so to rule the label out.
  if (!root) return true;
  // By convention, a recorded series such as service:errors:rate5m is named after its labels.
  const isInMetricName = promqlSelectors(root).some((selector) =>
    selectedMetric(selector)?.split(':').includes(name),
  );
  return isInMetricName || promqlLabelNames(root).has(name);
}
