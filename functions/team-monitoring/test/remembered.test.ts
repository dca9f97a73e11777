import { isDeepStrictEqual } from 'node:util';
import { RunFunctionRequest } from '@crossplane-org/function-sdk-typescript';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { answer } from '../src/server/answer.ts';
import { pack, unpack } from '../src/server/packed.ts';
import { remembering } from '../src/server/remembered.ts';
import { requestDigest } from '../src/server/request-digest.ts';
import { example, input, observe, run } from './support/expansion.ts';

const encode = (request) =>
  RunFunctionRequest.encode(RunFunctionRequest.fromJSON(request)).finish();

/** With each map's entries in the opposite order. */
function reversed(value) {
  if (Array.isArray(value)) return value.map(reversed);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value)
      .reverse()
      .map(([key, item]) => [key, reversed(item)]),
  );
}

const holding = (resource) => ({
  meta: { tag: 'same' },
  observed: { composite: { resource }, resources: { a: { resource }, b: { resource: {} } } },
  context: resource,
  requiredResources: { a: { items: [{ resource }] }, b: {} },
});

test('the digest ignores the order of maps, and nothing else', () => {
  const key = fc.constantFrom('a', 'b', 'ab', 'é', 'x'.repeat(200));
  const { struct } = fc.letrec((tie) => ({
    struct: fc.dictionary(key, tie('value'), { maxKeys: 3, noNullPrototype: true }),
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, true, false, 1, 2, '', 'a', 'y'.repeat(70)),
      fc.array(tie('value'), { maxLength: 3 }),
      tie('struct'),
    ),
  }));
  const digestOf = (resource) => requestDigest(encode(holding(resource)));
  fc.assert(
    fc.property(struct, struct, (one, other) => {
      expect(requestDigest(encode(reversed(holding(one))))).toBe(digestOf(one));
      expect(digestOf(one) === digestOf(other)).toBe(isDeepStrictEqual(one, other));
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(digestOf({ a: [1, 2] })).not.toBe(digestOf({ a: [2, 1] }));
  expect(digestOf({ a: 1, b: 2 })).not.toBe(digestOf({ a: 2, b: 1 }));
});

test('of two entries with one key the last counts, so their order is not ignored', () => {
  const entry = (value) => encode({ context: { a: value } }).subarray(2);
  const context = (...entries) => {
    const content = Buffer.concat(entries);
    return Buffer.concat([Buffer.from([(5 << 3) | 2, content.length]), content]);
  };
  const [one, other] = [context(entry(1), entry(2)), context(entry(2), entry(1))];
  expect([one, other].map((each) => RunFunctionRequest.decode(each).context.a)).toEqual([2, 1]);
  expect(requestDigest(one)).not.toBe(requestDigest(other));
});

test('the digest of a large request ignores order too, and none depends on the one before', () => {
  const small = encode(holding({ b: 1, a: 2 }));
  const before = requestDigest(small);
  for (const size of [1000, 1 << 20]) {
    const large = holding({ b: 'x'.repeat(size), a: 2 });
    expect(requestDigest(encode(reversed(large)))).toBe(requestDigest(encode(large)));
    expect(requestDigest(small)).toBe(before);
  }
});

test('a request that is cut short is refused', () => {
  expect(() => requestDigest(encode(holding({ a: 'text' })).slice(0, -3))).toThrow(RangeError);
});

test('a request is expanded once, and again when anything in it differs', async () => {
  let expansions = 0;
  const call = remembering(requestDigest, (bytes) => {
    expansions++;
    return answer(bytes);
  });
  const requestWith = (change?) => {
    const children = Object.entries(observe(run(example.spec), change));
    const resources = Object.fromEntries(children.map(([key, resource]) => [key, { resource }]));
    return {
      meta: { tag: 'same' },
      input,
      observed: { composite: { resource: example }, resources },
    };
  };

  const first = await call(encode(requestWith()));
  expect(await call(encode(reversed(requestWith())))).toBe(first);
  expect(expansions).toBe(1);
  const failing = encode(requestWith(() => ({ Synced: 'refused' })));
  expect(await call(failing)).toEqual(answer(failing));
  expect(expansions).toBe(2);
});

test('a failure is not remembered', async () => {
  const outcomes = [() => Promise.reject(new Error('out of memory')), answer];
  const call = remembering(requestDigest, (bytes) => outcomes.shift()(bytes));
  await expect(call(encode({}))).rejects.toThrow('out of memory');
  expect(await call(encode({}))).toMatchObject({ isFatal: true });
});

test.each([0, 1, 100_000])('%i bytes are unpacked as they were', (length) => {
  const bytes = Buffer.alloc(length, 'rule');
  expect(unpack(pack(bytes)).equals(bytes)).toBe(true);
});
