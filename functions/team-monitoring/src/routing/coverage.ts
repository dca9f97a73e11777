import {
  type Finding,
  parseMatchers,
  type Rule,
  routerOf,
  warningAt,
} from '@crossplane-cortex/formats';
import { dump } from 'js-yaml';
import type { Request } from '../request/monitoring.ts';
import { labelOf } from '../rules/alert-labels.ts';
import { isHeartbeatGroup } from '../rules/heartbeat.ts';
import { type PlannedGroup, pathInto } from '../rules/planned.ts';
import { type Destination, DISCARD } from './destinations.ts';
import { takersOf } from './plan.ts';
import { matchersOf } from './routes.ts';

export interface Coverage {
  /** The alerts that no notification takes, as `group/name`, sorted. */
  readonly unrouted: readonly string[];
  /** Those whose route depends on a label that is known only when they fire. */
  readonly unknown: readonly string[];
  readonly findings: readonly Finding[];
}

/**
 * Works out which of the XR's alerts no notification takes. One that is muted takes its alerts.
 * One whose receiver is `leftOut` sends nothing, and so takes none.
 */
export function checkCoverage(
  request: Request,
  groups: readonly PlannedGroup[],
  leftOut: readonly string[],
): Coverage {
  const takers = takersOf(request);
  const matching = matcherOf(takers);
  const hasOwn = request.monitoring.notifications.length > 0;
  const [unrouted, unknown] = [new Set<string>(), new Set<string>()];
  const findings: Finding[] = [];
  const sends = (receiver: string): boolean => !leftOut.includes(receiver);
  for (const planned of groups.filter((group) => !isHeartbeatGroup(group))) {
    for (const [index, rule] of planned.group.rules.entries()) {
      if (!rule.alert) continue;
      const labels = { ...planned.group.labels, ...rule.labels };
      const { certain, possible } = matching({ ...rule, labels });
      if (certain.some(sends)) continue;
      const name = `${planned.group.name}/${rule.alert}${labels.sloth_severity ? ` (${labels.sloth_severity})` : ''}`;
      if (possible.some(sends)) {
        unknown.add(name);
        continue;
      }
      unrouted.add(name);
      if (!hasOwn) continue;
      const severity =
        labels.severity === undefined ? 'no severity' : `severity ${labels.severity}`;
      const cause =
        certain.length + possible.length > 0
          ? `each notification that matches ${rule.alert} sends nothing`
          : `no notification matches ${rule.alert}, which has ${severity}`;
      const message = `${cause}, so it goes only to the platform's catch-all, if there is one`;
      const path = pathInto(planned, 'rules', index);
      findings.push({ ...warningAt('unrouted-alert', path, message), rule: rule.alert });
    }
  }
  const names = [...unrouted].sort();
  if (!hasOwn && names.length > 0) {
    const examples = `${names.slice(0, 3).join(', ')}${names.length > 3 ? ' and others' : ''}`;
    const hasCatchAll = request.input.notifications.some((each) => each.unrouted);
    const rest = `${hasCatchAll ? "the platform's catch-all and " : ''}the tenant's other routes`;
    const message = `there are none, so ${examples} can reach only ${rest}`;
    findings.push(warningAt('no-notifications', ['notifications'], message));
  }
  return { unrouted: names, unknown: [...unknown].sort(), findings };
}

/** Gives the receivers of the destinations that surely match a rule's alerts, and of those that may. */
function matcherOf(
  destinations: readonly Destination[],
): (rule: Rule) => { certain: string[]; possible: string[] } {
  const routes = destinations.map(({ receiver, notification }) => ({
    receiver,
    matchers: matchersOf(notification),
    continue: true,
  }));
  const route = routerOf(dump({ route: { receiver: DISCARD, routes } }, { forceQuotes: true }));
  const names = [...new Set(routes.flatMap(({ matchers }) => matchers.flatMap(labelNamesIn)))];
  const delivers = (receiver: string): boolean => receiver !== DISCARD;
  return (rule) => {
    const { certain, possible } = route(new Map(names.map((name) => [name, labelOf(rule, name)])));
    return { certain: certain.filter(delivers), possible: possible.filter(delivers) };
  };
}

function labelNamesIn(matchers: string): string[] {
  const parsed = parseMatchers(matchers);
  return Array.isArray(parsed) ? parsed.map(({ name }) => name) : [];
}
