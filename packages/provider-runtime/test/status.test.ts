import { expect, test } from '@jest/globals';
import { ReconcileError } from '../src/managed/error.ts';
import { describeFailure } from '../src/managed/outcome.ts';
import { joinChanges, nextStatus } from '../src/managed/status.ts';

const READY = { type: 'Ready', status: 'True', reason: 'Available' };
const SYNCED = { type: 'Synced', status: 'True', reason: 'ReconcileSuccess' };
const metadata = {
  generation: 2,
  annotations: { 'crossplane.io/reconcile-requested-at': 'token' },
};
const settled = nextStatus(
  { metadata },
  { atProvider: { a: 1, b: 2 }, conditions: [READY, SYNCED] },
  'then',
);

test('only a verdict on Synced marks the generation and the request as handled', () => {
  expect(settled).toMatchObject({ observedGeneration: 2, lastHandledReconcileAt: 'token' });
  expect(nextStatus({ metadata }, { conditions: [READY] }, 'now')).toMatchObject({
    observedGeneration: undefined,
    lastHandledReconcileAt: undefined,
  });
});

test('a change that says nothing new is no write', () => {
  const change = joinChanges(
    { atProvider: { a: 0 }, conditions: [{ ...READY, status: 'False' }] },
    {
      atProvider: { a: 1, absent: undefined },
      conditions: [READY, SYNCED],
      removedConditions: ['Absent'],
    },
  );
  expect(nextStatus({ metadata, status: settled }, change, 'now')).toBeUndefined();
});

test('what a change does not mention stays, with its time', () => {
  const change = { atProvider: { a: undefined }, conditions: [{ ...SYNCED, status: 'False' }] };
  const next = nextStatus({ metadata, status: settled }, change, 'now');
  expect(next.atProvider).toEqual({ b: 2 });
  expect(next.conditions.map(({ type, lastTransitionTime }) => [type, lastTransitionTime])).toEqual(
    [
      ['Ready', 'then'],
      ['Synced', 'now'],
    ],
  );
});

test('a long message is cut to what the API server will hand back', () => {
  const change = { conditions: [{ ...SYNCED, message: `a${'🔥'.repeat(3000)}` }] };
  const { message } = nextStatus({ metadata }, change, 'now').conditions[0];
  expect([message.length, Buffer.from(message).toString()]).toEqual([4096, message]);
});

test.each([
  [new Error('x'), 'ReconcileError', { next: 'backoff' }],
  [
    new ReconcileError('x', { retryAfterMs: 5 }),
    'ReconcileError',
    { next: 'backoff', atLeastMs: 5 },
  ],
  [
    new ReconcileError('x', { retry: 'slowly' }),
    'ReconcileError',
    { next: 'after', delayMs: 60_000 },
  ],
  [
    new ReconcileError('x', { retry: 'onChange', reason: 'Conflict' }),
    'Conflict',
    { next: 'onChange' },
  ],
])('failure %# has its reason and its retry', (error, reason, requeue) => {
  expect(describeFailure({ type: 'Failed', step: 'create', error }, false)).toEqual({
    synced: { type: 'Synced', status: 'False', reason, message: 'create failed: x' },
    eventReason: 'CannotCreateExternalResource',
    requeue,
  });
});
