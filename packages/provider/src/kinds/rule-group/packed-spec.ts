import type { RuleGroupSpec } from '@crossplane-cortex/api';
import { Packed } from '@crossplane-cortex/provider-runtime';

type Rules = RuleGroupSpec['forProvider']['rules'];

const packedRules = new WeakMap<object, Packed<Rules>>();

/** One getter for all specs. With one for each, V8 would give each spec a class of its own. */
const RULES: PropertyDescriptor = {
  enumerable: true,
  get(this: object): Rules | undefined {
    return packedRules.get(this)?.value;
  },
};

/**
 * A spec that reads like this one, but holds its rules compressed. They are most of what is cached
 * of a group, and at rest nothing reads them.
 */
export function packSpec(spec: RuleGroupSpec): RuleGroupSpec {
  const { rules, ...forProvider } = spec.forProvider;
  addRules(forProvider, rules);
  return Object.assign({}, spec, { forProvider });
}

function addRules(fields: object, rules: Rules): asserts fields is { rules: Rules } {
  packedRules.set(fields, new Packed(rules));
  Object.defineProperty(fields, 'rules', RULES);
}
