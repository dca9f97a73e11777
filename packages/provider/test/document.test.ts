import { splitDocument } from '@crossplane-cortex/formats';
import { afterEach, beforeEach, describe, expect, jest, test } from '@jest/globals';
import {
  isWorthWaitingFor,
  mayRestore,
  mayStill,
} from '../src/kinds/alertmanager-config/document/admission.ts';
import { planDocument } from '../src/kinds/alertmanager-config/document/plan.ts';
import { DocumentReconciler } from '../src/kinds/alertmanager-config/document/reconciler.ts';
import { writePlan } from '../src/kinds/alertmanager-config/document/write.ts';
import {
  asking,
  CLUSTER,
  documentOf,
  member,
  OWNER,
  ownersIn,
  tenantWith,
} from './document-support.ts';
import { cortexError, countingSubscriber, ELSEWHERE, HERE, resourceWith } from './support.ts';

const removing = (name: string) => asking({ ...member(name), part: undefined });
const storedWith = (members, cluster = CLUSTER) => splitDocument(documentOf(members, cluster));
const handMade = splitDocument({
  config: 'route: {receiver: a}\nreceivers: [{name: a}]',
  templateFiles: {},
});
const names = (members) => members.map(({ name }) => name);

describe('the plan', () => {
  const [base, a, b] = [member('base'), member('a'), member('b')];
  const EAST = { type: 'OtherCluster', name: 'east' };
  // biome-ignore format: one case to a line
  test.each([
    ['writes an edit, and nobody else', storedWith([a, b]), [asking(member('a', 'v2')), member('b', 'v2')], { changes: ['a'] }],
    ['writes nothing that Cortex holds', storedWith([a]), [asking(a), removing('c'), b], { held: ['a', 'c'] }],
    ['writes nothing unasked', undefined, [a, b], {}],
    ['brings a lost document back whole, the base first', undefined, [b, asking(a), base], { changes: ['base', 'a', 'b'] }],
    ['lets a removal win over a restoration', storedWith([b]), [a, removing('a'), asking(member('b', 'v2'))], { changes: ['b'], held: ['a'] }],
    ['writes a part once that is both asked for and missing', undefined, [a, asking(a)], { changes: ['a'] }],
    ['leaves a document that became hand-made', handMade, [asking(base), a], { outdated: ['base'] }],
    ['replaces one that the request saw', handMade, [asking(base, { type: 'HandMade' }), a], { changes: ['base', 'a'] }],
    ['leaves a document that another cluster took', storedWith([a], 'north'), [asking(a, EAST)], { outdated: ['a'] }],
    ['takes over from the cluster that the request saw', storedWith([a], 'east'), [asking(a, EAST)], { changes: ['a'] }],
  ])('%s', (_name, stored, members, expected) => {
    const { changes, held, outdated } = planDocument(stored, members, CLUSTER);
    expect({ changes: names(changes), held: names(held), outdated: names(outdated) }).toEqual({
      changes: [],
      held: [],
      outdated: [],
      ...expected,
    });
  });
});

describe('writing a plan', () => {
  async function write(stored, members, fails: (owners: string[]) => Error | false) {
    const sent = [];
    const results = {};
    const send = async (parts) => {
      sent.push(ownersIn({ parts }));
      const error = fails(ownersIn({ parts }));
      if (error && error.kind !== 'Refused') throw error;
      return error ? { type: 'Refused', error, parts } : undefined;
    };
    const writing = writePlan(planDocument(stored, members, CLUSTER), {
      store: { send: (assembly) => send(assembly.parts), sendUnchanged: send },
      isSuspect: () => false,
      report: ({ name }, { type }) => Object.assign(results, { [name]: type }),
    });
    return { error: await writing.catch((error) => error), sent, results };
  }
  const refusing = (name: string) => (owners) => owners.includes(name) && cortexError('Refused');

  test('copies the parts of those who are not members', async () => {
    const { sent } = await write(
      storedWith([member('paused'), member('a')]),
      [removing('a'), asking(member('b'))],
      () => false,
    );
    expect(sent).toEqual([['b', 'paused']]);
  });

  test.each(['a', 'c', 'e'])('finds that %s is at fault, and ships the rest', async (bad) => {
    const all = ['a', 'b', 'c', 'd', 'e'];
    const { sent, results } = await write(
      undefined,
      all.map((name) => asking(member(name))),
      refusing(bad),
    );
    expect(results).toEqual(
      Object.fromEntries(all.map((name) => [name, name === bad ? 'Refused' : 'Written'])),
    );
    expect(sent.findLast((owners) => !owners.includes(bad))).toEqual(
      all.filter((name) => name !== bad),
    );
  });

  test('never puts fragments alone in the place of a hand-made document', async () => {
    const members = [asking(member('base'), { type: 'HandMade' }), member('a')];
    const { sent, results } = await write(handMade, members, refusing('base'));
    expect(results).toEqual({ base: 'Refused', a: 'NeedsBase' });
    expect(sent).not.toContainEqual(['a']);
  });

  test('blames nobody for an outage', async () => {
    const outage = cortexError('ServerError');
    const { error, sent, results } = await write(
      undefined,
      [asking(member('a')), member('b')],
      () => outage,
    );
    expect([error, sent.length, results]).toEqual([outage, 1, {}]);
  });
});

