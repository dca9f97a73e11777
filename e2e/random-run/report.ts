import type { Tenant } from './tenant.ts';

const LOG_LINES = 40;
const shorten = (line: string) => (line.length > 500 ? `${line.slice(0, 500)}…` : line);

/** What someone who debugs a failed run needs to know of one tenant. */
export async function reportOn(tenant: Tenant, providerLog: string) {
  const teams = [...tenant.teams, ...(tenant.hostile ? [tenant.hostile.team] : [])];
  const resources = (await Promise.all(teams.map((team) => team.resources()))).flat();
  const concernsTenant = new RegExp(`\\b(${teams.map(({ name }) => name).join('|')})\\b`);
  const wanted = [...tenant.wanted].map(([place, { mark }]) => `${place}=${mark}`);
  return [
    `Tenant ${tenant.id} should hold: ${wanted.sort().join(' ')}`,
    ...resources.flatMap(describeResource),
    "The provider's last lines on this tenant:",
    ...providerLog
      .split('\n')
      .filter((line) => concernsTenant.test(line))
      .slice(-LOG_LINES),
  ]
    .map(shorten)
    .join('\n');
}

function describeResource({ kind, metadata, status }) {
  const { namespace, name, generation, deletionTimestamp } = metadata;
  const facts = [
    `generation ${generation}`,
    deletionTimestamp && 'being deleted',
    status?.atProvider?.claim && 'has a claim',
  ];
  return [
    `${kind} ${namespace}/${name}: ${facts.filter(Boolean).join(', ')}`,
    ...(status?.conditions ?? []).map(
      ({ type, status, reason, observedGeneration, message = '' }) =>
        `  ${type}=${status} ${reason} (generation ${observedGeneration}) ${message}`,
    ),
  ];
}
