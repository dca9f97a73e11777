import type { FunctionInput } from '@crossplane-cortex/api';
import { errorAt, type Finding, type Labels } from '@crossplane-cortex/formats';
import type { Xr } from './xr.ts';

/** The label that marks a team's rules, and by which its alerts are routed. */
export interface Team {
  readonly label: string;
  readonly value: string;
}

/** The label that names the XR which an alert comes from. */
export const DECLARED_BY = 'declared_by';

export const HEARTBEAT_MARK = 'cortexmetrics_heartbeat';
export const NOTIFICATION_MARK = 'cortexmetrics_notification';

/** Labels that generated routes match on, and that no alert of a team's may have. */
export const ROUTING_MARKS: readonly string[] = [HEARTBEAT_MARK, NOTIFICATION_MARK];

/** Labels that routing and SLOs depend on. */
export const RESERVED_LABELS = new RegExp(
  `^(${DECLARED_BY}|alertname|__name__|sloth_.*|${ROUTING_MARKS.join('|')})$`,
);

export function teamLabels({ label, value }: Team): Labels {
  return { [label]: value };
}

export function formatTeam({ label, value }: Team): string {
  return `${label}=${value}`;
}

/** Together, these labels tell this XR's alerts and SLO series from those of every other. */
export function identityLabels({ xr, team }: { readonly xr: Xr; readonly team: Team }): Labels {
  return { ...teamLabels(team), [DECLARED_BY]: `${xr.kind}.${xr.metadata.name}` };
}

/** The platform can force a label in three places. They must agree, and leave ours alone. */
export function* checkForcedLabels(
  { labels, matchers }: FunctionInput,
  team: Team,
): Generator<Finding> {
  const forced = [
    { at: ['input', 'team', 'label'], name: team.label, value: team.value },
    ...Object.entries({ matchers, labels }).flatMap(([field, values]) =>
      Object.entries(values).map(([name, value]) => ({ at: ['input', field, name], name, value })),
    ),
  ];
  for (const { at, name, value } of forced) {
    const first = forced.find((other) => other.name === name);
    if (RESERVED_LABELS.test(name))
      yield errorAt('reserved-name', at, 'is a reserved label; choose another');
    else if (first?.value !== value)
      yield errorAt(
        'invalid-combination',
        at,
        `contradicts ${first?.at.join('.')}; make them equal`,
      );
  }
}
