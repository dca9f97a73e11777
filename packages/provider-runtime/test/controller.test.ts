import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { eventually } from '@crossplane-cortex/testkit';
import { expect, test } from '@jest/globals';
import { Controller } from '../src/managed/controller.ts';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const SYNCED = {
  type: 'Synced',
  status: 'True',
  reason: 'ReconcileSuccess',
  observedGeneration: 1,
};

/** Reconciles one resource whose status is current, so that nothing is sent to Kubernetes. */
function controllerOf(synchronize: (context) => string) {
  const resource = {
    metadata: { name: 'a', generation: 1 },
    spec: { managementPolicies: ['*'] },
    status: { atProvider: {}, conditions: [SYNCED], observedGeneration: 1 },
  };
  const { queue } = new Controller({
    informer: { type: { kind: 'Kind' }, peek: () => resource, onChange: () => {} },
    kind: {
      laneOf: () => '',
      synchronize: async (context) => ({ outcome: { type: synchronize(context) } }),
    },
    concurrency: 1,
    syncMs: 3_600_000,
    allowsPolicies: true,
    onQueueDepth: () => {},
    onResult: () => {},
  });
  return () =>
    new Promise((resolve) => {
      queue.onDone(resolve);
      queue.add('a', 'edit');
    });
}

test('what a reconcile retains lasts until a later one has a result', async () => {
  const outcomes = ['Synced', 'Pending', 'Pending', 'Synced'];
  const retained = new Set();
  const reconcile = controllerOf(({ subscriber }) => {
    const turn = 5 - outcomes.length;
    retained.add(turn);
    subscriber.retain(() => retained.delete(turn));
    return outcomes.shift();
  });
  const after = [];
  while (outcomes.length > 0) {
    await reconcile();
    after.push([...retained]);
  }
  expect(after).toEqual([[1], [1, 2], [1, 2, 3], [4]]);
});

test('no reconcile keeps the one before it in memory', async () => {
  const subscribers = [];
  const reconcile = controllerOf(({ subscriber }) => {
    subscribers.push(new WeakRef(subscriber));
    return 'Synced';
  });
  for (let turn = 0; turn < 5; turn++) await reconcile();
  await eventually(() => {
    collectGarbage();
    expect(subscribers.map((each) => each.deref() !== undefined)).toEqual([
      false,
      false,
      false,
      false,
      true,
    ]);
  });
  await reconcile();
});
