import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { packSpec } from '../src/kinds/rule-group/packed-spec.ts';

const specWith = (rules) => ({
  managementPolicies: ['*'],
  forProvider: { namespace: 'n', groupName: 'g', rules },
});

test('a packed spec reads, copies and serialises like the original, whatever its text', () => {
  const text = fc.string({ unit: fc.integer({ min: 0, max: 0xffff }).map(String.fromCharCode) });
  const rules = fc.array(fc.record({ alert: text, expr: text }, { noNullPrototype: true }));
  fc.assert(
    fc.property(rules, (each) => {
      const spec = specWith(each);
      const packed = packSpec(spec);
      expect(packed.forProvider.rules).toEqual(each);
      expect(structuredClone(packed)).toEqual(spec);
      expect(JSON.parse(JSON.stringify(packed))).toEqual(spec);
    }),
    { seed: 1 },
  );
});

test('only the rules that were read last stay unpacked, and the others come back whole', () => {
  const rulesOf = (index: number) => [{ record: `r${index}`, expr: '1' }];
  const [first, ...others] = Array.from({ length: 100 }, (_, index) =>
    packSpec(specWith(rulesOf(index))),
  );
  const unpacked = first.forProvider.rules;
  expect(first.forProvider.rules).toBe(unpacked);
  for (const [index, { forProvider }] of others.entries())
    expect(forProvider.rules).toEqual(rulesOf(index + 1));
  expect(first.forProvider.rules).not.toBe(unpacked);
  expect(first.forProvider.rules).toEqual(rulesOf(0));
});
