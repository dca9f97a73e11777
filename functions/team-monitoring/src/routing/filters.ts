import {
  Alert,
  type FieldPath,
  type Matcher,
  parseMatchers,
  type Router,
  reachIn,
} from '@crossplane-cortex/formats';
import { isHeartbeatGroup } from '../rules/heartbeat.ts';
import { type PlannedGroup, pathInto } from '../rules/planned.ts';
import { DISCARD } from './destinations.ts';
import { type Filter, matchersOf } from './routes.ts';

export interface PlannedAlert {
  readonly alert: Alert;
  readonly planned: PlannedGroup;
  /** The rule, or the entry that it is generated from. */
  readonly at: FieldPath;
}

/** The alerts that notifications are for. See `Alert` for `moreRuleLabels`. */
export function alertsOf(
  groups: readonly PlannedGroup[],
  moreRuleLabels: readonly string[] = [],
): PlannedAlert[] {
  return groups
    .filter((planned) => !isHeartbeatGroup(planned))
    .flatMap((planned) =>
      planned.group.rules.flatMap((rule, index) => {
        if (!rule.alert) return [];
        const alert = new Alert(rule, planned.group.labels, moreRuleLabels);
        return { alert, planned, at: pathInto(planned, 'rules', index) };
      }),
    );
}

/** An alert is Notified where any of the filters takes it. */
export function routerFor(filters: readonly Filter[]): Router {
  const routes = filters.map((filter) => ({ receiver: 'taken', matchers: matchersOf(filter) }));
  return reachIn({ root: { receiver: DISCARD, routes }, silentReceivers: [DISCARD] });
}

/** One entry of `matchers` may hold several. */
export function matchersIn(entry: string): Matcher[] {
  const parsed = parseMatchers(entry);
  return Array.isArray(parsed) ? parsed : [];
}