const PAUSED = { metadata: { annotations: { 'crossplane.io/paused': 'true' } } };
const DELETED = { metadata: { deletionTimestamp: '2026-01-02T00:00:00Z' } };

describe('admission', () => {
  test.each([
    [{}, [true, true, true]],
    [PAUSED, [false, false, false]],
    [DELETED, [false, false, true]],
    [{ spec: { managementPolicies: ['Observe', 'Update'] } }, [false, true, false]],
  ])('with %j, a create, an update and a delete may go ahead: %j', (fields, expected) => {
    expect(
      ['create', 'update', 'delete'].map((each) => mayStill(each, resourceWith(fields))),
    ).toEqual(expected);
  });

  test.each([
    [{ status: OWNER }, true],
    [{ status: OWNER, ...PAUSED }, false],
    [{ status: { atProvider: { claim: ELSEWHERE } } }, false],
    [{ status: { atProvider: { claim: { ...HERE, unwritten: true } } } }, false],
    [{ status: { atProvider: { waitingFor: HERE } } }, false],
  ])('with %j, a missing part is restored: %s', (fields, expected) => {
    expect(mayRestore(resourceWith(fields), HERE)).toBe(expected);
  });

  const UNREACHABLE = {
    observedGeneration: 1,
    conditions: [{ type: 'TenantReachable', status: 'False' }],
  };
  // biome-ignore format: one case to a line
  test.each([
    ['an owner that is still queued after a restart', { status: OWNER }, true, 'Unconnected', false, true],
    ['an owner that cannot connect', { status: OWNER }, false, 'Unconnected', false, false],
    ['an owner that has made its offer', { status: OWNER }, true, 'Rendered', false, false],
    ['a new resource', {}, true, 'Rendered', false, true],
    ['a new resource without a part', {}, true, 'Unrendered', true, false],
    ['a new resource that is paused', PAUSED, true, 'Unconnected', true, false],
    ['one that could not read Cortex, before the first write', { status: UNREACHABLE }, false, 'Rendered', true, true],
    ['the same after it', { status: UNREACHABLE }, true, 'Rendered', false, false],
  ])('waiting for %s', (_name, fields, isBusy, stage, isFirstWrite, expected) => {
    expect(isWorthWaitingFor(resourceWith(fields), { isBusy, stage }, isFirstWrite)).toBe(expected);
  });
});

