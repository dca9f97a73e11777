import { ANNOTATIONS, type ConditionOf } from '@crossplane-cortex/api';
import {
  Alert,
  type Labels,
  type Reach,
  type Router,
  type RouteTree,
  type Rule,
  reachIn,
  sortedEntries,
} from '@crossplane-cortex/formats';

export type RoutedCondition = Extract<ConditionOf<'RuleGroup'>, { type: 'AlertsRouted' }>;

/** All that a tenant's Alertmanager document says about where alerts go. */
export interface TenantRoutes {
  readonly tree: RouteTree;
  /** `owner` is an AlertmanagerConfig, as `namespace/name`. */
  readonly fragments: readonly { readonly owner: string; readonly scope: Labels }[];
}

export interface GroupToRoute {
  /** In Kubernetes. */
  readonly namespace: string;
  /** It is made from an XR, so that is where a fix goes. */
  readonly isComposed: boolean;
  readonly labels: Labels | undefined;
  /** Those that the ignore annotation does not name. `index` is in the group's rules. */
  readonly alerts: readonly (Rule & { readonly index: number })[];
}

export interface GroupsToRoute {
  /** TenantRoutes as JSON, which is far cheaper to send to a thread again and again. */
  readonly routes: string;
  readonly groups: readonly GroupToRoute[];
}

interface Routing extends Pick<TenantRoutes, 'fragments'> {
  readonly router: Router;
}

interface Judged {
  readonly index: number;
  readonly alert: Alert;
  readonly reach: Reach;
}

const MAX_DESCRIBED = 3;
const MAX_NAMED = 10;
const MAX_NAME_LENGTH = 100;
const MAX_SCOPES_TRIED = 10;

/** A large tenant's groups come in many batches, which can share the parsed matchers. */
let last: (Routing & { readonly routes: string }) | undefined;

/** AlertsRouted for each group. */
export function routeGroups({ routes, groups }: GroupsToRoute): RoutedCondition[] {
  if (last?.routes !== routes) {
    const { tree, fragments }: TenantRoutes = JSON.parse(routes);
    last = { routes, fragments, router: reachIn(tree) };
  }
  const routing = last;
  return groups.map((group) => routedCondition(group, routing));
}

// A message quotes no receiver and no matcher's value. Those may be another team's, or hold a secret.
function routedCondition(group: GroupToRoute, routing: Routing): RoutedCondition {
  const type = 'AlertsRouted';
  const judged = group.alerts.map((rule): Judged => {
    const alert = new Alert(rule, group.labels);
    return { index: rule.index, alert, reach: alert.reach(routing.router) };
  });
  const [lost = [], open = [], discarded = []] = ['Lost', 'Depends', 'Discarded'].map((wanted) =>
    judged.filter(({ reach }) => reach.type === wanted),
  );
  const describe = (each: Judged): string => describeAlert(each, group, routing);
  if (lost.length > 0) {
    return { type, status: 'False', reason: 'Unrouted', message: listed(lost, describe) };
  }
  if (open.length > 0) {
    return { type, status: 'Unknown', reason: 'DependsOnLabels', message: listed(open, describe) };
  }
  const message =
    discarded.length > 0 ? `Discarded by a route that names it: ${names(discarded)}` : undefined;
  return { type, status: 'True', reason: 'Routed', message };
}

function listed(alerts: readonly Judged[], describe: (each: Judged) => string): string {
  const [described, others] = [alerts.slice(0, MAX_DESCRIBED), alerts.slice(MAX_DESCRIBED)];
  const entry = `unrouted-alert(${cut(alerts[0]?.alert.name ?? '')})`;
  return [
    ...described.map((each) => `${names([each])}: ${describe(each)}`),
    ...(others.length > 0 ? [`also: ${names(others)}`] : []),
    `If that is on purpose, set the annotation ${ANNOTATIONS.ignore}: ${entry}`,
  ].join('\n');
}

function describeAlert({ alert, reach }: Judged, group: GroupToRoute, routing: Routing): string {
  if (reach.type === 'Lost' && reach.hasRoute) {
    return "reaches nobody, since its route's receiver has no integration; add one, or see whether that AlertmanagerConfig is Synced";
  }
  const byScope = group.isComposed ? undefined : scopeAdvice(alert, group, routing);
  const addRoute = group.isComposed
    ? 'add a notification that matches it to the resource that composes this group'
    : 'add a route for it to an AlertmanagerConfig, or give the root receiver an integration';
  if (reach.type === 'Depends') {
    const labels = reach.labels.slice(0, MAX_DESCRIBED).map(cut).join(', ');
    const fix = byScope ?? `set that in the rule's labels, or ${addRoute}`;
    return `whether it reaches anyone depends on ${labels || 'labels'}, known only when it fires; ${fix}`;
  }
  const which =
    reach.type === 'Lost' && reach.isPartly ? 'what one branch of its query returns ' : '';
  const fix = byScope ? `${byScope}, or ${addRoute}` : addRoute;
  return `${which}reaches nobody, since no route of the tenant's Alertmanager config delivers it; ${fix}`;
}

/** The usual cause: the namespace has routes, but for labels that an imported rule lacks. */
function scopeAdvice(
  alert: Alert,
  { namespace }: GroupToRoute,
  { fragments, router }: Routing,
): string | undefined {
  const fragment = fragments
    .filter(({ owner }) => owner.startsWith(`${namespace}/`))
    .slice(0, MAX_SCOPES_TRIED)
    .find(({ scope }) => alert.withLabels(scope).reach(router).type === 'Notified');
  if (!fragment) return undefined;
  const labels = sortedEntries(fragment.scope).map(
    ([name, value]) => `${name}: ${JSON.stringify(cut(value))}`,
  );
  const name = fragment.owner.slice(namespace.length + 1);
  return `give it the labels {${labels.join(', ')}}, which AlertmanagerConfig ${name} routes (crossplane-cortex import adds them with --label)`;
}

function names(alerts: readonly Judged[]): string {
  const named = alerts
    .slice(0, MAX_NAMED)
    .map(({ index, alert }) => `rules[${index}] ${cut(alert.name)}`);
  const more = alerts.length - named.length;
  return named.join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function cut(text: string): string {
  return text.length > MAX_NAME_LENGTH ? `${text.slice(0, MAX_NAME_LENGTH)}…` : text;
}
