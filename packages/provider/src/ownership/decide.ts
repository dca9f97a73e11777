import { compareText } from '@crossplane-cortex/formats';
import { isSameTenant, type Tenant } from '@crossplane-cortex/settings';
import type {
  Action,
  Contender,
  Decision,
  Observation,
  OwnershipConflict,
  Situation,
} from './situation.ts';
import { claimedTenant, type Ownership, ownsTarget, UNCLAIMED, writableClaim } from './state.ts';
import { afterRead } from './transitions.ts';

/**
 * Decides what a resource may do about its target, and its next state. The caller must not decide
 * for two resources of one target at once, and must save a new claim before it acts.
 */
export function decide(situation: Situation): Decision {
  const { self, isDeleting, observation } = situation;
  if (isDeleting) return decideForDeleted(situation);
  if (!observation) return { next: self.ownership, action: { type: 'Observe' } };
  return decideForLiving(situation, observation);
}

function decideForLiving(situation: Situation, observation: Observation): Decision {
  const { self, may, isWritable, asksToAdopt, alwaysAdopts } = situation;
  const { tenant, exists } = observation;
  // Waiting has to be earned anew each time, so that no owner waits for one who has given up.
  const state =
    self.ownership.type === 'Waiting'
      ? UNCLAIMED
      : afterRead(self.ownership, observation, asksToAdopt);
  const stay = (action: Action): Decision => ({ next: state, action });

  if (!exists && !may.create) return stay({ type: 'ReportMissing' });
  if (!may.create && !may.update && !may.delete) return stay({ type: 'Keep' });
  const conflict = conflictOverAuthor(state, observation, asksToAdopt);
  if (conflict) return stay({ type: 'ReportConflict', conflict });

  const owner = rivalOwner(situation, tenant);
  const isFit = may.update && isWritable;
  const succeeds = owner !== undefined && isFit && isNextInLine(situation, owner);
  if (owner && !succeeds) {
    return {
      next: isFit ? { type: 'Waiting', tenant } : UNCLAIMED,
      action: { type: 'ReportConflict', conflict: { type: 'Claimed', owner: owner.name } },
    };
  }
  if (ownsTarget(state, tenant)) return converge(state, situation, observation);

  if (!isWritable) return stay({ type: 'ReportUnwritable' });
  const isOwnVersion = holdsOwnVersion(state, observation);
  const mayReplace = succeeds || asksToAdopt || alwaysAdopts;
  if (exists && !(observation.isIdentical || isOwnVersion || mayReplace)) {
    return { next: UNCLAIMED, action: { type: 'ReportConflict', conflict: { type: 'Different' } } };
  }
  const hash = isOwnVersion ? writableClaim(state)?.hash : undefined;
  const attemptedHash = exists ? undefined : observation.desiredHash;
  const claim = afterRead({ type: 'Owned', tenant, hash, attemptedHash }, observation, asksToAdopt);
  return converge(claim, situation, observation);
}

/** For a resource that has the claim. */
function converge(state: Ownership, { may }: Situation, observation: Observation): Decision {
  const { tenant, exists, upToDate, desiredHash } = observation;
  if (!exists) {
    const claim = writableClaim(state);
    const attemptedHash = claim?.attemptedHash && (desiredHash ?? claim.attemptedHash);
    const isAnotherVersion = attemptedHash !== claim?.attemptedHash;
    const earlierAttemptedHash = isAnotherVersion
      ? claim?.attemptedHash
      : claim?.earlierAttemptedHash;
    const next: Ownership = {
      ...claim,
      type: 'Creating',
      tenant,
      attemptedHash,
      earlierAttemptedHash,
    };
    return { next, action: { type: 'Write', operation: 'create' } };
  }
  if (upToDate || !may.update) return { next: state, action: { type: 'Keep' } };
  return { next: state, action: { type: 'Write', operation: 'update' } };
}

function conflictOverAuthor(
  state: Ownership,
  { document }: Observation,
  asksToAdopt: boolean,
): OwnershipConflict | undefined {
  if (document?.author.type === 'HandMade' && document.isFragment) return { type: 'NeedsBase' };
  if (document?.author.type !== 'OtherCluster') return undefined;
  // An annotation counts once. Otherwise two clusters that both have it would take turns for ever.
  if (asksToAdopt && !writableClaim(state)?.adopted) return undefined;
  return { type: 'OtherCluster', name: document.author.name, isAnnotated: asksToAdopt };
}

