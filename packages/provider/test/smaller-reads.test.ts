import { groupKey } from '@crossplane-cortex/settings';
import { expect, test } from '@jest/globals';
import { readInParts } from '../src/kinds/rule-group/smaller-reads.ts';
import { WHOLE_ANSWER } from '../src/session/feed.ts';
import { cortexError } from './support.ts';

const TIMEOUT = cortexError('Unreachable', { failure: 'Timeout' });
const failedWith = (status: number) => cortexError('ServerError', { status });
const key = (namespace: string, groupName: string) => groupKey({ namespace, groupName });
const names = (count: number) => Array.from({ length: count }, (_, index) => `g${index}`);

/** `fault` gets each read as `namespace` or `namespace/group`, and returns an error to fail it. */
async function poll(stored, listError, fault = (_read, _count) => undefined) {
  const asked = [];
  const ask = async (read: string, result) => {
    const error = fault(read, asked.push(read));
    if (error) throw error;
    return result;
  };
  const reads = {
    listNamespace: (namespace) =>
      ask(
        namespace,
        stored[namespace].map((name) => ({ name })),
      ),
    readGroup: (namespace, name) => ask(`${namespace}/${name}`, { name }),
  };
  const keys = Object.entries(stored).flatMap(([namespace, groups]) =>
    groups.map((name) => key(namespace, name)),
  );
  return { asked, result: await readInParts(reads, [WHOLE_ANSWER, ...keys], listError) };
}

test.each([TIMEOUT, failedWith(502), failedWith(504)])(
  'a list that is too slow is read by namespace: %#',
  async (error) => {
    const { asked, result } = await poll({ a: names(100), b: names(100) }, error);
    expect(asked).toEqual(['a/g0', 'a/g1', 'a', 'b']);
    expect([key('b', 'g99'), key('b', 'gone'), key('c', 'g'), WHOLE_ANSWER].map(result)).toEqual([
      { value: { name: 'g99' } },
      { value: undefined },
      undefined,
      { value: undefined },
    ]);
  },
);

test('a namespace that is too slow as well is read group by group', async () => {
  const { asked, result } = await poll(
    { a: names(50), b: names(3) },
    TIMEOUT,
    (read) => read === 'b' && TIMEOUT,
  );
  expect(asked.slice(4)).toEqual(['b/g0', 'b/g1', 'b/g2']);
  expect(result(key('b', 'g2'))).toEqual({ value: { name: 'g2' } });
});

test('an unreadable group fails only itself, and the list as a whole', async () => {
  const error = failedWith(400);
  const { result } = await poll({ a: names(3) }, error, (read) => /^a(\/g0)?$/.test(read) && error);
  expect([key('a', 'g0'), key('a', 'g1'), WHOLE_ANSWER].map(result)).toEqual([
    { error },
    { value: { name: 'g1' } },
    { error },
  ]);
});

test.each([
  [TIMEOUT, 2],
  [failedWith(400), 5],
  [failedWith(500), 0],
  [cortexError('Unreachable', { failure: 'ConnectionRefused' }), 0],
])('outage %# costs a few reads, however many groups there are', async (error, reads) => {
  const { asked, result } = await poll({ a: names(1000) }, error, () => error);
  expect([asked.length, result(key('a', 'g999'))]).toEqual([reads, { error }]);
});

test('an outage that begins halfway ends the reads, and nothing counts as absent', async () => {
  const { asked, result } = await poll(
    { a: names(1000) },
    TIMEOUT,
    (_read, count) => count > 2 && TIMEOUT,
  );
  expect(asked.length).toBeLessThan(20);
  expect(result(key('a', 'g999'))).toEqual({ error: TIMEOUT });
});
