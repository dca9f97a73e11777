import type { CortexError } from '@crossplane-cortex/cortex-client';

/**
 * One unreadable group, which may be anybody's, fails the list of all a tenant's groups. After such
 * a failure the other groups can still be read one by one.
 */
export function mayBeOneBadGroup(listError: CortexError): boolean {
  return listError.status === 400 || listError.kind === 'InvalidResponse';
}

/** Cortex reads a list group by group, so a large one can outlast a timeout, ours or a gateway's. */
export function mayBeTooLarge({ failure, status }: CortexError): boolean {
  return failure === 'Timeout' || status === 502 || status === 504;
}
