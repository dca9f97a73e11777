import { isDeepStrictEqual } from 'node:util';
import { RunFunctionRequest } from '@crossplane-org/function-sdk-typescript';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { answer } from '../src/server/answer.ts';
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

test('a request that is cut short is refused', () => {
  expect(() => requestDigest(encode(holding({ a: 'text' })).slice(0, -3))).toThrow(RangeError);
});

test('a request is expanded once, and again when anything in it differs', () => {
  let expansions = 0;
  const call = remembering((bytes) => {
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
  const plain = ({ bytes, ...rest }) => ({ ...rest, bytes: Buffer.from(bytes).toString('hex') });

  const first = call(encode(requestWith()));
  expect(plain(call(encode(reversed(requestWith()))))).toEqual(plain(first));
  expect(expansions).toBe(1);
  const failing = encode(requestWith(() => ({ Synced: 'refused' })));
  expect(plain(call(failing))).toEqual(plain(answer(failing)));
  expect(expansions).toBe(2);
});