/**
 * The rival whose claim comes first. Two claims on one target exist only during a hand-over, where
 * the one that stays wins, or after a restore from backup, where the older wins.
 */
function rivalOwner({ self, rivals }: Situation, tenant: Tenant): Contender | undefined {
  const [first] = [self, ...rivals]
    .filter((each) => hasClaimIn(each, tenant))
    .sort((left, right) => Number(left.isLeaving) - Number(right.isLeaving) || byAge(left, right));
  return first === self ? undefined : first;
}

/** A leaving owner's target goes to the oldest that waits for it, unless its deletion has begun. */
function isNextInLine({ self, rivals }: Situation, owner: Contender): boolean {
  if (!owner.isLeaving || owner.ownership.type === 'Reserved') return false;
  // Not only the owner: a successor that is deleted too has a claim of its own.
  if (rivals.some(({ ownership }) => ownership.type === 'Releasing')) return false;
  return successorsAmong(rivals).every((rival) => byAge(self, rival) < 0);
}

function decideForDeleted({ self, rivals, may, observation }: Situation): Decision {
  const state = self.ownership;
  const stay = (action: Action): Decision => ({ next: state, action });
  const tenant = observation?.tenant ?? claimedTenant(state);
  if (!tenant) return { next: UNCLAIMED, action: { type: 'Finalize' } };

  const holder = rivals.find((rival) => hasClaimIn(rival, tenant) && !rival.isLeaving);
  if (holder) return { next: UNCLAIMED, action: { type: 'HandOver', successor: holder.name } };
  const claim = writableClaim(state);
  if (!claim) return stay({ type: 'Finalize' });
  const [successor] = successorsAmong(rivals);
  if (successor && state.type !== 'Releasing' && ownsTarget(state, tenant)) {
    return stay({ type: 'AwaitSuccessor', successor: successor.name });
  }
  if (!may.delete) return stay({ type: 'Finalize' });
  if (!observation) return stay({ type: 'Observe' });

  const author = observation.document?.author;
  if (author && author.type !== 'ThisCluster') {
    return stay({ type: 'Orphan', cause: { type: 'OtherAuthor' } });
  }
  // A read can lag behind a create, or overlap another's write. Then only a delete proves "absent".
  const isDeleted = state.type === 'Releasing' && state.isDeleted;
  const mayBeHidden = !isDeleted && (claim.type === 'Creating' || observation.isShared);
  const isGone = !observation.exists && !mayBeHidden;
  if (isGone && state.type === 'Releasing') return stay({ type: 'Finalize' });
  if (!ownsTarget(state, tenant) && !holdsOwnVersion(state, observation)) {
    const cause = { type: 'EndpointChanged', from: claim.tenant.endpoint } as const;
    return stay({ type: 'Orphan', cause });
  }
  if (isGone) return stay({ type: 'Finalize' });
  return { next: { type: 'Releasing', claim }, action: { type: 'Write', operation: 'delete' } };
}

/**
 * Whether the target is the resource's own, although its claim does not say so. After an edit of the
 * endpoint the claim names the old address, and the new one may be another name for the same Cortex.
 * And another try at a refused create may have worked just before a crash.
 */
function holdsOwnVersion(state: Ownership, { isLastWritten }: Observation): boolean {
  return isLastWritten && claimedTenant(state) !== undefined;
}

function hasClaimIn({ ownership }: Contender, tenant: Tenant): boolean {
  const claimed = claimedTenant(ownership);
  return claimed !== undefined && isSameTenant(claimed, tenant);
}

/** Oldest first. */
function successorsAmong(rivals: readonly Contender[]): Contender[] {
  return rivals
    .filter((rival) => rival.ownership.type === 'Waiting' && rival.maySucceed)
    .sort(byAge);
}

function byAge(left: Contender, right: Contender): number {
  return compareText(left.createdAt, right.createdAt) || compareText(left.name, right.name);
}
