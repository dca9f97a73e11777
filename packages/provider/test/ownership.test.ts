import { describe, expect, test } from '@jest/globals';
import { decide } from '../src/ownership/decide.ts';
import { decodeOwnership, encodeOwnership } from '../src/ownership/state.ts';
import { afterFailedRead, afterWrite, mustSaveFirst } from '../src/ownership/transitions.ts';
import { ELSEWHERE, HERE, resourceWith } from './support.ts';

const UNCLAIMED = { type: 'Unclaimed' };
const WAITING = { type: 'Waiting', tenant: HERE };
const RESERVED = { type: 'Reserved', tenant: HERE };
const CREATING = { type: 'Creating', tenant: HERE };
const ATTEMPTING = { ...CREATING, attemptedHash: 'new' };
const owned = (hash?: string, more = {}) => ({ type: 'Owned', tenant: HERE, hash, ...more });
const releasing = (claim) => ({ type: 'Releasing', claim });
const deleted = (claim) => ({ ...releasing(claim), isDeleted: true });
const OWNED_ELSEWHERE = owned('old', { tenant: ELSEWHERE });

const NOTHING = {
  tenant: HERE,
  desiredHash: 'new',
  exists: false,
  upToDate: false,
  isIdentical: false,
  isLastWritten: false,
};
const DIFFERENT = { ...NOTHING, exists: true };
const LAST_WRITTEN = { ...DIFFERENT, isLastWritten: true };
const IN_SYNC = { ...DIFFERENT, upToDate: true, isIdentical: true };
const by = (author, seen, isFragment = false) => ({ ...seen, document: { author, isFragment } });
const EAST = { type: 'OtherCluster', name: 'east' };
const HAND = { type: 'HandMade' };
const US = { type: 'ThisCluster' };

/** `old` was created before the resource under test, and `young` after it. */
const rival = (name: 'old' | 'young', ownership, more = {}) => ({
  name,
  createdAt: name === 'old' ? '1' : '3',
  ownership,
  isLeaving: false,
  maySucceed: true,
  ...more,
});
const leaving = (ownership) => rival('old', ownership, { isLeaving: true, maySucceed: false });
const without = (...actions) => ({
  may: Object.fromEntries(
    ['create', 'update', 'delete'].map((each) => [each, !actions.includes(each)]),
  ),
});

const KEEP = { type: 'Keep' };
const FINALIZE = { type: 'Finalize' };
const write = (operation) => ({ type: 'Write', operation });
const refuse = (type, more = {}) => ({ type: 'ReportConflict', conflict: { type, ...more } });
const claimedBy = (owner) => refuse('Claimed', { owner });

function decideFor(ownership, observation, more) {
  return decide({
    self: {
      name: 'self',
      createdAt: '2',
      ownership,
      isLeaving: Boolean(more.isDeleting),
      maySucceed: true,
    },
    rivals: [],
    isDeleting: false,
    ...without(),
    isWritable: true,
    asksToAdopt: false,
    alwaysAdopts: false,
    observation,
    ...more,
  });
}

