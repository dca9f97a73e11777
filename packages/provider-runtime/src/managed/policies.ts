import { type Managed, PAUSED } from './resource.ts';

type Action = 'Create' | 'Update' | 'Delete';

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

export function hasSupportedPolicies({ spec }: Managed): boolean {
  const initials = new Set(spec.managementPolicies.map((policy) => policy.charAt(0)));
  return SUPPORTED.has([...initials].sort().join(''));
}

/** What pauses the resource, if anything does. */
export function pausedBy({ metadata, spec }: Managed): string | undefined {
  if (metadata.annotations?.[PAUSED] === 'true') return `the annotation ${PAUSED}`;
  if (spec.suspend) return 'spec.suspend';
  return spec.managementPolicies.length === 0 ? 'an empty spec.managementPolicies' : undefined;
}

export function may(resource: Managed, action: Action): boolean {
  if (pausedBy(resource) || !hasSupportedPolicies(resource)) return false;
  return resource.spec.managementPolicies.some((policy) => policy === '*' || policy === action);
}
