// This file is also an entry point of its own, for programs that talk to no API server.

const PAUSED = 'crossplane.io/paused';

/** The fields by which a user limits what a provider does for a resource. */
export interface Controls {
  readonly metadata: { readonly annotations?: Readonly<Record<string, string>> };
  readonly spec: { readonly managementPolicies: readonly string[]; readonly suspend?: boolean };
}

const ACTIONS = ['Create', 'Update', 'Delete'] as const;

/** The sets that Crossplane accepts, by their initials in alphabetical order. */
const SUPPORTED = new Set(
  [
    '*',
    'O',
    'OC',
    'OD',
    'OU',
    'OL',
    'OCU',
    'OCD',
    'OCL',
    'OUL',
    'OCUD',
    'OCUL',
    'OCDL',
    'OCUDL',
  ].map((initials) => [...initials].sort().join('')),
);

export function hasSupportedPolicies({ spec }: Controls): boolean {
  const initials = new Set(spec.managementPolicies.map((policy) => policy.charAt(0)));
  return SUPPORTED.has([...initials].sort().join(''));
}

/** What pauses the resource, if anything does. */
export function pausedBy({ metadata, spec }: Controls): string | undefined {
  if (metadata.annotations?.[PAUSED] === 'true') return `the annotation ${PAUSED}`;
  if (spec.suspend) return 'spec.suspend';
  return spec.managementPolicies.length === 0 ? 'an empty spec.managementPolicies' : undefined;
}

/** False for every action while the resource is paused. */
export function may(resource: Controls, action: (typeof ACTIONS)[number]): boolean {
  if (pausedBy(resource) || !hasSupportedPolicies(resource)) return false;
  return resource.spec.managementPolicies.some((policy) => policy === '*' || policy === action);
}

/** Whether the resource takes a claim when it is not paused. One that only observes never does. */
export function mayClaim({ spec: { managementPolicies } }: Pick<Controls, 'spec'>): boolean {
  return ACTIONS.some((action) => may({ metadata: {}, spec: { managementPolicies } }, action));
}