describe('a living resource', () => {
  // biome-ignore format: one case to a line
  test.each([
    ['claims an empty target before it creates', UNCLAIMED, NOTHING, {}, ATTEMPTING, write('create')],
    ['adopts what is identical, with no write', UNCLAIMED, IN_SYNC, {}, owned('new'), KEEP],
    ['leaves what is different', UNCLAIMED, DIFFERENT, {}, UNCLAIMED, refuse('Different')],
    ['replaces it under the annotation', UNCLAIMED, DIFFERENT, { asksToAdopt: true }, owned(), write('update')],
    ['replaces it under adoption: Always', UNCLAIMED, DIFFERENT, { alwaysAdopts: true }, owned(), write('update')],
    ['gets no claim for a spec that cannot be written', UNCLAIMED, NOTHING, { isWritable: false }, UNCLAIMED, { type: 'ReportUnwritable' }],
    ['never claims if it only observes', UNCLAIMED, DIFFERENT, without('create', 'update', 'delete'), UNCLAIMED, KEEP],
    ['reports a target that it may not create', owned('old'), NOTHING, without('create'), owned('old'), { type: 'ReportMissing' }],
    ['updates its own target', owned('old'), DIFFERENT, {}, owned('old'), write('update')],
    ['does not update without the policy', owned('old'), DIFFERENT, without('update'), owned('old'), KEEP],
    ['creates its target again', owned('old'), NOTHING, {}, { ...CREATING, hash: 'old' }, write('create')],
    ['owns whatever follows a create that was accepted', CREATING, DIFFERENT, {}, owned(), write('update')],
    ['owns its own version after a create of unknown fate', ATTEMPTING, LAST_WRITTEN, {}, owned(), write('update')],
    ['but no other', ATTEMPTING, DIFFERENT, {}, UNCLAIMED, refuse('Different')],
    ['notes which version it tries next, and the one before', { ...CREATING, attemptedHash: 'old' }, NOTHING, {}, { ...ATTEMPTING, earlierAttemptedHash: 'old' }, write('create')],
    ['waits while any of two leaving claimants deletes', UNCLAIMED, NOTHING, { rivals: [leaving(CREATING), rival('young', releasing(CREATING), { isLeaving: true })] }, WAITING, claimedBy('old')],
    ['has no right to what follows a refused create', RESERVED, DIFFERENT, {}, UNCLAIMED, refuse('Different')],
    ['knows its own version after a refused create', RESERVED, LAST_WRITTEN, {}, owned(), write('update')],
    ['tries a refused create again', RESERVED, NOTHING, {}, ATTEMPTING, write('create')],

    ['knows its own version at a new endpoint', OWNED_ELSEWHERE, LAST_WRITTEN, {}, owned('old'), write('update')],
    ['must adopt anything else there', OWNED_ELSEWHERE, DIFFERENT, {}, UNCLAIMED, refuse('Different')],
    ['starts afresh at an empty new endpoint', OWNED_ELSEWHERE, NOTHING, {}, ATTEMPTING, write('create')],
    ['has no own version without a claim', UNCLAIMED, LAST_WRITTEN, {}, UNCLAIMED, refuse('Different')],

    ['waits for an owner, even a younger one', UNCLAIMED, IN_SYNC, { rivals: [rival('young', owned())], asksToAdopt: true }, WAITING, claimedBy('young')],
    ['waits for a reservation', UNCLAIMED, NOTHING, { rivals: [rival('old', RESERVED)] }, WAITING, claimedBy('old')],
    ['does not wait if it could not write', WAITING, DIFFERENT, { rivals: [rival('old', owned())], isWritable: false }, UNCLAIMED, claimedBy('old')],
    ['does not wait if it may not update', WAITING, DIFFERENT, { rivals: [rival('old', owned())], ...without('update') }, UNCLAIMED, claimedBy('old')],
    ['yields a double claim to the older', owned('old'), IN_SYNC, { rivals: [rival('old', owned())] }, WAITING, claimedBy('old')],
    ['keeps a double claim against the younger', owned('new'), IN_SYNC, { rivals: [rival('young', owned())] }, owned('new'), KEEP],
    ['keeps it against an older one that is leaving', owned('new'), IN_SYNC, { rivals: [leaving(owned())] }, owned('new'), KEEP],
    ['succeeds an owner that is leaving', WAITING, DIFFERENT, { rivals: [leaving(owned()), rival('young', WAITING)] }, owned(), write('update')],
    ['lets an older one that waits go first', WAITING, DIFFERENT, { rivals: [leaving(owned()), rival('old', WAITING)] }, WAITING, claimedBy('old')],
    ['does not succeed one that is deleting the target', WAITING, DIFFERENT, { rivals: [leaving(releasing(owned()))] }, WAITING, claimedBy('old')],
    ['inherits no right from a reservation', WAITING, DIFFERENT, { rivals: [leaving(RESERVED)] }, WAITING, claimedBy('old')],

    ["leaves another cluster's document", owned('old'), by(EAST, DIFFERENT), { alwaysAdopts: true }, owned('old'), refuse('OtherCluster', { name: 'east', isAnnotated: false })],
    ['takes it under the annotation', UNCLAIMED, by(EAST, DIFFERENT), { asksToAdopt: true }, owned(), write('update')],
    ['uses the annotation up once that has worked', owned(), by(US, IN_SYNC), { asksToAdopt: true }, owned('new', { adopted: true }), KEEP],
    ['takes nothing with a used annotation', owned('new', { adopted: true }), by(EAST, DIFFERENT), { asksToAdopt: true }, owned('new', { adopted: true }), refuse('OtherCluster', { name: 'east', isAnnotated: true })],
    ['forgets the use when the annotation goes', owned('new', { adopted: true }), by(US, IN_SYNC), {}, owned('new'), KEEP],
    ['never uses it up on a rule group', owned(), IN_SYNC, { asksToAdopt: true }, owned('new'), KEEP],
    ['as a fragment, never replaces a hand-made document', owned('new'), by(HAND, NOTHING, true), { asksToAdopt: true }, owned('new'), refuse('NeedsBase')],
    ['as the base that owns it, does', owned('new'), by(HAND, DIFFERENT), {}, owned('new'), write('update')],
  ])('%s', (_name, state, observation, more, next, action) => {
    expect(decideFor(state, observation, more)).toEqual({ next, action });
  });
});

