/**
 * For each receiver that notifies, what Alertmanager makes its group keys from: the matchers of
 * each route from the root down, and the labels that it groups by. PagerDuty knows an incident by a
 * hash of that key. The value is one string, because here an addition is a break too.
 */
export function notificationRoutes({ route, receivers }): Record<string, string> {
  const routes = flatten(route, { chain: [] });
  return Object.fromEntries(
    receivers
      .filter((receiver) => Object.keys(receiver).some((key) => key.endsWith('_configs')))
      .map(({ name }) => [
        name,
        routes
          .filter(({ receiver }) => receiver === name)
          .map(({ chain, groupBy = [] }) => `${chain.join('/')} by (${groupBy.toSorted()})`)
          .sort()
          .join(' and '),
      ]),
  );
}

function flatten(route, parent) {
  const older = (field: string, operator: string) =>
    Object.entries(route[field] ?? {}).map(([name, value]) => `${name}${operator}"${value}"`);
  const matchers = [...older('match', '='), ...older('match_re', '=~'), ...(route.matchers ?? [])];
  const own = {
    chain: [...parent.chain, `{${matchers.sort()}}`],
    receiver: route.receiver ?? parent.receiver,
    groupBy: route.group_by ?? parent.groupBy,
  };
  return [own, ...(route.routes ?? []).flatMap((child) => flatten(child, own))];
}
