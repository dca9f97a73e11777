import assert from 'node:assert/strict';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { decide } from '../src/ownership/decide.ts';
import { decodeOwnership, encodeOwnership, writableClaim } from '../src/ownership/state.ts';
import {
  afterFailedRead,
  afterRead,
  afterWrite,
  mustSaveFirst,
} from '../src/ownership/transitions.ts';
import { HERE } from './support.ts';

const NAMES = ['a', 'b', 'c'];

/**
 * Resources that all want one target. Their reconciles run a step at a time, in any order, and a crash
 * loses all that is not in status. Each write is checked against who really put the target there.
 */
class Model {
  /** `author` is a resource's UID, or `hand`. */
  cortex: { content: string; author: string } | undefined;
  readonly resources = new Map();
  readonly seen = new Set<string>();
  #running = new Map();
  #releasing = new Map();
  #clock = 0;

  apply(name: string, content: string) {
    const uid = `${name}${++this.#clock}`;
    const resource = this.resources.get(name) ?? {
      name,
      uid,
      createdAt: String(1e6 + this.#clock),
      generation: 0,
    };
    if (resource.isDeleting) return;
    this.resources.set(
      name,
      Object.assign(resource, { content, generation: resource.generation + 1 }),
    );
  }

  delete(name: string) {
    const resource = this.resources.get(name);
    if (resource) resource.isDeleting = true;
  }

  crash() {
    this.#running.clear();
    this.#releasing.clear();
  }

  /** `fault` is what happens if this step is a call to Cortex. */
  step(name: string, fault = 'none') {
    if (!this.resources.has(name)) return;
    if (!this.#running.has(name))
      this.#running.set(name, this.#reconcile(this.resources.get(name)));
    if (this.#running.get(name).next(fault).done) this.#running.delete(name);
  }

  /** Runs every reconcile to its end, without faults, until nothing can be left to do. */
  settle() {
    for (let round = 0; round < 3 * NAMES.length; round++) {
      for (const name of NAMES) {
        do this.step(name);
        while (this.#running.has(name));
      }
    }
  }

  ownership(resource) {
    return this.#releasing.get(resource.uid) ?? decodeOwnership(resource);
  }

  /** The resources that stay, and whose saved status gives them the target. */
  claimants() {
    return [...this.resources.values()].filter(
      (each) => !each.isDeleting && each.status?.atProvider.claim,
    );
  }

  *#reconcile(live) {
    const { content, isDeleting, generation } = live;
    let state = this.ownership(live);
    const observe = () => ({
      tenant: HERE,
      desiredHash: content,
      exists: this.cortex !== undefined,
      upToDate: this.cortex?.content === content,
      isIdentical: this.cortex?.content === content,
      isLastWritten:
        this.cortex !== undefined &&
        [live.status?.atProvider.configHash, live.status?.atProvider.claim?.attemptedHash].includes(
          this.cortex.content,
        ),
    });
    const settle = (observation) => {
      const rivals = [...this.resources.values()].filter(
        (each) => each !== live && this.ownership(each).type !== 'Unclaimed',
      );
      const { next, action } = decide({
        self: { ...this.#contender(live), ownership: state },
        rivals: rivals.map((each) => this.#contender(each)),
        isDeleting: Boolean(isDeleting),
        may: { create: true, update: true, delete: true },
        isWritable: true,
        asksToAdopt: false,
        alwaysAdopts: false,
        observation,
      });
      this.seen.add(next.type).add(action.type);
      if (next.type === 'Releasing') this.#releasing.set(live.uid, next);
      if (mustSaveFirst(decodeOwnership(live), next, live.observedGeneration !== generation))
        save(live, next);
      state = next;
      return action;
    };

    let action = isDeleting ? settle(undefined) : { type: 'Observe' };
    if (action.type === 'Observe') {
      if ((yield) === 'timeout') return save(live, afterFailedRead(state, HERE));
      const observation = observe();
      state = afterRead(state, observation, false);
      yield;
      action = settle(observation);
    }
    if (action.type === 'Write') {
      const effect = this.#write(live, action.operation, content, yield);
      state = afterWrite(state, action.operation, effect, content);
      yield;
      if (effect === 'Changed') state = afterRead(state, observe(), false);
      if (effect === 'Changed' && action.operation === 'delete') action = { type: 'Finalize' };
    }
    yield;
    if (['Finalize', 'HandOver', 'Orphan'].includes(action.type))
      return this.resources.delete(live.name);
    live.observedGeneration = generation;
    return save(live, state);
  }

  #write(live, operation: string, content: string, fault: string) {
    assert(live.status?.atProvider.claim, 'a write without a saved claim');
    if (operation === 'delete') assert.deepEqual(this.claimants(), []);
    // A write that was under way when its resource was deleted may land after a successor's claim.
    else if (!live.isDeleting) assert.deepEqual(this.claimants(), [live]);
    if (fault === 'refusal') return 'Rejected';
    if (fault === 'timeout') return 'Uncertain';
    assert.notEqual(this.cortex?.author, 'hand');
    this.cortex = operation === 'delete' ? undefined : { content, author: live.uid };
    return fault === 'lost answer' ? 'Uncertain' : 'Changed';
  }

  #contender(resource) {
    const { name, createdAt, isDeleting = false } = resource;
    return {
      name,
      createdAt,
      ownership: this.ownership(resource),
      isLeaving: isDeleting,
      maySucceed: !isDeleting,
    };
  }
}

function save(resource, state) {
  const reason = writableClaim(state)?.type === 'Creating' ? 'Creating' : 'Available';
  resource.status = {
    atProvider: { ...resource.status?.atProvider, ...encodeOwnership(state) },
    conditions: [{ type: 'Ready', reason }],
  };
}

const name = fc.constantFrom(...NAMES);
const fault = fc.constantFrom('none', 'none', 'none', 'refusal', 'timeout', 'lost answer');
const moves = fc.array(
  fc.oneof(
    { weight: 24, arbitrary: fc.tuple(fc.constant('step'), name, fault) },
    { weight: 4, arbitrary: fc.tuple(fc.constant('apply'), name, fc.constantFrom('x', 'y', 'z')) },
    { weight: 1, arbitrary: fc.tuple(fc.constant('delete'), name) },
    { weight: 1, arbitrary: fc.tuple(fc.constant('crash')) },
  ),
  { maxLength: 250, size: 'max' },
);

function play(model: Model, played) {
  for (const [move, ...args] of played) {
    model[move](...args);
    assert(model.claimants().length <= 1, 'two claims on one target');
  }
  model.settle();
  return [...model.resources.values()];
}

test('through rivals, crashes and hand-overs, one resource at a time has the target', () => {
  const seen = new Set();
  fc.assert(
    fc.property(moves, (played) => {
      const model = new Model();
      const left = play(model, played);
      for (const each of model.seen) seen.add(each);

      expect(left.filter(({ isDeleting }) => isDeleting)).toEqual([]);
      const [owner] = model.claimants();
      if (owner) {
        expect(model.cortex.content).toBe(owner.content);
        const others = left.filter((each) => each !== owner);
        expect(others.map((each) => model.ownership(each).type)).toEqual(
          others.map(() => 'Waiting'),
        );
      } else if (left.length > 0) {
        // Only something that is there, and that nobody may take for its own, leaves them all out.
        expect(left.map(({ content }) => content)).not.toContain(model.cortex.content);
      }
    }),
    { seed: 1, numRuns: 400 },
  );
  // Or the runs would prove little.
  const states = ['Unclaimed', 'Waiting', 'Reserved', 'Creating', 'Owned', 'Releasing'];
  expect([...seen]).toEqual(expect.arrayContaining([...states, 'AwaitSuccessor', 'HandOver']));
});

test('something hand-made and different is never written over or deleted', () => {
  fc.assert(
    fc.property(moves, (played) => {
      const model = new Model();
      model.cortex = { content: 'theirs', author: 'hand' };
      play(model, played);
      expect([model.cortex, model.claimants()]).toEqual([
        { content: 'theirs', author: 'hand' },
        [],
      ]);
    }),
    { seed: 2, numRuns: 100 },
  );
});

test('a deleted owner hands over with no gap, wherever the provider crashes', () => {
  const stepsAndCrashes = moves.map((played) =>
    played.filter(([move]) => move === 'step' || move === 'crash'),
  );
  fc.assert(
    fc.property(stepsAndCrashes, (played) => {
      const model = new Model();
      for (const each of NAMES) {
        model.apply(each, each);
        model.settle();
      }
      model.delete('a');
      for (const [move, ...args] of played) {
        model[move](...args);
        assert(model.cortex, 'the target was gone for a moment');
      }
      model.settle();
      expect([[...model.resources.keys()], model.cortex.content]).toEqual([['b', 'c'], 'b']);
    }),
    { seed: 3, numRuns: 100 },
  );
});