describe('a deleted resource', () => {
  const UNREAD = undefined;
  const awaits = (successor) => ({ type: 'AwaitSuccessor', successor });
  const orphan = (type, more = {}) => ({ type: 'Orphan', cause: { type, ...more } });
  // biome-ignore format: one case to a line
  test.each([
    ['goes at once without a claim', WAITING, UNREAD, {}, UNCLAIMED, FINALIZE],
    ['goes at once with only a reservation', RESERVED, UNREAD, { rivals: [rival('old', WAITING)] }, RESERVED, FINALIZE],
    ['goes at once if it may not delete', owned(), UNREAD, without('delete'), owned(), FINALIZE],
    ['otherwise looks first', owned(), UNREAD, {}, owned(), { type: 'Observe' }],
    ['waits for the oldest successor', owned(), UNREAD, { rivals: [rival('young', WAITING), rival('old', WAITING)] }, owned(), awaits('old')],
    ['waits for it even if it may not delete', owned(), UNREAD, { rivals: [rival('old', WAITING)], ...without('delete') }, owned(), awaits('old')],
    ['does not wait for one that may not succeed', owned(), UNREAD, { rivals: [rival('old', WAITING, { maySucceed: false })] }, owned(), { type: 'Observe' }],
    ['hands over once the successor has claimed', owned(), IN_SYNC, { rivals: [rival('young', owned())] }, UNCLAIMED, { type: 'HandOver', successor: 'young' }],
    ['deletes its target, whatever that holds', owned('old'), DIFFERENT, {}, releasing(owned('old')), write('delete')],
    ['goes on deleting when someone starts to wait', releasing(owned()), DIFFERENT, { rivals: [rival('old', WAITING)] }, releasing(owned()), write('delete')],
    ['deletes nothing that is gone', owned(), NOTHING, {}, owned(), FINALIZE],
    ['does not trust one read of what others write too', releasing(owned()), { ...NOTHING, isShared: true }, {}, releasing(owned()), write('delete')],
    ['until its delete has been accepted', deleted(CREATING), { ...NOTHING, isShared: true }, {}, deleted(CREATING), FINALIZE],
    ['deletes a create that no read has shown', CREATING, NOTHING, {}, releasing(CREATING), write('delete')],
    ["leaves another cluster's document", owned(), by(EAST, DIFFERENT), {}, owned(), orphan('OtherAuthor')],
    ['leaves a hand-made document', owned(), by(HAND, DIFFERENT), {}, owned(), orphan('OtherAuthor')],
    ['leaves what it finds at a new endpoint', OWNED_ELSEWHERE, DIFFERENT, {}, OWNED_ELSEWHERE, orphan('EndpointChanged', { from: ELSEWHERE.endpoint })],
    ['deletes its own version there', OWNED_ELSEWHERE, LAST_WRITTEN, {}, releasing(OWNED_ELSEWHERE), write('delete')],
    ['and then reports no orphan', releasing(OWNED_ELSEWHERE), NOTHING, {}, releasing(OWNED_ELSEWHERE), FINALIZE],
  ])('%s', (_name, state, observation, more, next, action) => {
    expect(decideFor(state, observation, { ...more, isDeleting: true })).toEqual({ next, action });
  });
});

