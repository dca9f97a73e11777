import { type CheckOptions, errorAt } from '@crossplane-cortex/formats';
import { checkInput } from '@crossplane-cortex/function-team-monitoring';
import type { LocatedFinding } from '../input/located-finding.ts';
import { checkIgnoreAnnotation } from '../report/ignore.ts';
import { locate } from '../report/locate.ts';
import { type Composition, locateInStep } from './composition.ts';

/** What is wrong with a Composition's use of the function, whichever XR comes. */
export function checkComposition(
  composition: Composition,
  options: CheckOptions,
): LocatedFinding[] {
  const { resource, type, steps } = composition;
  const typeFindings = (['apiVersion', 'kind'] as const)
    .filter((field) => !type[field])
    .map((field) => errorAt('missing-field', ['spec', 'compositeTypeRef', field], 'is required'));
  return [
    ...[...resource.yamlFindings, ...typeFindings].map((each) => locate(resource.document, each)),
    ...checkIgnoreAnnotation(resource.document),
    ...steps.flatMap((step) =>
      checkInput(step.input, options).map((each) => locateInStep(composition, step, each)),
    ),
  ];
}