describe('an update of the document', () => {
  test('carries the offers that still stand, and hands each result out once', async () => {
    const tenant = tenantWith('a', 'b', 'ended', 'outdated');
    tenant.offer('outdated', countingSubscriber(), true);
    const ended = countingSubscriber();
    tenant.offer('b');
    tenant.offer('ended', ended);
    ended.release();
    tenant.ask('a');
    const waiting = countingSubscriber();
    expect(tenant.collect('a', waiting)).toBe('Pending');
    await tenant.update();
    expect([tenant.stored(), waiting.wakes]).toEqual([['a', 'b'], 1]);
    expect(['a', 'a', 'b', 'ended'].map((name) => tenant.collect(name))).toEqual([
      'Changed',
      undefined,
      'Changed',
      undefined,
    ]);
  });

  test('drops a request whose resource was paused meanwhile', async () => {
    const tenant = tenantWith('a');
    tenant.ask('a');
    tenant.cache.set('team/a', resourceWith({ name: 'a', status: OWNER, ...PAUSED }));
    await tenant.update();
    expect([tenant.cortex.writes, tenant.collect('a')]).toEqual([0, 'Rejected']);
  });

  test('keeps a resource Pending while its part is being restored', async () => {
    const tenant = tenantWith('a', 'b');
    tenant.offer('b');
    tenant.ask('a');
    let during: unknown;
    tenant.cortex.fault = async () => {
      during = tenant.collect('b');
    };
    await tenant.update();
    expect([during, tenant.collect('b')]).toEqual(['Pending', 'Changed']);
  });

  test("gives other credentials their turn after a failure, and cuts nobody's backoff short", async () => {
    const tenant = tenantWith('a', 'b', 'resting');
    const locked = tenant.connect();
    tenant.cortex.fault = async (_document, session) => {
      if (session === locked) throw cortexError('Unauthorized');
    };
    const resting = countingSubscriber();
    tenant.offer('resting');
    tenant.collect('resting', resting);
    tenant.ask('a', locked);
    tenant.ask('b');
    await tenant.update();
    expect([tenant.collect('a'), tenant.collect('b'), resting.wakes]).toEqual([
      'Rejected',
      'Pending',
      0,
    ]);
    await tenant.update();
    expect([tenant.stored(), tenant.collect('b')]).toEqual([['b', 'resting'], 'Changed']);
  });

  test('does not restore a version that Cortex has refused', async () => {
    const tenant = tenantWith('a', 'b', 'bad');
    tenant.cortex.fault = async ({ config }) => {
      if (config.includes('team/bad')) throw cortexError('Refused');
    };
    tenant.offer('bad');
    tenant.ask('a');
    await tenant.update();
    expect(tenant.collect('bad')).toBe('Rejected');
    tenant.cortex.writes = 0;
    tenant.ask('b');
    await tenant.update();
    expect([tenant.stored(), tenant.cortex.writes]).toEqual([['a', 'b'], 1]);
  });

  test('gives connections their turn in the order of asking, however old the resources', async () => {
    const tenant = tenantWith('old', 'young');
    const [failing, working] = [tenant.connect(), tenant.connect()];
    tenant.cortex.fault = async (_document, session) => {
      if (session === failing) throw cortexError('Unreachable');
    };
    tenant.ask('old', failing);
    tenant.ask('young', working);
    await tenant.update();
    tenant.collect('old');
    tenant.ask('old', failing);
    await tenant.update();
    expect(tenant.collect('young')).toBe('Changed');
  });

  test('never says "nothing was written" after a write that may have landed', async () => {
    const tenant = tenantWith('a', 'b');
    tenant.cortex.fault = () => Promise.reject(cortexError('ServerError'));
    tenant.ask('a');
    tenant.ask('b', tenant.connect());
    await tenant.update();
    tenant.cache.set('team/b', resourceWith({ name: 'b', status: OWNER, ...DELETED }));
    await tenant.update();
    expect(tenant.collect('b')).toBe('Uncertain');
  });

  test('restores a version that was refused once, after a reconcile that did not ask again', async () => {
    const tenant = tenantWith('a', 'b');
    tenant.cortex.fault = () => Promise.reject(cortexError('Refused'));
    tenant.offer('b');
    tenant.ask('b');
    await tenant.update();
    expect([tenant.collect('b'), tenant.collect('b')]).toEqual(['Rejected', undefined]);
    tenant.cortex.fault = async () => {};
    tenant.ask('a');
    await tenant.update();
    expect(tenant.stored()).toEqual(['a', 'b']);
  });

  test('knows that a failed read changed nothing', async () => {
    const tenant = tenantWith('a');
    const session = tenant.connect();
    session.client.getAlertmanagerConfig = () => Promise.reject(cortexError('ServerError'));
    tenant.ask('a', session);
    await tenant.update();
    expect(tenant.collect('a')).toBe('Rejected');
  });
});

describe("the document's reconciler", () => {
  beforeEach(() => void jest.useFakeTimers({ now: 0, doNotFake: ['queueMicrotask'] }));
  afterEach(() => void jest.useRealTimers());

  /** Each write takes 100 ms. */
  function reconcilerWith(findAwaited = (_tenant) => undefined) {
    const requested = new Set();
    const writes = [];
    const reconciler = new DocumentReconciler({
      concurrency: 10,
      findAwaited,
      hasRequests: (tenant) => requested.has(tenant),
      update: async (tenant) => {
        requested.delete(tenant);
        writes.push([tenant.endpoint, Date.now()]);
        await new Promise((resolve) => setTimeout(resolve, 100));
      },
    });
    const ask = (tenant) => {
      requested.add(tenant);
      reconciler.noteRequest(tenant);
    };
    return { reconciler, ask, writes };
  }

  test('bundles requests, rests after a write, and then falls silent', async () => {
    const { ask, writes } = reconcilerWith();
    for (let time = 0; time < 200; time += 20) {
      ask(HERE);
      await jest.advanceTimersByTimeAsync(20);
    }
    await jest.advanceTimersByTimeAsync(5000);
    expect(writes.map(([, at]) => at)).toEqual([50, 400]);
    expect(jest.getTimerCount()).toBe(0);
  });

  test('writes as soon as the awaited resource has got further, and no other tenant waits', async () => {
    let awaited = 'team/new';
    const { reconciler, ask, writes } = reconcilerWith((tenant) =>
      tenant === HERE ? awaited : undefined,
    );
    ask(HERE);
    ask(ELSEWHERE);
    await jest.advanceTimersByTimeAsync(3000);
    awaited = undefined;
    reconciler.noteProgress('team/new');
    await jest.advanceTimersByTimeAsync(1);
    expect(writes).toEqual([
      [ELSEWHERE.endpoint, 50],
      [HERE.endpoint, 3000],
    ]);
  });

  test('waits no longer than ten seconds for a resource that hangs', async () => {
    const { ask, writes } = reconcilerWith(() => 'team/hanging');
    ask(HERE);
    await jest.advanceTimersByTimeAsync(60_000);
    expect(writes).toEqual([[HERE.endpoint, 10_050]]);
  });
});