test.each([
  [CREATING, 'create', 'Rejected', RESERVED],
  [CREATING, 'create', 'Uncertain', CREATING],
  [CREATING, 'create', 'Changed', CREATING],
  [ATTEMPTING, 'create', 'Uncertain', ATTEMPTING],
  [ATTEMPTING, 'create', 'Changed', CREATING],
  [{ ...CREATING, hash: 'old' }, 'create', 'Rejected', owned('old')],
  [owned(), 'update', 'Rejected', owned()],
  [RESERVED, 'create', 'Uncertain', ATTEMPTING],
  [RESERVED, 'update', 'Changed', owned()],
  [releasing(CREATING), 'delete', 'Uncertain', releasing(CREATING)],
  [releasing(CREATING), 'delete', 'Changed', deleted(CREATING)],
  [UNCLAIMED, 'create', 'Changed', UNCLAIMED],
])('%j, after a %s that ends %s', (state, operation, effect, next) => {
  expect(afterWrite(state, operation, effect, 'new')).toEqual(next);
});

test('only an outage of its own tenant lets a resource go on waiting without a read', () => {
  expect([HERE, ELSEWHERE, undefined].map((tenant) => afterFailedRead(WAITING, tenant))).toEqual([
    WAITING,
    UNCLAIMED,
    UNCLAIMED,
  ]);
  expect(afterFailedRead(owned(), undefined)).toEqual(owned());
});

test.each([
  [UNCLAIMED, CREATING, false, true],
  [WAITING, owned(), false, true],
  [OWNED_ELSEWHERE, owned(), false, true],
  [RESERVED, CREATING, true, true],
  [RESERVED, CREATING, false, false],
  [owned('old'), CREATING, true, false],
  [UNCLAIMED, WAITING, true, false],
  [{ ...CREATING, attemptedHash: 'old' }, ATTEMPTING, true, true],
  [ATTEMPTING, ATTEMPTING, false, false],
])(
  'from %j to %j, with a new spec: %s, is saved first: %s',
  (before, next, isSpecNew, expected) => {
    expect(mustSaveFirst(before, next, isSpecNew)).toBe(expected);
  },
);

test.each([
  [{}, 'Unavailable', UNCLAIMED],
  [{ waitingFor: HERE }, 'Unavailable', WAITING],
  [{ claim: { ...HERE, unwritten: true } }, 'Unavailable', RESERVED],
  [{ claim: HERE }, 'Creating', CREATING],
  [{ claim: { ...HERE, attemptedHash: 'new' } }, 'Creating', ATTEMPTING],
  [{ claim: HERE, configHash: 'h' }, 'Available', owned('h')],
  [
    { claim: { ...HERE, adopted: true }, configHash: 'h' },
    'Deleting',
    owned('h', { adopted: true }),
  ],
])(
  'the status %j, with Ready for the reason %s, is read and written back',
  (atProvider, reason, state) => {
    const status = { atProvider, conditions: [{ type: 'Ready', reason }] };
    expect(decodeOwnership(resourceWith({ status }))).toEqual(state);
    expect(encodeOwnership(state)).toEqual(atProvider);
  },
);
