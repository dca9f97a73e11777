import { compareText, type Rule } from '@crossplane-cortex/formats';
import { describeResource } from '../input/resources.ts';
import { joinAlerts } from './alerts.ts';
import { isHeartbeatRule, takeOutHeartbeats } from './heartbeats.ts';
import { fixedLabels, hasLabels } from './labels.ts';
import type { AlertStatus, TeamStatus } from './model.ts';
import { refusedPrometheusRules } from './prometheus-rules.ts';
import { compareAlerts, stateOf } from './rank.ts';
import { routeProblems } from './routes.ts';
import { ruleProblems } from './rules.ts';
import { silenceFinder, unexpired } from './silences.ts';
import { compareSlos, sloProblems, sloReader, slosIn } from './slos.ts';
import type { Snapshot } from './snapshot.ts';
import { ownGroups, ownRules, rulesOf, type Team } from './teams.ts';

/** Gives each team its share of what Cortex said of their tenant. */
export function assess(
  teams: readonly Team[],
  tenant: string | undefined,
  snapshot: Snapshot,
  now: Date,
): TeamStatus[] {
  const { loaded, stored, raised, routes, samples } = snapshot;
  const joined = joinAlerts(raised ?? [], snapshot, now);
  const silencesFor = silenceFinder(snapshot.silences ?? [], joined.externalLabels);
  const readSlo = sloReader(samples ?? [], snapshot.history ?? [], now);
  const everyAlerting = (loaded ?? []).flatMap(rulesOf).filter(({ alert }) => alert);

  return teams.map((team) => {
    const rules = ownRules(team, loaded ?? []);
    const alerting = rules.filter(({ alert }) => alert);
    const own = joined.alerts.filter(ownerTest(team, alerting, snapshot));
    const { alerts, heartbeats, ...beat } = takeOutHeartbeats(own, alerting, raised !== undefined);
    const inScope = everyAlerting.filter(({ labels = {} }) =>
      team.scopes.some((scope) => hasLabels(labels, scope)),
    );
    const slos = slosIn(rules).flatMap(readSlo).sort(compareSlos);
    const paging = alerting.filter((rule) => !isHeartbeatRule(rule));
    const problems = [
      ...(routes ? routeProblems(team, paging, routes) : []),
      ...beat.problems,
      ...(loaded ? ruleProblems(team, loaded, stored) : []),
      ...(samples ? slos.flatMap(sloProblems) : []),
    ];
    const found = {
      alerts: alerts.toSorted(compareAlerts),
      heartbeats,
      silences: team.isWholeTenant
        ? unexpired(snapshot.silences ?? [])
        : silencesFor([...alerting, ...inScope], own),
      slos,
      // "error" sorts before "warning".
      problems: problems.sort((left, right) => compareText(left.severity, right.severity)),
      unread: [...snapshot.unread, ...refusedPrometheusRules(team.xrs)]
        .filter(({ source }) => source !== 'querier' || slos.length > 0)
        .sort((left, right) => compareText(right.source, left.source)),
    };
    const resources = team.xrs.map(({ xr }) => describeResource(xr));
    return { team: team.name, tenant, resources, state: stateOf(found), ...found };
  });
}

function ownerTest(
  team: Team,
  alerting: readonly Rule[],
  { loaded }: Snapshot,
): (alert: AlertStatus) => boolean {
  if (team.isWholeTenant) return () => true;
  const keyOf = (namespace: string, group?: string): string => `${namespace}\n${group}`;
  const groups = new Set(
    ownGroups(team, loaded ?? []).map(({ namespace, name }) => keyOf(namespace, name)),
  );
  const ofRules = alerting.map(fixedLabels);
  return ({ alert, namespace, group, labels }) => {
    if (team.scopes.some((scope) => hasLabels(labels, scope))) return true;
    if (namespace !== undefined && loaded) return groups.has(keyOf(namespace, group));
    // Alertmanager does not know an alert's group, so its labels must tell.
    return ofRules.some((each) => each.alertname === alert && hasLabels(labels, each));
  };
}
