import {
  checkFilledSize,
  describeFindings,
  nestFindings,
  type Part,
  renderPart,
} from '@crossplane-cortex/formats';
import type { ResourceIndex } from '../input/resource-index.ts';
import { describeResource } from '../input/resources.ts';
import { Failure } from '../io.ts';
import type { DesiredConfig } from './desired.ts';
import { placeholderFor } from './tree.ts';

interface Filled {
  /** With a placeholder for each variable that is not known. */
  readonly rendered: Part;
  /** The values that Secrets among the inputs give, by variable. */
  readonly known: ReadonlyMap<string, string>;
  /** Of every variable. */
  readonly placeholders: ReadonlyMap<string, string>;
}

export function fillKnownVariables(
  { resource, spec: { forProvider } }: DesiredConfig,
  resourceIndex: ResourceIndex,
): Filled {
  const { variables = [] } = forProvider;
  const known = new Map<string, string>();
  for (const { name, secretKeyRef } of variables) {
    const value = resourceIndex.secretValue(resource, secretKeyRef);
    if (value !== undefined) known.set(name, value);
  }
  const tooLarge = checkFilledSize(forProvider, known);
  if (tooLarge) {
    const problem = describeFindings(nestFindings(['spec', 'forProvider'], [tooLarge]));
    throw new Failure(`${describeResource(resource)}: ${problem}`);
  }
  const placeholders = new Map(variables.map(({ name }) => [name, placeholderFor(name)]));
  const rendered = renderPart('', forProvider, new Map([...placeholders, ...known]));
  return { rendered, known, placeholders };
}
