import type { Route, Routing, StoredGroup } from './tenant.ts';

export function heading(text: string): void {
  console.log(`\n${process.stdout.isTTY ? `\x1b[1m${text}\x1b[0m` : text}`);
}

export function say(text: string): void {
  console.log(text.trimEnd().replace(/^(?=.)/gm, '  '));
}

export function describeGroups(groups: StoredGroup[]): string {
  if (groups.length === 0) return 'Rule groups: none';
  const lines = groups.flatMap(({ namespace, group }) => {
    const records = group.rules.filter(({ record }) => record).length;
    const alerts = group.rules.filter(({ alert }) => alert);
    return [
      `  ${namespace} / ${group.name}`,
      ...(records > 0 ? [`    record ${records} series`] : []),
      ...alerts.map(
        ({ alert, labels }) => `    alert  ${alert} (${labels?.severity ?? 'no severity'})`,
      ),
    ];
  });
  return ['Rule groups:', ...lines].join('\n');
}

export function describeRouting(routing: Routing | undefined): string {
  if (!routing) return 'Alertmanager config: none';
  return [
    'Alertmanager routes:',
    ...describeRoute(routing.route, '  '),
    'Alertmanager receivers:',
    ...routing.receivers.map(({ name }) => `  ${name}`),
  ].join('\n');
}

function describeRoute({ matchers, receiver, routes = [] }: Route, indent: string): string[] {
  return [
    `${indent}${matchers.join(', ') || 'any alert'} -> ${receiver ?? '(as above)'}`,
    ...routes.flatMap((child) => describeRoute(child, `${indent}  `)),
  ];
}
